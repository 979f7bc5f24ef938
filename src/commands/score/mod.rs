//! Marking a model's answers.

mod attempts;
mod groups;
mod ids;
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
pub use report::Scorecard;
use survey::Survey;

use super::{
    classes::locked,
    job::Job,
    keys::{Filters, Key},
    labels::WRONG_SOLUTIONS,
    run::Run,
};
use crate::{
    error::Error,
    files::Input,
    formats::{Format, Writing},
    mark::Tokens,
};

/// Marks one prediction for each row against the row's label, or its solution where it has no right one.
///
/// A prediction that cannot be read is wrong in every cell. A row that is malformed, or has neither a label nor a
/// solution, is left out with its prediction.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Score {
    /// Grids, raw replies, batch results, a table of those, or a NumPy array: one for each row, in order or by id
    #[arg(long, value_name = "FILE", required = true)]
    pub predictions: Option<Input>,

    /// Their column in a table or array in an .npz, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME")]
    pub prediction_column: Option<String>,

    /// What the numbers of an array mean [default: detected]
    #[arg(long, value_name = "NAME")]
    pub tokens: Option<Tokens>,

    /// Also mark each value of this key of the dataset
    #[arg(long, value_name = "KEY")]
    pub by: Option<Key>,

    /// The rows to take.
    #[command(flatten)]
    #[serde(flatten)]
    pub filters: Filters,

    /// Match predictions to rows by their puzzles, in any order and number
    #[arg(long)]
    pub join: bool,

    /// Take the predictions in order, whatever their ids
    #[arg(long)]
    pub in_order: bool,

    /// Write each prediction's marks beside its row, instead of their means
    #[arg(long)]
    pub per_row: bool,
}

impl Score {
    /// # Errors
    /// If two options contradict each other.
    pub fn validate(&self) -> Result<(), Error> {
        if self.join && self.in_order {
            return Err(Error::usage("predictions cannot be both joined and taken in order").see("in_order"));
        }
        Ok(())
    }

    /// Writes the marks to the run's output, and returns them.
    ///
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the predictions do not line up with the rows.
    pub fn run(&self, mut run: Run<'_>) -> Result<Scorecard, Error> {
        self.validate()?;
        let started = Instant::now();
        let input = self.predictions.clone().ok_or_else(|| Error::usage("name the predictions").see("predictions"))?;
        run.refuse_resume("score")?;
        let stamps = run.admit(std::slice::from_ref(&input))?;
        let writing = self.writing(&run)?;
        let destination = run.output.open()?;
        let survey = Survey::of(&mut run)?;
        let loaded = predictions::load(input, self, &survey, &run)?;

        let marker = Marker {
            loaded: &loaded,
            lineup: Lineup::new(&loaded, &survey, self)?,
            options: self,
            trusts_labels: run.reading.label_column.is_some(),
            next_row: Mutex::new(0),
            groups: Mutex::new(Groups::default()),
        };
        let mut job = self.filters.pace(Job::new("score", &[]).with_labels(true));
        (job.needs.columns, job.needs.header) = (true, self.per_row || self.by.is_some() || !self.filters.is_empty());
        let (sinks, report) = match self.per_row {
            true => (vec![writing.clone().sink(destination)?], None),
            false => (Vec::new(), Some(destination)),
        };
        let mut summary = run.launch(job.to(sinks), &|batch, out| marker.mark(&mut out.lanes(), batch, out))?;
        stamps.verify()?;
        summary.faults.push(WRONG_SOLUTIONS);
        loaded.name_unreadable(&mut summary);
        marker.lineup.name_unmatched(&loaded, &mut summary);
        summary.seconds = started.elapsed().as_secs_f64();

        let groups = mem::take(&mut *locked(&marker.groups));
        let card = Scorecard::new(summary, loaded.reading, self.by.as_ref().map(Key::to_string), groups);
        if let Some(destination) = report {
            writing.write_whole(destination, card.encode(writing.format)?)?;
        }
        Ok(card)
    }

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
