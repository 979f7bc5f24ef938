//! What a run did, for people and as JSON.

use std::fmt;

use serde_json::{Map, Value, json};

use super::tally::{Notice, PUZZLES, SKIPPED_LINES, Tally};
use crate::{
    InstructionSet, Status,
    text::{plural, printable, thousands},
};

/// What a run did. It prints as the command line shows it.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) tally: Tally,
    pub(super) resumed_rows: u64,
    pub(super) bytes: u64,
    pub(crate) seconds: f64,
    pub(super) threads: usize,
    pub(super) simd: InstructionSet,
    /// More keys for the JSON, from the job.
    pub(crate) extras: Map<String, Value>,
}

impl Summary {
    /// The count of rows that an export left out as faulty.
    pub(crate) const UNSOUND: &'static str = "unsound";
    /// The count of malformed rows in the files that a run compares its own with.
    pub(crate) const AGAINST_MALFORMED: &'static str = "against_malformed";

    /// The number of rows, malformed and resumed ones included.
    pub fn puzzles(&self) -> u64 {
        self.tally.count(PUZZLES)
    }

    /// The number of rows with this status.
    pub fn count(&self, status: Status) -> u64 {
        self.tally.count(status.name())
    }

    /// A count of the command's own, by its key in the JSON, such as `duplicates`. It is 0 if there is no such count.
    pub fn count_of(&self, key: &str) -> u64 {
        self.tally.count(key)
    }

    /// The number of lines that gave no result: headers, comments, empty lines and the like.
    pub fn skipped_lines(&self) -> u64 {
        self.tally.count(SKIPPED_LINES)
    }

    /// The number of rows that an earlier, interrupted run had finished.
    pub fn resumed_rows(&self) -> u64 {
        self.resumed_rows
    }

    /// The time that the run took.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The rate, without the resumed rows.
    pub fn puzzles_per_second(&self) -> f64 {
        (self.puzzles() - self.resumed_rows) as f64 / self.seconds
    }

    /// Whether some row was unsolvable, malformed or undecided, or was too unsound to export.
    pub fn has_faults(&self) -> bool {
        [Status::Unsolvable, Status::Malformed, Status::Undecided].into_iter().any(|status| self.count(status) > 0)
            || [Summary::UNSOUND, Summary::AGAINST_MALFORMED].into_iter().any(|key| self.count_of(key) > 0)
    }

    /// Adds to a count. Adding 0 puts its key in the JSON.
    pub(crate) fn add(&mut self, key: &str, count: u64) {
        self.tally.add(key, count);
    }

    /// Names a line, if it is among the first few of its kind.
    pub(crate) fn notice(&mut self, file: &str, line: u64, kind: &str, detail: &str) {
        if self.tally.has_room_for(kind) {
            let (file, status, detail) = (file.to_owned(), kind.to_owned(), detail.to_owned());
            self.tally.notices.push(Notice { file, line, status, detail });
        }
    }

    /// Takes over the count and the named lines of one kind from a run on the side, and its time.
    pub(crate) fn adopt(&mut self, aside: &Summary, kind: &str) {
        self.add(kind, aside.count_of(kind));
        for notice in aside.tally.notices.iter().filter(|notice| notice.status == kind) {
            self.notice(&notice.file, notice.line, kind, &notice.detail);
        }
        self.seconds += aside.seconds;
    }

    /// The JSON that `--stats` writes.
    pub fn to_json(&self) -> String {
        format!("{:#}", Value::Object(self.json_members()))
    }

    pub(crate) fn json_members(&self) -> Map<String, Value> {
        let zeros =
            Status::ALL.map(Status::name).into_iter().chain([PUZZLES, SKIPPED_LINES]).map(|key| (key, json!(0)));
        let counts = self.tally.counts.iter().map(|(key, count)| (key.as_str(), json!(count)));
        let facts = [
            ("resumed_rows", json!(self.resumed_rows)),
            ("seconds", json!(self.seconds)),
            ("puzzles_per_second", json!(self.puzzles_per_second())),
            ("megabytes_per_second", json!(self.megabytes_per_second())),
            ("threads", json!(self.threads)),
            ("simd", json!(self.simd.name())),
            ("version", json!(env!("CARGO_PKG_VERSION"))),
            ("notices", json!(self.tally.notices)),
        ];
        zeros
            .chain(counts)
            .chain(facts)
            .map(|(key, value)| (key.to_owned(), value))
            .chain(self.extras.clone())
            .collect()
    }

    fn megabytes_per_second(&self) -> f64 {
        self.bytes as f64 / 1e6 / self.seconds
    }

    /// A line for each row that is named.
    pub(crate) fn notices(&self) -> String {
        let (notices, mut text) = (&self.tally.notices, String::new());
        for notice in notices {
            let line = format!("{}:{}: {}: {}", notice.file, notice.line, notice.status, notice.detail);
            text += &format!("{}\n", printable(&line));
        }
        for status in self.tally.counts.keys() {
            let named = notices.iter().filter(|notice| notice.status == *status).count() as u64;
            if (1..self.tally.count(status)).contains(&named) {
                text +=
                    &format!("and {} more {}\n", thousands(self.tally.count(status) - named), status.replace('_', " "));
            }
        }
        text
    }

    /// The line about time.
    pub(crate) fn speed(&self) -> String {
        let rate = match self.puzzles_per_second() {
            slow @ ..10.0 => format!("{slow:.2}"),
            rate => thousands(rate.round() as u64),
        };
        let (seconds, speed, threads) =
            (self.seconds, self.megabytes_per_second(), plural(self.threads as u64, "thread"));
        format!("{seconds:.3} s, {rate} puzzles/s, {speed:.1} MB/s, {threads}, {}", self.simd)
    }

    fn write_counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let statuses = Status::ALL.map(Status::name);
        let is_other = |key: &&str| !statuses.contains(key) && ![PUZZLES, SKIPPED_LINES].contains(key);
        let keys = statuses.into_iter().chain(self.tally.counts.keys().map(String::as_str).filter(is_other));
        let counts = keys.map(|key| (self.tally.count(key), key.replace('_', " "))).filter(|each| each.0 > 0);
        let counted = |(count, key): (u64, String)| match key.strip_suffix('s') {
            Some(noun) => plural(count, noun),
            None => format!("{} {key}", thousands(count)),
        };
        let counts: Vec<_> = counts.map(counted).collect();
        write!(
            f,
            "{}{}{}",
            plural(self.puzzles(), "puzzle"),
            if counts.is_empty() { "" } else { ": " },
            counts.join(", ")
        )?;
        if self.resumed_rows > 0 {
            write!(f, "; {} resumed", plural(self.resumed_rows, "row"))?;
        }
        if self.skipped_lines() > 0 {
            write!(f, "; {} skipped", plural(self.skipped_lines(), "line"))?;
        }
        writeln!(f)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.notices())?;
        self.write_counts(f)?;
        f.write_str(&self.speed())
    }
}
