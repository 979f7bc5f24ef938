//! The work on one batch of the dataset.

use std::{borrow::Cow, iter, sync::Mutex};

use super::{
    Score,
    groups::Groups,
    lineup::{Lineup, UNANSWERED},
    per_row::{self, Marked},
    predictions::Loaded,
};
use crate::{
    commands::{
        classes::locked,
        columns::count_malformed,
        keys::{FILTERED_OUT, KeyValue, Properties},
        labels::{Labels, WRONG_SOLUTION, WRONG_SOLUTIONS},
    },
    error::Result,
    mark::Marks,
    pipeline::Out,
    solver::Lanes,
    table::{Batch, Locator},
};

const FRAME_ROWS: usize = 4096;

pub(super) struct Marker<'a> {
    pub loaded: &'a Loaded,
    pub lineup: Lineup<'a>,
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
        properties.report(out);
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
            self.lineup.find(self.loaded, batch, row, first + row, &mut records)?;
            let Some((_, value)) = chosen.next_if(|chosen| chosen.0 == row) else { continue };
            let start = marked.len();
            match labels.get(row).filter(|_| batch.puzzle(row).is_ok()) {
                Some(label) => {
                    self.mark_row(batch, row, label, &records, &mut marked, out);
                    let (group, marks) = (groups.of(value), marked[start..].iter().map(|marked| marked.marks).sum());
                    if records.is_empty() { group.add_unanswered(marks) } else { group.add_puzzle(marks) }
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
        let puzzle = &batch.puzzles[row];
        let mark = |line, answer: Option<Cow<'a, [u8]>>| {
            let marks = Marks::of(batch.puzzles.shape(), puzzle, label, answer.as_deref());
            Marked { row, line, answer, marks }
        };
        for &record in records {
            let line = self.loaded.records[record].line;
            marked.extend(self.loaded.answers_of(record, puzzle).map(|answer| mark(Some(line), answer)));
        }
        if records.is_empty() {
            out.count(UNANSWERED, 1);
            out.notice(batch.place(row), UNANSWERED.0, || format!("no prediction has its {}", self.lineup.key_name()));
            marked.push(mark(None, None));
        }
    }

    /// A wrong label is a fault, and its puzzle is solved instead.
    fn labels<'b>(&self, lanes: &mut Lanes, batch: &'b Batch, rows: &[usize], out: &mut Out<'_>) -> Result<Labels<'b>> {
        // One table may hold both the puzzles and the predictions, and those must not be marked against themselves.
        let is_predicted = |label: &Locator| batch.schema.name_of(label).to_lowercase().contains("pred");
        let are_predictions = !self.trusts_labels && batch.schema.label.as_ref().is_some_and(is_predicted);
        let mut labels = Labels::of(batch);
        for &row in rows.iter().filter(|&&row| batch.puzzle(row).is_ok()) {
            if are_predictions {
                labels.forget(row);
            } else if let Some(fault) = labels.fault(row, None) {
                out.count(WRONG_SOLUTIONS, 1);
                out.notice(batch.place(row), WRONG_SOLUTION, || fault);
                labels.forget(row);
            }
        }
        labels.solve_missing(rows.iter().copied(), lanes, out).map(|()| labels)
    }
}
