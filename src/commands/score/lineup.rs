//! Which predictions answer which row.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    Score,
    ids::count_up,
    predictions::{Key, Loaded, key_of, no_puzzles, wrong_count},
    survey::Survey,
};
use crate::{
    error::{Error, Result},
    pipeline::{Counter, Summary},
    table::{Batch, Place},
};

/// Puzzles that no prediction answers, and predictions that answer no puzzle.
pub(super) const UNANSWERED: Counter = Counter("unanswered");
const UNMATCHED: Counter = Counter("unmatched");

pub(super) enum Lineup<'a> {
    InOrder,
    ByPuzzle(Join),
    /// With the id of each row.
    ById(Join, &'a [Key]),
}

pub(super) struct Join {
    /// The records, sorted by what they are joined on.
    keyed: Vec<(Key, usize)>,
    /// Whether each record has met its row.
    is_matched: Vec<AtomicBool>,
}

impl Join {
    fn new(keys: impl ExactSizeIterator<Item = Option<Key>>) -> Join {
        let is_matched = (0..keys.len()).map(|_| AtomicBool::new(false)).collect();
        let mut keyed: Vec<_> = keys.enumerate().filter_map(|(record, key)| Some((key?, record))).collect();
        keyed.sort_unstable();
        Join { keyed, is_matched }
    }

    fn records_of(&self, key: Key) -> impl Iterator<Item = usize> {
        let from = &self.keyed[self.keyed.partition_point(|each| each.0 < key)..];
        from.iter().take_while(move |each| each.0 == key).map(|each| each.1)
    }

    fn take(&self, key: Key, records: &mut Vec<usize>) {
        for record in self.records_of(key) {
            self.is_matched[record].store(true, Relaxed);
            records.push(record);
        }
    }
}

impl<'a> Lineup<'a> {
    /// A puzzle beside a prediction says more than an id does, since the ids of two files may agree by chance.
    pub fn new(loaded: &Loaded, survey: &'a Survey, options: &Score) -> Result<Lineup<'a>> {
        let puzzles = loaded.records.iter().map(|record| record.puzzle);
        let has_puzzles = puzzles.clone().any(|puzzle| puzzle.is_some());
        let has_ids = !loaded.ids.is_empty() && loaded.ids.len() == loaded.records.len();
        if !has_puzzles && has_ids && !options.in_order {
            Lineup::by_ids(loaded, survey, options)
        } else if !options.join {
            Lineup::in_order(loaded, survey)
        } else if has_puzzles || loaded.records.is_empty() {
            Ok(Lineup::ByPuzzle(Join::new(puzzles)))
        } else {
            Err(no_puzzles(&loaded.name))
        }
    }

    fn in_order(loaded: &Loaded, survey: &Survey) -> Result<Lineup<'a>> {
        match loaded.records.len() {
            count if count == survey.rows => Ok(Lineup::InOrder),
            count if count + loaded.empty_lines as usize == survey.rows => {
                let more = ". Its empty lines were skipped; they can be kept as predictions";
                Err(wrong_count(&loaded.name, count as u64, survey.rows, more).see("keep_empty"))
            }
            count => Err(wrong_count(&loaded.name, count as u64, survey.rows, "")),
        }
    }

    fn by_ids(loaded: &Loaded, survey: &'a Survey, options: &Score) -> Result<Lineup<'a>> {
        let keys = loaded.ids.iter().map(|id| id.key);
        let rows = if survey.ids.len() == survey.rows { &survey.ids[..] } else { &[] };
        if keys.clone().eq(rows.iter().copied()) {
            return Ok(Lineup::InOrder);
        }
        let (join, mut sorted) = (Join::new(keys.map(Some)), rows.to_vec());
        sorted.sort_unstable();
        let cause = if !rows.iter().any(|&id| join.records_of(id).next().is_some()) {
            if count_up(&loaded.ids) && !options.join {
                return Lineup::in_order(loaded, survey);
            }
            "none of its ids is in a column custom_id, id or key of the dataset"
        } else if sorted.windows(2).any(|pair| pair[0] == pair[1]) {
            "the dataset has an id twice"
        } else {
            return Ok(Lineup::ById(join, rows));
        };
        let way_out = "give the rows the predictions' ids, or say that the order is right";
        Err(Error::usage(format_args!("{cause}, so it cannot be joined; {way_out}")).at(&loaded.name).see("in_order"))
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
        let has_grown = || Error::input(batch.place(row), "the file has grown since it was first read");
        match (self, batch.puzzle(row)) {
            (Lineup::ById(join, ids), _) => join.take(*ids.get(index).ok_or_else(has_grown)?, records),
            (_, Err(_)) => {}
            (Lineup::ByPuzzle(join), Ok(puzzle)) => join.take(key_of(puzzle), records),
            (Lineup::InOrder, Ok(puzzle)) => {
                let record = loaded.records.get(index).ok_or_else(has_grown)?;
                if record.puzzle.is_some_and(|own| own != key_of(puzzle)) {
                    let cause = format!("this prediction is for another puzzle than that of {}", batch.place(row));
                    let place = Place { file: &loaded.name, line: record.line };
                    return Err(Error::input(place, cause + "; they can be joined").see("join"));
                }
                records.push(index);
            }
        }
        Ok(())
    }

    /// What predictions and rows are joined on.
    pub fn key_name(&self) -> &'static str {
        if matches!(self, Lineup::ById(..)) { "id" } else { "puzzle" }
    }

    pub fn name_unmatched(&self, loaded: &Loaded, summary: &mut Summary) {
        let (Lineup::ByPuzzle(join) | Lineup::ById(join, _)) = self else { return };
        for counter in [UNANSWERED, UNMATCHED] {
            summary.add(counter, 0);
            summary.faults.push(counter);
        }
        for (record, _) in loaded.records.iter().zip(&join.is_matched).filter(|each| !each.1.load(Relaxed)) {
            let cause = match (self, record.puzzle) {
                (Lineup::ByPuzzle(_), None) => "its puzzle cannot be read".to_owned(),
                _ => format!("no row has its {}", self.key_name()),
            };
            summary.add(UNMATCHED, 1);
            summary.notice(Place { file: &loaded.name, line: record.line }, UNMATCHED, &cause);
        }
    }
}
