use std::path::{Path, PathBuf};

use super::{
    Verdict,
    flags::{Inputs, Labels, Running, output},
};
use crate::{
    commands::{Score, keys},
    error::Result,
    files::Output,
    formats::Format,
};

const MARKS: &str = "\
Marks:
  valid           predictions that solve the puzzle
  parsed          predictions in which an answer was found
  exact           predictions that equal the label
  givens kept     predictions that keep every given
  cell accuracy   cells that equal the label's, givens included
  blank accuracy  the same for the blanks alone
  pass@k          puzzles with a valid one among k predictions, where there are several

Each puzzle counts once, however many predictions it has.";

const EXAMPLES: &str = "\
Examples:
  sudolane score test.csv --predictions answers.txt
  sudolane score test.csv --predictions answers.npy --by rating:2.6,4.5 --where clues=..25 --stats marks.json
  sudolane score test.jsonl --predictions batch_results.jsonl
  sudolane score test.jsonl --predictions samples.jsonl --join --per-row -o marks.csv";

/// Mark a model's predictions against a dataset
#[derive(clap::Args)]
#[command(after_help = format!("{MARKS}\n\n{}\n\n{EXAMPLES}", keys::HELP), mut_arg("stats", |stats| stats.help("Write the report as JSON")))]
pub(super) struct Args {
    #[command(flatten)]
    options: Score,

    /// With --per-row, choose and order the columns; prediction_line is offered too
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "per_row")]
    select: Vec<String>,

    /// Where the marks go [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// The form of the marks: csv, tsv, jsonl or parquet for programs [default: from the extension of -o, else lines]
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    format: Option<Format>,

    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    running: Running,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let marks = match (&self.output, &self.running.stats) {
            (Some(path), _) => output(path),
            // The JSON holds the marks, and is to be piped on.
            (None, Some(stats)) if stats == Path::new("-") || stats == Path::new("/dev/stdout") => Output::discard(),
            (None, _) => Output::stdout(),
        };
        let run = self.labels.apply(self.inputs.start(marks)).format(self.format).select(&self.select);
        self.running.run(run, &|run| Ok(self.options.run(run)?.summary().clone()))
    }
}
