//! Which predictions answer which row.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::predictions::{Key, Loaded, key_of, no_puzzles};
use crate::{
    Summary,
    error::{Error, Result},
    pipeline::Counter,
    table::{Batch, Place},
};

/// Puzzles that no prediction answers, and predictions that answer no puzzle.
pub(super) const UNANSWERED: Counter = Counter("unanswered");
const UNMATCHED: Counter = Counter("unmatched");

pub(super) enum Lineup {
    InOrder,
    /// The records by their puzzles, and whether each has met its row.
    Joined(Vec<(Key, usize)>, Vec<AtomicBool>),
}

impl Lineup {
    pub fn joined(loaded: &Loaded) -> Result<Lineup> {
        let keyed = loaded.records.iter().enumerate().filter_map(|(index, record)| Some((record.puzzle?, index)));
        let mut keyed: Vec<_> = keyed.collect();
        if keyed.is_empty() && !loaded.records.is_empty() {
            return Err(no_puzzles(&loaded.name));
        }
        keyed.sort_unstable();
        Ok(Lineup::Joined(keyed, loaded.records.iter().map(|_| AtomicBool::new(false)).collect()))
    }

    /// Sets `records` to those that answer a row. `index` is its place among all the rows.
    pub fn find(
        &self,
        loaded: &Loaded,
        batch: &Batch,
        row: usize,
        index: usize,
        records: &mut Vec<usize>,
    ) -> Result<()> {
        records.clear();
        let key = || key_of(&batch.puzzles[row]);
        match (self, loaded.records.get(index)) {
            (Lineup::Joined(keyed, is_matched), _) => {
                let key = key();
                let own = keyed[keyed.partition_point(|each| each.0 < key)..].iter().take_while(|each| each.0 == key);
                records.extend(own.map(|each| each.1));
                records.iter().for_each(|&record| is_matched[record].store(true, Relaxed));
            }
            (_, None) => return Err(Error::input(batch.place(row), "the file has grown since it was first read")),
            (_, Some(record)) if record.puzzle.is_none_or(|own| own == key()) => records.push(index),
            (_, Some(record)) => {
                let cause = format!("this prediction is for another puzzle than that of {}", batch.place(row));
                let error =
                    Error::input(Place { file: &loaded.name, line: record.line }, cause + "; they can be joined");
                return Err(error.see("join"));
            }
        }
        Ok(())
    }

    pub fn name_unmatched(&self, loaded: &Loaded, summary: &mut Summary) {
        let Lineup::Joined(_, is_matched) = self else { return };
        for counter in [UNANSWERED, UNMATCHED] {
            summary.add(counter, 0);
            summary.faults.push(counter);
        }
        for (record, _) in loaded.records.iter().zip(is_matched).filter(|each| !each.1.load(Relaxed)) {
            let cause = if record.puzzle.is_some() { "no row has its puzzle" } else { "its puzzle cannot be read" };
            summary.add(UNMATCHED, 1);
            summary.notice(Place { file: &loaded.name, line: record.line }, UNMATCHED, cause);
        }
    }
}
