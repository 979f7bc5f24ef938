//! The solution of each row.

use std::cell::RefCell;

use super::{
    columns::{DETAIL, SOLUTION, STATUS, answer},
    job::Job,
    run::Run,
};
use crate::{
    error::Error,
    pipeline::Summary,
    solver::Outcomes,
    solving::Solve,
    table::{Column, Role, Type, Value},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Statuses:
  unique      exactly one solution, proven
  multiple    more than one; the lexicographically smallest is given
  solved      with --first: some solution, uniqueness not examined
  unsolvable  no solution
  malformed   not a puzzle
  undecided   --max-guesses was reached, or the singles solver is stuck

Examples:
  sudolane solve puzzles.txt
  sudolane solve sudoku.csv.zip -o solved.csv.zst --resume
  sudolane solve puzzles.csv --select line,puzzle,status,guesses,detail
  sudolane solve --format pretty < grid.txt";

const GUESSES: Column = Column::new("guesses", Type::Integer).role(Role::Offered);

thread_local! {
    /// Each worker keeps its own, since fresh memory for every batch would cost a tenth of the run in page faults.
    static OUTCOMES: RefCell<Outcomes> = RefCell::default();
}

impl Solve {
    /// Solves each row. A bad row keeps its place, and gets a [`Status`](crate::Status) instead of a solution.
    ///
    /// # Errors
    /// If an input cannot be read as puzzles, the options do not fit it, or the output cannot be written.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let job = Job::new("solve", &[SOLUTION, STATUS, GUESSES, DETAIL]).with_pencilmarks().resumable(self);
        run.launch(job, &|batch, out| {
            OUTCOMES.with_borrow_mut(|outcomes| {
                self.solve_into(batch.givens().puzzles(), &out.workers(), outcomes)?;
                let statuses = batch.statuses(outcomes.statuses().iter().copied());
                let solution = |row| outcomes.solution(row).map_or(Value::Null, Value::Grid);
                let guesses = |row: usize| Value::Integer(outcomes.guesses()[row]);
                answer(out.frame(batch).fill(SOLUTION, solution).fill(GUESSES, guesses), &statuses, solution, out)
            })
        })
    }
}
