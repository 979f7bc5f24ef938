use std::path::PathBuf;

use super::{Verdict, flags::Stream};
use crate::error::Result;

const AFTER_HELP: &str = "\
Rows are written unchanged. A malformed row is kept, and named.

Examples:
  sudolane dedup puzzles.csv -o distinct.csv
  sudolane dedup train.csv --against test.csv -o clean.csv";

/// Keep the first of each puzzle, whatever disguise its repeats wear
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("resume", |resume| resume.hide(true)))]
pub(super) struct Args {
    /// Also drop the puzzles that this file holds; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let against = self.stream.reading.other_inputs(&self.against, &self.stream.running)?;
        self.stream.run(|run| run.dedup(against))
    }
}
