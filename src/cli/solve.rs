use super::{Verdict, flags::Stream};
use crate::{Limits, SolverKind, error::Result};

const AFTER_HELP: &str = "\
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

/// Solve each puzzle: one result for each row, in order
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// The solver
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    solver: SolverKind,

    /// Stop at the first solution, without proving that it is the only one
    #[arg(long)]
    first: bool,

    /// Give up on a puzzle after this many guesses
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,

    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let limits = Limits::default().first(self.first).max_guesses(self.max_guesses);
        self.stream.run(|run| run.solve(self.solver, limits))
    }
}
