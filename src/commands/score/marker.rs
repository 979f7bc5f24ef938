//! The work on one batch of the dataset.

use std::sync::Mutex;

use super::{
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
        labels::{Labels, WRONG_SOLUTION, WRONG_SOLUTIONS},
    },
    error::Result,
    grid::clue_count,
    mark::Marks,
    pipeline::Out,
    table::{Batch, Locator, Schema},
};

const FRAME_ROWS: usize = 4096;

pub(super) struct Marker<'a> {
    pub loaded: &'a Loaded,
    pub lineup: Lineup,
    pub per_row: bool,
    pub by: Option<&'a str>,
    /// Whether the user chose the column of labels.
    pub trusts_labels: bool,
    pub next_row: Mutex<usize>,
    pub groups: Mutex<Groups>,
}

enum Grouping {
    None,
    Column(Locator),
    Clues,
}

impl<'a> Marker<'a> {
    pub fn mark(&self, lanes: &mut Lanes, batch: &Batch, out: &mut Out<'_>) -> Result<()> {
        let first = out.in_order(|| {
            let mut next_row = locked(&self.next_row);
            *next_row += batch.len();
            *next_row - batch.len()
        });
        let (grouping, labels) = (self.grouping(&batch.schema)?, self.labels(lanes, batch, out)?);
        count_malformed(batch, out);
        let (mut groups, mut records, mut marked) = (Groups::default(), Vec::new(), Vec::new());
        for row in batch.rows() {
            let start = marked.len();
            if let Ok(puzzle) = batch.puzzle(row) {
                self.lineup.find(self.loaded, batch, row, first + row, &mut records)?;
                if let Some(label) = labels.get(row) {
                    self.mark_row(batch, row, label, &records, &mut marked, out);
                    let group = match &grouping {
                        Grouping::None => groups.of(&[]),
                        Grouping::Column(column) => groups.of(batch.fields.find(row, column).text().trim_ascii()),
                        Grouping::Clues => groups.of(clue_count(puzzle).to_string().as_bytes()),
                    };
                    group.add_puzzle(marked[start..].iter().map(|marked| marked.marks).sum());
                }
            }
            if marked.len() == start {
                marked.push(Marked { row, ..Marked::default() });
            }
        }
        if self.per_row {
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

    fn grouping(&self, schema: &Schema) -> Result<Grouping> {
        let Some(by) = self.by.filter(|_| !schema.is_empty()) else { return Ok(Grouping::None) };
        match schema.locate(by) {
            Ok(column) => Ok(Grouping::Column(column)),
            Err(_) if by == "clues" => Ok(Grouping::Clues),
            Err(error) => Err(error.at(&schema.file)),
        }
    }

    /// A wrong label is named. It is still the label if it is a full grid, since others will have marked against it.
    fn labels<'b>(&self, lanes: &mut Lanes, batch: &'b Batch, out: &mut Out<'_>) -> Result<Labels<'b>> {
        // One table may hold both the puzzles and the predictions, and those must not be marked against themselves.
        let is_predicted = |label: &Locator| batch.schema.name_of(label).to_lowercase().contains("pred");
        let are_predictions = !self.trusts_labels && batch.schema.label.as_ref().is_some_and(is_predicted);
        let mut labels = Labels::of(batch);
        for row in batch.rows().filter(|&row| batch.puzzle(row).is_ok()) {
            if !are_predictions && let Some(fault) = labels.fault(row, None) {
                out.count(WRONG_SOLUTIONS, 1);
                out.notice(batch.place(row), WRONG_SOLUTION, || fault);
            }
            if are_predictions || labels.get(row).is_none_or(|label| label.contains(&0)) {
                labels.forget(row);
            }
        }
        labels.solve_missing(lanes, out).map(|()| labels)
    }
}
