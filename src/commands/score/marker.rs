//! The work on one batch of the dataset.

use std::sync::Mutex;

use super::{
    groups::Groups,
    predictions::{Loaded, key_of},
};
use crate::{
    Lanes,
    commands::{
        classes::locked,
        columns::count_malformed,
        labels::{Labels, WRONG_SOLUTION, WRONG_SOLUTIONS},
    },
    error::{Error, Result},
    grid::clue_count,
    mark::Marks,
    pipeline::Out,
    table::{Batch, Locator, Schema},
};

pub(super) struct Marker<'a> {
    pub loaded: &'a Loaded,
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

impl Marker<'_> {
    pub fn mark(&self, lanes: &mut Lanes, batch: &Batch, out: &mut Out<'_>) -> Result<()> {
        let first = out.in_order(|| {
            let mut next_row = locked(&self.next_row);
            *next_row += batch.len();
            *next_row - batch.len()
        });
        let (grouping, labels) = (self.grouping(&batch.schema)?, self.labels(lanes, batch, out)?);
        count_malformed(batch, out);
        let mut groups = Groups::default();
        for row in batch.rows() {
            let Ok(puzzle) = batch.puzzle(row) else { continue };
            self.check_order(first + row, batch, row)?;
            let Some(label) = labels.get(row) else { continue };
            let total = match &grouping {
                Grouping::None => groups.of(&[]),
                Grouping::Column(column) => groups.of(batch.fields.find(row, column).text().trim_ascii()),
                Grouping::Clues => groups.of(clue_count(puzzle).to_string().as_bytes()),
            };
            for answer in self.loaded.answers_of(first + row) {
                *total += Marks::of(batch.puzzles.shape(), puzzle, label, answer);
            }
        }
        locked(&self.groups).absorb(groups)
    }

    fn check_order(&self, record: usize, batch: &Batch, row: usize) -> Result<()> {
        let Some(record) = self.loaded.records.get(record) else {
            return Err(Error::input(batch.place(row), "the file has grown since it was first read"));
        };
        if record.puzzle.is_none_or(|key| key == key_of(&batch.puzzles[row])) {
            return Ok(());
        }
        let cause = format!("this prediction is for another puzzle than that of {}", batch.place(row));
        Err(Error::input(format_args!("{}:{}", self.loaded.name, record.line), cause))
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
