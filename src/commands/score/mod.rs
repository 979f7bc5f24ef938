//! Marking a model's answers.

mod attempts;
mod groups;
mod lineup;
mod marker;
mod per_row;
mod predictions;
mod report;
mod survey;

use std::{mem, sync::Mutex, time::Instant};

use groups::Groups;
use lineup::Lineup;
use marker::Marker;
pub use predictions::Predictions;
pub use report::Scorecard;
use survey::Survey;

use super::{
    classes::locked,
    job::Job,
    keys::{Filter, Key, paced},
    run::Run,
};
use crate::{Error, Format, Lanes, Output, formats::Writing, rate::Scale};

/// Marks one prediction for each row against the row's label, or its solution where it has none.
///
/// A prediction that cannot be read is wrong in every cell. A row that is malformed, or has neither a label nor a
/// solution, is left out with its prediction.
#[derive(Debug)]
#[must_use]
pub struct Score {
    predictions: Predictions,
    options: Options,
}

#[derive(Debug, Default)]
struct Options {
    by: Option<Key>,
    filters: Vec<Filter>,
    scale: Scale,
    join: bool,
    per_row: bool,
}

impl Score {
    /// The predictions are held in memory. The run's inputs are read twice, so a pipe is kept in a temporary file.
    pub fn new(predictions: Predictions) -> Score {
        Score { predictions, options: Options::default() }
    }

    /// Gives marks for each value of a key too. There may be 100,000 values.
    pub fn by(mut self, key: impl Into<Key>) -> Score {
        self.options.by = Some(key.into());
        self
    }

    /// Marks only the rows that pass all of these, and any given before. The predictions are still those of all rows.
    pub fn filter(mut self, filters: impl IntoIterator<Item = Filter>) -> Score {
        self.options.filters.extend(filters);
        self
    }

    /// The scale of computed ratings and techniques.
    pub fn scale(mut self, scale: Scale) -> Score {
        self.options.scale = scale;
        self
    }

    /// Matches predictions to rows by their puzzles, in any order and any number. A row with none is wrong, and is
    /// counted as `unanswered`. A prediction with no row is `unmatched`. Both are faults.
    pub fn join(mut self, join: bool) -> Score {
        self.options.join = join;
        self
    }

    /// Writes each prediction's marks beside its row, and not their means. The default format is then CSV.
    pub fn per_row(mut self, per_row: bool) -> Score {
        self.options.per_row = per_row;
        self
    }

    /// Writes the marks to the run's output, and returns them.
    ///
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the predictions do not line up with the rows.
    pub fn run(self, mut run: Run<'_>) -> Result<Scorecard, Error> {
        let (started, Score { predictions, options }) = (Instant::now(), self);
        run.output.protect(run.inputs.iter().chain([&predictions.input]))?;
        let writing = options.writing(&run)?;
        let destination = mem::replace(&mut run.output, Output::discard()).open()?;
        predictions.input.size()?;
        let survey = Survey::of(&mut run, options.join)?;
        let loaded = predictions.load(survey, &mut run)?;

        let marker = Marker {
            loaded: &loaded,
            lineup: if options.join { Lineup::joined(&loaded)? } else { Lineup::InOrder },
            options: &options,
            trusts_labels: run.reading.label_column.is_some(),
            next_row: Mutex::new(0),
            groups: Mutex::new(Groups::default()),
        };
        let (mut job, simd) = (paced(Job::new("score", &[]).with_labels(true), options.scale), run.simd);
        (job.needs.columns, job.needs.header) =
            (true, options.per_row || options.by.is_some() || !options.filters.is_empty());
        let (sinks, report) = match options.per_row {
            true => (vec![writing.clone().sink(destination)?], None),
            false => (Vec::new(), Some(destination)),
        };
        let mut summary =
            run.stream_to(job, sinks, || Lanes::new(simd), |lanes, batch, out| marker.mark(lanes, batch, out))?;
        loaded.name_unreadable(&mut summary);
        marker.lineup.name_unmatched(&loaded, &mut summary);
        summary.seconds = started.elapsed().as_secs_f64();

        let groups = mem::take(&mut *locked(&marker.groups));
        let card = Scorecard::new(summary, loaded.reading, options.by.as_ref().map(Key::to_string), groups);
        if let Some(destination) = report {
            writing.write_whole(destination, card.encode(writing.format)?)?;
        }
        Ok(card)
    }
}

impl Options {
    fn writing(&self, run: &Run<'_>) -> Result<Writing, Error> {
        let writing = Writing { columns: per_row::COLUMNS.to_vec(), ..run.writing()? };
        match writing.format {
            Format::Lines if self.per_row && run.format.is_none() => Ok(Writing { format: Format::Csv, ..writing }),
            format if format == Format::Npy || self.per_row && !format.has_columns() => {
                Err(Error::usage("these marks need a format with columns").see("format csv"))
            }
            _ => Ok(writing),
        }
    }
}
