//! Each row without its redundant clues.

use serde_json::json;

use super::{
    columns::{DETAIL, SOLUTION, STATUS, answer},
    run::{Job, Run},
};
use crate::{
    Error, Grid, Lanes, Status, Summary,
    generate::minimize_batch,
    table::{Column, Role, Type, Value},
};

const MINIMAL: Column = Column::new("minimal", Type::Grid);
const MINIMAL_CLUES: Column = Column::new("minimal_clues", Type::Integer).role(Role::Offered);
const OFFERED_SOLUTION: Column = SOLUTION.role(Role::Offered);

/// Removes the redundant clues of each row, as [`minimize`](crate::generate::minimize) does. A row that does not have
/// exactly one solution keeps its place, and gets its [`Status`] instead.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Minimize {
    seed: u64,
}

impl Minimize {
    /// The seed of the order in which clues are tried. By default it is 0.
    pub fn seed(self, seed: u64) -> Minimize {
        Minimize { seed }
    }

    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let job = Job::new("minimize", &[MINIMAL, STATUS, MINIMAL_CLUES, OFFERED_SOLUTION, DETAIL]);
        let simd = run.simd;
        run.stream(
            job.resumable(json!({ "seed": self.seed })),
            || Lanes::new(simd),
            |lanes, batch, out| {
                let puzzles: Vec<Grid> = batch.puzzles.cells.as_chunks().0.iter().copied().map(Grid).collect();
                let results = minimize_batch(lanes, &puzzles, self.seed);
                let statuses = batch.statuses(results.iter().map(|result| result.err().unwrap_or(Status::Unique)));
                let minimal =
                    |row: usize| results[row].as_ref().map_or(Value::Null, |each| Value::Grid(each.puzzle().digits()));
                let frame = (out.frame(batch).fill(MINIMAL, minimal))
                    .fill(OFFERED_SOLUTION, |row| {
                        results[row].as_ref().map_or(Value::Null, |each| Value::Grid(each.solution().digits()))
                    })
                    .fill(MINIMAL_CLUES, |row| {
                        results[row].map_or(Value::Null, |each| Value::Integer(each.puzzle().clue_count() as u64))
                    });
                answer(frame, &statuses, minimal, out)
            },
        )
    }
}
