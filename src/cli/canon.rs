use super::{Verdict, flags::Stream};
use crate::error::Result;

const AFTER_HELP: &str = "\
Two puzzles have the same form exactly when renaming the digits, reordering rows, columns, bands or
stacks, or transposing turns one into the other.

Examples:
  sudolane canon puzzles.txt
  sudolane canon puzzles.csv -o with-forms.csv";

/// Give the minimal lexicographic form of each grid
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.stream.run(|run| run.canon())
    }
}
