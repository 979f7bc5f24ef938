//! Each row without its redundant clues.

use serde_json::json;

use super::{
    columns::{DETAIL, SOLUTION, STATUS, answer},
    job::Job,
    run::Run,
};
use crate::{
    Error, Lanes, Status, Summary,
    generate::{Minimized, minimize_grids},
    grid::clue_count,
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
                let Minimized { puzzles, outcomes } =
                    minimize_grids(lanes, &batch.puzzles, self.seed, out.stop_signal())?;
                let statuses = batch.statuses(outcomes.statuses().iter().copied());
                let if_unique = |row: usize, value| if statuses[row] == Status::Unique { value } else { Value::Null };
                let minimal = |row: usize| if_unique(row, Value::Grid(&puzzles[row]));
                let frame = (out.frame(batch).fill(MINIMAL, minimal))
                    .fill(OFFERED_SOLUTION, |row| if_unique(row, Value::Grid(&outcomes.solutions()[row])))
                    .fill(MINIMAL_CLUES, |row| if_unique(row, Value::Integer(clue_count(&puzzles[row]) as u64)));
                answer(frame, &statuses, minimal, out)
            },
        )
    }
}
