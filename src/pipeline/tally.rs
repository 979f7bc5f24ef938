//! What happened to the rows of a task, or of a whole run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The rows of each kind that are named.
pub(super) const NAMED_ROWS: u64 = 5;

pub(super) const PUZZLES: &str = "puzzles";
pub(super) const SKIPPED_LINES: &str = "skipped_lines";

/// Checkpoints store this, so its fields are a file format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    /// By their keys in the summary's JSON.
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

    /// Whether another line of this kind would be named.
    pub fn has_room_for(&self, status: &str) -> bool {
        (self.notices.iter().filter(|notice| notice.status == status).count() as u64) < NAMED_ROWS
    }

    /// Adds the tally of later rows.
    pub fn absorb(&mut self, later: Tally) {
        later.counts.iter().for_each(|(key, &count)| self.add(key, count));
        for notice in later.notices {
            if self.has_room_for(&notice.status) {
                self.notices.push(notice);
            }
        }
    }
}
