//! A row for each contestant on each corpus.

use serde_json::{Value, json};

use crate::{
    bench::{CorpusReport, Measurement, Report},
    text::{printable, starts_formula},
};

/// Each is the JSON key of the same name, apart from `corpus`.
const COLUMNS: [&str; 32] = [
    "corpus",
    "puzzles",
    "contestant",
    "timing",
    "threads",
    "finished",
    "undecided",
    "rounds",
    "puzzles_per_second",
    "best_ns",
    "median_ns",
    "spread",
    "guesses_per_puzzle",
    "no_guess_share",
    "baseline",
    "ratio",
    "median_ratio",
    "mixed_ratio",
    "partial_ratio",
    "change",
    "p50_ns",
    "p90_ns",
    "p99_ns",
    "max_ns",
    "first",
    "shuffle",
    "cpu",
    "version",
    "cpu_ns",
    "start_up_ns",
    "proves_uniqueness",
    "failure",
];

impl Report {
    /// A header, then a row for each contestant on each corpus. A figure that is not known is an empty field.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let rows = self.corpora.iter().flat_map(|corpus| corpus.results.iter().map(|result| self.row(corpus, result)));
        for row in [COLUMNS.map(String::from)].into_iter().chain(rows) {
            writer.write_record(row).expect("writing to memory cannot fail");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned()
    }

    fn row(&self, corpus: &CorpusReport, result: &Measurement) -> [String; COLUMNS.len()] {
        let context = json!({
            "corpus": corpus.name, "puzzles": corpus.puzzles, "baseline": self.baseline, "first": self.first,
            "shuffle": self.shuffle, "cpu": self.machine.cpu, "version": self.version,
        });
        let sources = [context, json!(result), json!(result.latency)];
        COLUMNS.map(|column| match sources.iter().find_map(|source| source.get(column)) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) if starts_formula(text.as_bytes()) => format!("'{}", printable(text)),
            Some(Value::String(text)) => printable(text).into_owned(),
            Some(other) => other.to_string(),
        })
    }
}
