use std::path::{Path, PathBuf};

use super::{
    Verdict,
    flags::{Inputs, Labels, Running},
};
use crate::{
    commands::Export,
    error::{Error, Result},
    files::Output,
};

const AFTER_HELP: &str = "\
No held-out solution is in training, even in disguise or as a copy, and a family stays in one split.
An input that has splits keeps them. A row that is left out as unsound or too hard makes the exit
code 1, and so does an empty split. --where takes a KEY as sample does.

Examples:
  sudolane export puzzles.csv -o dataset
  sudolane export puzzles.csv -o dataset --split train=0.8,validation=0.1,test=0.1
  sudolane export puzzles.csv -o dataset --layout hrm --split train=1000,test=200 --copies 1000
  sudolane export pool.csv -o dataset --layout csv --test benchmark.csv --shuffle";

/// Write a training set with a test split, in the layout that a loader expects
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// The folder to make; it may replace an empty one or an earlier export
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    options: Export,

    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    inputs: Inputs,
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
        let run = self.labels.apply(self.inputs.start(Output::path(&self.output)));
        self.running.run(run, &|run| self.options.run(run))
    }
}
