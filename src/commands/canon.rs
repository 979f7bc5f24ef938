//! The canonical form of each row.

use super::{
    columns::{DETAIL, count_malformed},
    job::Job,
    run::Run,
};
use crate::{
    disguise::canon,
    error::Error,
    pipeline::Summary,
    solver::Status,
    table::{Column, Type, Value},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Two puzzles have the same form exactly when renaming the digits, reordering rows, columns, bands or
stacks, or transposing turns one into the other. Up to 9x9 it is the smallest such grid.

Examples:
  sudolane canon puzzles.txt
  sudolane canon puzzles.csv -o with-forms.csv";

const CANONICAL: Column = Column::new("canonical", Type::Grid);

/// Writes the [canonical form](crate::AnyGrid::canonical) of each row. A malformed row keeps its place.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Canon {}

impl Canon {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let job = Job::new("canon", &[CANONICAL, DETAIL]).resumable(self);
        run.launch(job, &|batch, out| {
            let forms = canon(&batch.puzzles, out.workers())?;
            count_malformed(batch, out);
            let form = |row, otherwise| batch.puzzle(row).map_or(otherwise, |_| Value::Grid(&forms[row]));
            let frame = out
                .frame(batch)
                .fill(CANONICAL, |row| form(row, Value::Null))
                .fill(DETAIL, |row| batch.puzzle(row).err().map_or(Value::Null, |fault| Value::Text(fault.into())))
                .alone(|row| form(row, Value::word(Status::Malformed.name())));
            out.write(frame)
        })
    }
}
