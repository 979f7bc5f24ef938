use std::num::NonZero;

use super::{Verdict, flags::Stream};
use crate::error::Result;

const AFTER_HELP: &str = "\
Examples:
  sudolane count puzzles.txt
  sudolane count puzzles.csv --limit 2 -o counted.csv
  sudolane count puzzles.txt --list --limit 10";

/// Count the solutions of each puzzle, or list them
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: NonZero<u64>,

    /// Write the solutions themselves
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.stream.run(|run| if self.list { run.list_solutions(self.limit) } else { run.count(self.limit) })
    }
}
