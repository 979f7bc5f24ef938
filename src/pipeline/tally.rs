//! What happened to the rows of a batch, or of a whole run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    solver::Status,
    table::{NAMED, Place},
};

/// Something that a run counts, by its key in the summary's JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Counter(pub &'static str);

impl Counter {
    pub const PUZZLES: Counter = Counter("puzzles");
    /// Values that a filter or a bin needs to be numbers, and that are not.
    pub const NOT_A_NUMBER: Counter = Counter("not_a_number");
    pub(super) const SKIPPED_LINES: Counter = Counter("skipped_lines");
}

impl From<Status> for Counter {
    fn from(status: Status) -> Counter {
        Counter(status.name())
    }
}

/// Checkpoints store this, so its fields are a file format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub counts: BTreeMap<String, u64>,
    pub notices: Vec<Notice>,
}

/// A line that the user should know about.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Notice {
    pub file: String,
    pub line: u64,
    /// A status, or some other word for what became of it.
    pub status: String,
    pub detail: String,
}

impl Tally {
    pub fn count(&self, key: &str) -> u64 {
        self.counts.get(key).copied().unwrap_or(0)
    }

    pub fn add(&mut self, key: &str, count: u64) {
        match self.counts.get_mut(key) {
            Some(total) => *total += count,
            None => _ = self.counts.insert(key.to_owned(), count),
        }
    }

    /// Names a line, if it is among the first few of its kind.
    pub fn notice(&mut self, place: Place<'_>, kind: &str, detail: impl FnOnce() -> String) {
        if self.notices.iter().filter(|notice| notice.status == kind).count() < NAMED {
            let (file, line, status) = (place.file.to_owned(), place.line, kind.to_owned());
            self.notices.push(Notice { file, line, status, detail: detail() });
        }
    }

    /// Adds the tally of later rows.
    pub fn absorb(&mut self, later: Tally) {
        for (key, &count) in &later.counts {
            self.add(key, count);
        }
        for Notice { file, line, status, detail } in later.notices {
            self.notice(Place { file: &file, line }, &status, || detail);
        }
    }

    /// A resumed run reads every line again, and counts those that it skips afresh.
    pub fn without_skipped_lines(mut self) -> Tally {
        self.counts.remove(Counter::SKIPPED_LINES.0);
        self
    }
}
