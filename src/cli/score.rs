use std::{
    path::{Path, PathBuf},
    slice,
};

use super::{
    Verdict,
    flags::{Labels, Reading, Running, output},
    keys::{Filters, KEYS_HELP},
};
use crate::{
    Format, Output,
    commands::{Predictions, Score},
    error::Result,
    mark::Tokens,
};

const MARKS: &str = "\
Marks:
  exact           predictions that equal the label
  valid           predictions that solve the puzzle
  givens kept     predictions that keep every given
  cell accuracy   cells that equal the label's, givens included
  blank accuracy  the same for the blanks alone
  pass@k          puzzles with a valid one among k predictions, where there are several";

const EXAMPLES: &str = "\
Examples:
  sudolane score test.csv --predictions answers.txt
  sudolane score test.csv --predictions answers.npy --by rating:2.6,4.5 --where clues=..25 --stats marks.json
  sudolane score test.jsonl --predictions samples.jsonl --join --per-row -o marks.csv";

/// Mark a model's predictions against a dataset
#[derive(clap::Args)]
#[command(after_help = format!("{MARKS}\n\n{KEYS_HELP}\n\n{EXAMPLES}"), mut_arg("stats", |stats| stats.help("Write the report as JSON")))]
pub(super) struct Args {
    /// One prediction for each row, in order: grids, raw replies, a table of either, or a NumPy array
    #[arg(long, value_name = "FILE")]
    predictions: PathBuf,

    /// Their column in a table or array in an .npz, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME")]
    prediction_column: Option<String>,

    /// What the numbers of an array mean [default: detected]
    #[arg(long, value_name = "NAME")]
    tokens: Option<Tokens>,

    /// Also mark each value of this key of the dataset
    #[arg(long, value_name = "KEY")]
    by: Option<String>,

    #[command(flatten)]
    filters: Filters,

    /// Match predictions to rows by their puzzles, in any order and number
    #[arg(long)]
    join: bool,

    /// Write each prediction's marks beside its row, instead of their means
    #[arg(long)]
    per_row: bool,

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
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let input = self.reading.other_inputs(slice::from_ref(&self.predictions), &self.running)?.remove(0);
        let predictions = self.prediction_column.iter().fold(Predictions::new(input), Predictions::column);
        let predictions = self.tokens.into_iter().fold(predictions, Predictions::tokens);
        let score = Score::new(predictions).join(self.join).per_row(self.per_row).scale(self.filters.scale());
        let score = self.by.into_iter().fold(score.filter(self.filters.filters), Score::by);
        let marks = match (&self.output, &self.running.stats) {
            (Some(path), _) => output(path),
            // The JSON holds the marks, and is to be piped on.
            (None, Some(stats)) if stats == Path::new("-") || stats == Path::new("/dev/stdout") => Output::discard(),
            (None, _) => Output::stdout(),
        };
        let run = self.labels.apply(self.reading.start(marks)?).format(self.format).select(&self.select);
        self.running.run(run, |run| Ok(score.run(run)?.summary().clone()))
    }
}
