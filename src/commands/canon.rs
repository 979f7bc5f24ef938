//! The canonical form of each row.

use serde_json::json;

use super::{
    columns::{DETAIL, count_malformed},
    job::Job,
    run::Run,
    same::warn_if_formless,
};
use crate::{
    Error, Grids, Status, Summary,
    symmetry::canonical,
    table::{Column, Type, Value},
};

const CANONICAL: Column = Column::new("canonical", Type::Grid);

/// Writes the [canonical form](crate::Grid::canonical) of each row. A malformed row keeps its place.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Canon {}

impl Canon {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let job = Job::new("canon", &[CANONICAL, DETAIL]).resumable(json!({}));
        run.stream(job, Grids::default, |forms, batch, out| {
            forms.clone_from(&batch.puzzles);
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
