//! The canonical form of each row.

use super::{
    columns::{DETAIL, count_malformed},
    job::Job,
    run::Run,
    same::warn_if_formless,
};
use crate::{
    Error, Status, Summary,
    symmetry::canonical,
    table::{Column, Type, Value},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Two puzzles have the same form exactly when renaming the digits, reordering rows, columns, bands or
stacks, or transposing turns one into the other.

Examples:
  sudolane canon puzzles.txt
  sudolane canon puzzles.csv -o with-forms.csv";

const CANONICAL: Column = Column::new("canonical", Type::Grid);

/// Writes the [canonical form](crate::Grid::canonical) of each row. A malformed row keeps its place.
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
            let mut forms = batch.puzzles.clone();
            for (row, form) in forms.cells.chunks_exact_mut(forms.shape.cells()).enumerate() {
                batch.puzzle(row).into_iter().for_each(|puzzle| canonical(forms.shape, puzzle, form));
            }
            count_malformed(batch, out);
            warn_if_formless(batch, out, "each is written as it is");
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
