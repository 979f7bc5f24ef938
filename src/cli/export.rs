use std::path::{Path, PathBuf};

use super::{
    Verdict,
    flags::{Labels, Reading, Running},
    keys::Filters,
};
use crate::{
    Output,
    commands::{Export, Layout, Same, Template},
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

    /// The files to write
    #[arg(long, value_name = "NAME")]
    layout: Layout,

    /// The chance that a puzzle goes to the test split, from 0 to 1
    #[arg(long, value_name = "F", default_value_t = 0.1)]
    test_fraction: f64,

    /// The chance of each split, as in train=0.8,validation=0.1,test=0.1
    #[arg(long, value_name = "NAME=F,..", value_parser = fractions, conflicts_with = "test_fraction")]
    split: Option<[f64; 2]>,

    /// Take the test split from this file, and drop its twins from the rest
    #[arg(long, value_name = "FILE", conflicts_with = "test_fraction")]
    test: Option<PathBuf>,

    /// What makes two rows twins
    #[arg(long, value_name = "WHAT", value_enum, default_value_t)]
    same: Same,

    /// Write the puzzles of each split in a random order
    #[arg(long)]
    shuffle: bool,

    /// How many copies, under random symmetries, follow each training puzzle
    #[arg(long, value_name = "K", default_value_t = 0)]
    copies: u32,

    /// The seed of the split, of the order and of the copies
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// A Jinja template for the prompts of --layout chat
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,

    /// What is inferred between guesses in the template's trace
    #[arg(long, value_name = "NAME", value_enum, default_value_t, requires = "template")]
    logic: Logic,

    #[command(flatten)]
    filters: Filters,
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
        let options = Export::new(self.layout).test_fraction(self.test_fraction);
        let options = options.scale(self.filters.scale()).filter(self.filters.filters);
        let mut options = options.copies(self.copies).seed(self.seed).same(self.same).shuffle(self.shuffle);
        if let Some(test) = self.test {
            self.reading.other_inputs(std::slice::from_ref(&test), &self.running)?;
            options = options.test(if test == Path::new("-") { "/dev/stdin".into() } else { test });
        }
        if let Some(path) = self.template {
            self.reading.other_inputs(std::slice::from_ref(&path), &self.running)?;
            options = options.template(Template::read(path)?.logic(self.logic));
        }
        if let Some([validation, test]) = self.split {
            options = options.validation_fraction(validation).test_fraction(test);
        }
        let run = self.labels.apply(self.reading.start(Output::path(&self.output))?);
        self.running.run(run, |run| options.run(run))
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
