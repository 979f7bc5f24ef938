//! Each row without its redundant clues.

use super::{
    columns::{DETAIL, SOLUTION, STATUS, answer},
    job::Job,
    run::Run,
};
use crate::{
    Error, Status, Summary,
    generate::{Minimized, minimize_grids},
    grid::clue_count,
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

/// Removes the redundant clues of each row, as [`minimize`](crate::generate::minimize) does. A row that does not have
/// exactly one solution keeps its place, and gets its [`Status`] instead.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Minimize {
    /// Chooses the order in which clues are tried; another seed may give another minimal puzzle
    #[arg(long, value_name = "S", default_value_t)]
    pub seed: u64,
}

impl Minimize {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let job = Job::new("minimize", &[MINIMAL, STATUS, MINIMAL_CLUES, OFFERED_SOLUTION, DETAIL]);
        run.launch(job.resumable(self), &|batch, out| {
            let Minimized { puzzles, outcomes } =
                minimize_grids(&mut out.lanes(), &batch.puzzles, self.seed, out.stop_signal())?;
            let statuses = batch.statuses(outcomes.statuses().iter().copied());
            let if_unique = |row: usize, value| if statuses[row] == Status::Unique { value } else { Value::Null };
            let minimal = |row: usize| if_unique(row, Value::Grid(&puzzles[row]));
            let frame = (out.frame(batch).fill(MINIMAL, minimal))
                .fill(OFFERED_SOLUTION, |row| if_unique(row, Value::Grid(&outcomes.solutions()[row])))
                .fill(MINIMAL_CLUES, |row| if_unique(row, Value::Integer(clue_count(&puzzles[row]) as u64)));
            answer(frame, &statuses, minimal, out)
        })
    }
}
