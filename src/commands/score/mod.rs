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

use super::{classes::locked, job::Job, run::Run};
use crate::{Error, Format, Lanes, Output};

/// Marks one prediction for each row against the row's label, or its solution where it has none.
///
/// A prediction that cannot be read is wrong in every cell. A row that is malformed, or has neither a label nor a
/// solution, is left out with its prediction.
#[derive(Debug)]
#[must_use]
pub struct Score {
    predictions: Predictions,
    by: Option<String>,
    join: bool,
    per_row: bool,
}

impl Score {
    /// The predictions are held in memory. The run's inputs are read twice, so a pipe is kept in a temporary file.
    pub fn new(predictions: Predictions) -> Score {
        Score { predictions, by: None, join: false, per_row: false }
    }

    /// Gives marks for each value of a column too, or of `clues`. There may be 100,000 values.
    pub fn by(self, column: impl Into<String>) -> Score {
        Score { by: Some(column.into()), ..self }
    }

    /// Matches predictions to rows by their puzzles, in any order and any number. A row with none is wrong, and is
    /// counted as `unanswered`. A prediction with no row is `unmatched`. Both are faults.
    pub fn join(self, join: bool) -> Score {
        Score { join, ..self }
    }

    /// Writes each prediction's marks beside its row, and not their means. The default format is then CSV.
    pub fn per_row(self, per_row: bool) -> Score {
        Score { per_row, ..self }
    }

    /// Writes the marks to the run's output, and returns them.
    ///
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the predictions do not line up with the rows.
    pub fn run(self, mut run: Run<'_>) -> Result<Scorecard, Error> {
        let started = Instant::now();
        run.output.protect(run.inputs.iter().chain([&self.predictions.input]))?;
        let mut writing = run.writing()?;
        if self.per_row && !writing.format.has_columns() {
            if run.format.is_some() {
                return Err(Error::usage("the marks of each row need a format with columns").see("format csv"));
            }
            writing.format = Format::Csv;
        }
        writing.columns = per_row::COLUMNS.to_vec();
        let destination = mem::replace(&mut run.output, Output::discard()).open()?;
        self.predictions.input.size()?;
        let survey = Survey::of(&mut run, self.join)?;
        let loaded = self.predictions.load(survey, &mut run)?;

        let marker = Marker {
            loaded: &loaded,
            lineup: if self.join { Lineup::joined(&loaded)? } else { Lineup::InOrder },
            per_row: self.per_row,
            by: self.by.as_deref(),
            trusts_labels: run.reading.label_column.is_some(),
            next_row: Mutex::new(0),
            groups: Mutex::new(Groups::default()),
        };
        let (mut job, simd) = (Job::new("score", &[]).with_labels(true), run.simd);
        (job.needs.columns, job.needs.header) = (true, self.per_row);
        let (sinks, report) = match self.per_row {
            true => (vec![writing.clone().sink(destination)?], None),
            false => (Vec::new(), Some(destination)),
        };
        let mut summary =
            run.stream_to(job, sinks, || Lanes::new(simd), |lanes, batch, out| marker.mark(lanes, batch, out))?;
        loaded.name_unreadable(&mut summary);
        marker.lineup.name_unmatched(&loaded, &mut summary);
        summary.seconds = started.elapsed().as_secs_f64();

        let groups = mem::take(&mut *locked(&marker.groups));
        let card = Scorecard::new(summary, loaded.reading, self.by, groups);
        if let Some(destination) = report {
            writing.write_whole(destination, card.encode(writing.format))?;
        }
        Ok(card)
    }
}
