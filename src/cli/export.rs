use std::path::{Path, PathBuf};

use super::{
    Verdict,
    flags::{Labels, Reading, Running},
};
use crate::{
    Output,
    dataset::{Export, Layout},
    error::{Error, Result},
};

const AFTER_HELP: &str = "\
The split is by equivalence class and comes before the copies, so no test puzzle has a twin in
training. A row without exactly one solution, or with a wrong label, is left out and makes the exit
code 1.

Examples:
  sudolane export puzzles.csv -o data --layout npy
  sudolane export puzzles.csv -o data --layout hrm --test-fraction 0.2 --copies 1000 --seed 1";

/// Write a training set with a test split, in the layout that a loader expects
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// The folder to make; it may replace an empty one or an earlier export
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// The files to write
    #[arg(long, value_name = "NAME")]
    layout: Layout,

    /// The chance that a puzzle goes to the test split, from 0 to 1
    #[arg(long, value_name = "F", default_value_t = 0.1)]
    test_fraction: f64,

    /// How many copies, under random symmetries, follow each training puzzle
    #[arg(long, value_name = "K", default_value_t = 0)]
    copies: u32,

    /// The seed of the split and of the copies
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        if self.output == Path::new("-") {
            return Err(Error::usage("export writes a folder, not standard output; name one with -o"));
        }
        let folder = std::path::absolute(&self.output).unwrap_or_default();
        if self.running.stats.iter().flat_map(std::path::absolute).any(|stats| stats.starts_with(&folder)) {
            return Err(Error::usage("--stats names a file in the folder of -o, which holds only the export"));
        }
        let options = Export::new(self.layout).test_fraction(self.test_fraction).copies(self.copies).seed(self.seed);
        let run = self.labels.apply(self.reading.start(Output::path(&self.output))?);
        self.running.run(run, |run| run.export(&options))
    }
}
