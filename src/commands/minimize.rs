//! Each row without its redundant clues.

use super::{
    columns::{DETAIL, SOLUTION, STATUS, answer},
    job::Job,
    run::Run,
};
use crate::{
    error::Error,
    generate::{Minimize, Minimized, minimize},
    grid::clue_count,
    pipeline::Summary,
    solver::Status,
    table::{Column, Role, Type, Value},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
A puzzle that does not have exactly one solution gets its status instead.
Tables add minimal and status; --select also offers minimal_clues and solution.

Examples:
  sudolane minimize puzzles.txt
  sudolane minimize puzzles.csv --select puzzle,clues,minimal,minimal_clues
  sudolane solve puzzles.txt | sudolane minimize --seed 2";

const MINIMAL: Column = Column::new("minimal", Type::Grid);
const MINIMAL_CLUES: Column = Column::new("minimal_clues", Type::Integer).role(Role::Offered);
const OFFERED_SOLUTION: Column = SOLUTION.role(Role::Offered);

impl Minimize {
    /// Removes the redundant clues of each row, as [`minimize`] does. A row that does not have exactly one solution keeps
    /// its place, and gets its [`Status`] instead.
    ///
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let job = Job::new("minimize", &[MINIMAL, STATUS, MINIMAL_CLUES, OFFERED_SOLUTION, DETAIL]);
        run.launch(job.resumable(self), &|batch, out| {
            let Minimized { puzzles, solutions, statuses } = minimize(&batch.puzzles, self, out.workers())?;
            let statuses = batch.statuses(statuses);
            let if_unique = |row: usize, value| if statuses[row] == Status::Unique { value } else { Value::Null };
            let minimal = |row: usize| if_unique(row, Value::Grid(&puzzles[row]));
            let frame = (out.frame(batch).fill(MINIMAL, minimal))
                .fill(OFFERED_SOLUTION, |row| if_unique(row, Value::Grid(&solutions[row])))
                .fill(MINIMAL_CLUES, |row| if_unique(row, Value::Integer(clue_count(&puzzles[row]) as u64)));
            answer(frame, &statuses, minimal, out)
        })
    }
}
