use super::{
    Verdict,
    flags::Stream,
    keys::{Filters, KEYS_HELP},
};
use crate::{commands::Sample, error::Result};

const EXAMPLES: &str = "\
Rows stay whole. With no flag, it converts between formats.

Examples:
  sudolane sample puzzles.csv -n 1000 --seed 1 -o few.csv
  sudolane sample puzzles.csv --where clues=..25 --where rating=4.5.. -o hard.csv
  sudolane sample puzzles.csv -n 4000 --balance rating:2.6,4.5,7.5 --shuffle -o curriculum.csv
  sudolane sample puzzles.csv -o puzzles.parquet";

/// Filter, sample and shuffle rows, or convert between formats
#[derive(clap::Args)]
#[command(after_help = format!("{KEYS_HELP}\n\n{EXAMPLES}"))]
pub(super) struct Args {
    #[command(flatten)]
    filters: Filters,

    /// Take a uniform sample of this many rows
    #[arg(short = 'n', long, value_name = "N", conflicts_with = "resume")]
    rows: Option<u64>,

    /// Take the sample equally from each bin or value of this key
    #[arg(long, value_name = "KEY", requires = "rows")]
    balance: Option<String>,

    /// Write the rows in a random order, however many they are
    #[arg(long, conflicts_with = "resume")]
    shuffle: bool,

    /// The seed of the sample and of the order
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let sample = Sample::default().scale(self.filters.scale()).filter(self.filters.filters);
        let sample = self.balance.into_iter().fold(sample, Sample::balance);
        self.stream.run(|run| sample.size(self.rows).shuffle(self.shuffle).seed(self.seed).run(run))
    }
}
