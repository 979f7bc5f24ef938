use std::path::{Path, PathBuf};

use super::{
    Verdict,
    flags::{Inputs, Labels, Running},
};
use crate::{
    Input, Output,
    commands::{Export, Template},
    error::{Error, Result},
    trace::Logic,
};

const AFTER_HELP: &str = "\
The split is by equivalence class and comes before the copies, so no test puzzle has a twin in
training. A row without exactly one solution, or with a wrong label, is left out and makes the exit
code 1. --where takes a KEY as sample does.

Examples:
  sudolane export puzzles.csv -o data --layout npy
  sudolane export puzzles.csv -o data --layout hrm --test-fraction 0.2 --copies 1000 --seed 1
  sudolane export puzzles.csv -o data --layout parquet --split train=0.8,validation=0.1,test=0.1
  sudolane export pool.csv -o data --layout csv --test benchmark.csv --same solution --shuffle";

/// Write a training set with a test split, in the layout that a loader expects
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// The folder to make; it may replace an empty one or an earlier export
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    options: Export,

    /// The chance of each split, as in train=0.8,validation=0.1,test=0.1
    #[arg(long, value_name = "NAME=F,..", value_parser = fractions, conflicts_with = "test_fraction")]
    split: Option<[f64; 2]>,

    /// A Jinja template for the prompts of --layout chat
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,

    /// What is inferred between guesses in the template's trace
    #[arg(long, value_name = "NAME", value_enum, default_value_t, requires = "template")]
    logic: Logic,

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
        let mut options = self.options;
        if options.test.is_some() {
            options.test_fraction = 0.0;
        }
        if let Some(path) = &self.template {
            options.template = Template::read(path)?.logic(self.logic);
        }
        if let Some([validation, test]) = self.split {
            (options.validation_fraction, options.test_fraction) = (validation, test);
        }
        let run = self.labels.apply(self.inputs.start(Output::path(&self.output)));
        self.running.run(run, &|run| {
            run.admit(self.template.as_ref().map(Input::path).as_slice())?;
            options.run(run)
        })
    }
}

/// The fractions of the validation and the test split. Training has the rest, and need not be named.
fn fractions(text: &str) -> Result<[f64; 2], String> {
    let mut fractions = [None; 3];
    for part in text.split(',') {
        let (name, fraction) = part.split_once('=').unwrap_or((part, ""));
        let index = ["train", "validation", "test"].iter().position(|known| *known == name.trim());
        let index = index.ok_or(format!("there is no split {name:?}; choose from train, validation, test"))?;
        let fraction = fraction.trim().parse().ok().filter(|fraction: &f64| (0.0..=1.0).contains(fraction));
        if fractions[index]
            .replace(fraction.ok_or(format!("{name} needs a fraction from 0 to 1, as in {name}=0.1"))?)
            .is_some()
        {
            return Err(format!("{name} is named twice"));
        }
    }
    let [train, validation, test] = fractions.map(Option::unwrap_or_default);
    match fractions[0].is_some() && (train + validation + test - 1.0).abs() > 1e-6 {
        true => Err("the fractions must add up to 1".to_owned()),
        false => Ok([validation, test]),
    }
}
