use std::path::PathBuf;

use super::{
    Verdict,
    flags::{Labels, Stream},
};
use crate::{
    commands::{Dedup, Same},
    error::Result,
};

const AFTER_HELP: &str = "\
Rows are written unchanged. A malformed row is kept, and named.

Examples:
  sudolane dedup puzzles.csv -o distinct.csv
  sudolane dedup train.csv --against test.csv -o clean.csv
  sudolane dedup hardest.txt --same solution -o one-of-each-family.txt";

/// Keep the first of each puzzle, whatever disguise its repeats wear
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("resume", |resume| resume.hide(true)))]
pub(super) struct Args {
    /// Also drop the puzzles that this file holds; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// What makes two rows the same
    #[arg(long, value_name = "WHAT", value_enum, default_value_t)]
    same: Same,

    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let against = self.stream.reading.other_inputs(&self.against, &self.stream.running)?;
        self.stream.run(|run| Dedup::default().against(against).same(self.same).run(self.labels.apply(run)))
    }
}
