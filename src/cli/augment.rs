use super::{
    Verdict,
    flags::{Labels, Stream},
};
use crate::error::Result;

const AFTER_HELP: &str = "\
A table gets each copy's solution too; lines holds the puzzles alone. Split a dataset before you
augment it, or use export, which does both.

Examples:
  sudolane augment train.csv --copies 9 --seed 1 -o larger.csv
  sudolane augment puzzles.txt --copies 3 --select line,copy,puzzle,solution";

const SELECT_HELP: &str = "Choose and order the columns; copy, file, line and clues are offered too";

/// Write each row, then copies of it under random symmetries
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("select", |select| select.help(SELECT_HELP)))]
pub(super) struct Args {
    /// How many copies follow each row
    #[arg(long, value_name = "K")]
    copies: u32,

    /// The seed of the copies
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.stream.run(|run| self.labels.apply(run).augment(self.copies, self.seed))
    }
}
