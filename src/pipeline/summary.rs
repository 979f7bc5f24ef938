//! What a run did, for people and as JSON.

use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::Serialize;
use serde_json::{Map, Value, json, value::RawValue};

use super::{
    ledger::Ledger,
    tally::{Counter, Tally},
};
use crate::{
    solver::{InstructionSet, Status},
    table::Place,
    text::{plural, printable, thousands},
};

const TOTALS: [Counter; 2] = [Counter::PUZZLES, Counter::SKIPPED_LINES];

/// What a run did. It prints as the command line shows it.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) tally: Tally,
    ledger: Ledger,
    resumed_rows: u64,
    pub(crate) seconds: f64,
    threads: usize,
    pub(crate) simd: InstructionSet,
    /// The command's own counts that are faults.
    pub(crate) faults: Vec<Counter>,
    /// More keys for the JSON, from the command.
    pub(crate) extras: Map<String, Value>,
    /// The same for those that are too large to hold as values.
    pub(crate) bulky_extras: BTreeMap<&'static str, Arc<RawValue>>,
    /// Remarks on the whole run.
    pub(crate) remarks: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Summary {
    pub(super) fn new(resumed: Tally, threads: usize, simd: InstructionSet) -> Summary {
        Summary {
            resumed_rows: resumed.count(Counter::PUZZLES.0),
            tally: resumed,
            ledger: Ledger::default(),
            seconds: 0.0,
            threads,
            simd,
            faults: Vec::new(),
            extras: Map::new(),
            bulky_extras: BTreeMap::new(),
            remarks: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn absorb(&mut self, tally: Tally, mut ledger: Ledger) {
        self.warnings.append(&mut ledger.warnings);
        self.tally.absorb(tally);
        self.ledger.absorb(ledger);
    }

    /// The number of rows, malformed and resumed ones included.
    pub fn puzzles(&self) -> u64 {
        self.get(Counter::PUZZLES)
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
        self.get(Counter::SKIPPED_LINES)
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
            || self.faults.iter().chain([&Counter::NOT_A_NUMBER]).any(|&counter| self.get(counter) > 0)
    }

    pub(crate) fn get(&self, counter: Counter) -> u64 {
        self.tally.count(counter.0)
    }

    /// Adds to a count. Adding 0 puts its key in the JSON.
    pub(crate) fn add(&mut self, counter: Counter, count: u64) {
        self.tally.add(counter.0, count);
    }

    /// Takes over from another run the count and the named lines of one kind of fault, and its time.
    pub(crate) fn adopt(&mut self, other: &Summary, fault: Counter) {
        self.add(fault, other.get(fault));
        self.faults.push(fault);
        for notice in other.tally.notices.iter().filter(|notice| notice.status == fault.0) {
            self.tally.notice(Place { file: &notice.file, line: notice.line }, fault.0, || notice.detail.clone());
        }
        self.seconds += other.seconds;
    }

    /// Names a line of a file that was read beside the inputs.
    pub(crate) fn notice(&mut self, place: Place<'_>, kind: Counter, detail: &str) {
        self.tally.notice(place, kind.0, || detail.to_owned());
    }

    /// Adds a run on other files.
    pub(crate) fn add_run(&mut self, later: Summary) {
        self.absorb(later.tally, later.ledger);
        self.seconds += later.seconds;
    }

    /// Adds a second pass over rows that have been read and counted.
    pub(crate) fn add_pass(&mut self, mut later: Summary) {
        later.tally.counts.remove(Counter::PUZZLES.0);
        self.add_run(Summary { ledger: Ledger::default(), ..later });
    }

    /// For a command that has no use for labels.
    pub(crate) fn forget_labels(&mut self) {
        for columns in &mut self.ledger.columns {
            columns.label = None;
        }
    }

    /// The JSON that `--stats` writes.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Members<'a> {
            #[serde(flatten)]
            small: Map<String, Value>,
            #[serde(flatten)]
            bulky: BTreeMap<&'a str, &'a RawValue>,
        }
        let bulky = self.bulky_extras.iter().map(|(&key, json)| (key, &**json)).collect();
        serde_json::to_string_pretty(&Members { small: self.json_members(), bulky }).expect("it is plain data")
    }

    pub(crate) fn json_members(&self) -> Map<String, Value> {
        let zeros = Status::ALL.map(Counter::from).into_iter().chain(TOTALS).map(|counter| (counter.0, json!(0)));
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
            ("warnings", json!(self.warnings)),
        ];
        zeros
            .chain(counts)
            .chain(facts)
            .chain(self.ledger.to_json())
            .map(|(key, value)| (key.to_owned(), value))
            .chain(self.extras.clone())
            .collect()
    }

    fn megabytes_per_second(&self) -> f64 {
        self.ledger.bytes as f64 / 1e6 / self.seconds
    }

    /// How the input was read, a line for each row that is named, and the warnings.
    pub(crate) fn notices(&self) -> String {
        let mut text = self.ledger.to_text();
        for remark in &self.remarks {
            text += &format!("{}\n", printable(remark));
        }
        text + &self.named_lines(|_| true)
    }

    /// What even a quiet run says: the warnings, and the lines that gave no sound row.
    pub(crate) fn alerts(&self) -> String {
        self.named_lines(|kind| kind != Status::Multiple.name() || self.has_faults())
    }

    fn named_lines(&self, is_shown: impl Fn(&str) -> bool) -> String {
        let notices: Vec<_> = self.tally.notices.iter().filter(|notice| is_shown(&notice.status)).collect();
        let mut text = String::new();
        for notice in &notices {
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
        for warning in &self.warnings {
            text += &format!("warning: {}\n", printable(warning));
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
        let is_other = |key: &&str| !statuses.contains(key) && TOTALS.iter().all(|total| total.0 != *key);
        let keys = statuses.into_iter().chain(self.tally.counts.keys().map(String::as_str).filter(is_other));
        let counts = keys.map(|key| (self.tally.count(key), key.replace('_', " "))).filter(|each| each.0 > 0);
        let counted = |(count, key): (u64, String)| match (count, key.strip_suffix("ies"), key.strip_suffix('s')) {
            (1, Some(stem), _) => format!("1 {stem}y"),
            (1, _, Some(noun)) => format!("1 {noun}"),
            _ => format!("{} {key}", thousands(count)),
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
