use std::num::NonZero;

use super::{Verdict, flags::Stream};
use crate::{commands::Count, error::Result};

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

    /// Give up on a puzzle after this many guesses
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,

    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.stream.run(|run| Count::new(self.limit).list(self.list).max_guesses(self.max_guesses).run(run))
    }
}
