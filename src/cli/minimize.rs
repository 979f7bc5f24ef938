use super::{Verdict, flags::Stream};
use crate::error::Result;

const AFTER_HELP: &str = "\
A puzzle that does not have exactly one solution gets its status instead.
Tables add minimal and status; --select also offers minimal_clues and solution.

Examples:
  sudolane minimize puzzles.txt
  sudolane minimize puzzles.csv --select puzzle,clues,minimal,minimal_clues
  sudolane solve puzzles.txt | sudolane minimize --seed 2";

/// Remove clues from each puzzle until every one that is left is needed
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// Chooses the order in which clues are tried; another seed may give another minimal puzzle
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.stream.run(|run| run.minimize(self.seed))
    }
}
