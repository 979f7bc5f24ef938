//! The work on one batch of the dataset.

use std::{iter, sync::Mutex};

use super::{
    Score,
    groups::Groups,
    lineup::{Lineup, UNANSWERED},
    per_row::{self, Marked},
    predictions::Loaded,
};
use crate::{
    Lanes,
    commands::{
        classes::locked,
        columns::count_malformed,
        keys::{FILTERED_OUT, KeyValue, Properties},
        labels::{Labels, WRONG_SOLUTION, WRONG_SOLUTIONS},
    },
    error::Result,
    mark::Marks,
    pipeline::Out,
    table::{Batch, Locator},
};

const FRAME_ROWS: usize = 4096;

pub(super) struct Marker<'a> {
    pub loaded: &'a Loaded,
    pub lineup: Lineup,
    pub options: &'a Score,
    /// Whether the user chose the column of labels.
    pub trusts_labels: bool,
    pub next_row: Mutex<usize>,
    pub groups: Mutex<Groups>,
}

impl<'a> Marker<'a> {
    pub fn mark(&self, lanes: &mut Lanes, batch: &Batch, out: &mut Out<'_>) -> Result<()> {
        let first = out.in_order(|| {
            let mut next_row = locked(&self.next_row);
            *next_row += batch.len();
            *next_row - batch.len()
        });
        let mut properties = Properties::new(batch, &self.options.filters, out.workers());
        let rows = properties.matching()?;
        let values = self.options.by.as_ref().map(|key| properties.values(key, &rows)).transpose()?;
        let values = values.into_iter().flatten().chain(iter::repeat(KeyValue::MISSING));
        let labels = self.labels(lanes, batch, &rows, out)?;
        count_malformed(batch, out);
        if !self.options.filters.is_empty() {
            out.count(FILTERED_OUT, (batch.len() - rows.len()) as u64);
        }

        let (mut groups, mut records, mut marked) = (Groups::default(), Vec::new(), Vec::new());
        let mut chosen = rows.iter().copied().zip(values).peekable();
        for row in batch.rows() {
            // The predictions of a row that is filtered out must line up too.
            let is_sound = batch.puzzle(row).is_ok();
            if is_sound {
                self.lineup.find(self.loaded, batch, row, first + row, &mut records)?;
            }
            let Some((_, value)) = chosen.next_if(|chosen| chosen.0 == row) else { continue };
            let start = marked.len();
            match labels.get(row).filter(|_| is_sound) {
                Some(label) => {
                    self.mark_row(batch, row, label, &records, &mut marked, out);
                    groups.of(value).add_puzzle(marked[start..].iter().map(|marked| marked.marks).sum());
                }
                None => marked.push(Marked { row, ..Marked::default() }),
            }
        }
        if self.options.per_row {
            marked.chunks(FRAME_ROWS).try_for_each(|marked| per_row::write(batch, marked, out))?;
        }
        locked(&self.groups).absorb(groups)
    }

    fn mark_row(
        &self,
        batch: &Batch,
        row: usize,
        label: &[u8],
        records: &[usize],
        marked: &mut Vec<Marked<'a>>,
        out: &mut Out<'_>,
    ) {
        let mark = |line, answer| Marked {
            row,
            line,
            answer,
            marks: Marks::of(batch.puzzles.shape(), &batch.puzzles[row], label, answer),
        };
        for &record in records {
            let line = self.loaded.records[record].line;
            marked.extend(self.loaded.answers_of(record).map(|answer| mark(Some(line), answer)));
        }
        if records.is_empty() {
            out.count(UNANSWERED, 1);
            out.notice(batch.place(row), UNANSWERED.0, || "no prediction has its puzzle".to_owned());
            marked.push(mark(None, None));
        }
    }

    /// A wrong label is named. It is still the label if it is a full grid, since others will have marked against it.
    fn labels<'b>(&self, lanes: &mut Lanes, batch: &'b Batch, rows: &[usize], out: &mut Out<'_>) -> Result<Labels<'b>> {
        // One table may hold both the puzzles and the predictions, and those must not be marked against themselves.
        let is_predicted = |label: &Locator| batch.schema.name_of(label).to_lowercase().contains("pred");
        let are_predictions = !self.trusts_labels && batch.schema.label.as_ref().is_some_and(is_predicted);
        let mut labels = Labels::of(batch);
        for &row in rows.iter().filter(|&&row| batch.puzzle(row).is_ok()) {
            if !are_predictions && let Some(fault) = labels.fault(row, None) {
                out.count(WRONG_SOLUTIONS, 1);
                out.notice(batch.place(row), WRONG_SOLUTION, || fault);
            }
            if are_predictions || labels.get(row).is_none_or(|label| label.contains(&0)) {
                labels.forget(row);
            }
        }
        labels.solve_missing(rows.iter().copied(), lanes, out).map(|()| labels)
    }
}
