//! The solutions that a file gives for its puzzles.

use super::columns::detail;
use crate::{
    error::Result,
    grid::{Grids, ParseError},
    pipeline::{Counter, Out},
    solver::{Lanes, Limits, Outcomes, Status},
    solving::{Solve, solve_all},
    table::Batch,
};

/// The count of labels that do not solve their puzzles, and the word for one.
pub(super) const WRONG_SOLUTIONS: Counter = Counter("wrong_solutions");
pub(super) const WRONG_SOLUTION: &str = "wrong_solution";

/// Likewise for puzzles that are their own solutions.
pub(super) const FULL_GRIDS: Counter = Counter("full_grids");
pub(super) const FULL_GRID: &str = "full_grid";
pub(super) const NOTHING_TO_SOLVE: &str = "it has no blank";

/// The labels of a batch.
pub(super) struct Labels<'a> {
    batch: &'a Batch,
    grids: Grids,
    read: Vec<Result<(), ParseError>>,
}

impl<'a> Labels<'a> {
    pub fn of(batch: &'a Batch) -> Labels<'a> {
        let mut grids = Grids { shape: batch.puzzles.shape(), cells: vec![0; batch.puzzles.cells().len()] };
        let rows = grids.cells.chunks_exact_mut(grids.shape.cells()).enumerate();
        let read = rows.map(|(row, cells)| batch.read_label(row, cells)).collect();
        Labels { batch, grids, read }
    }

    /// A row's label, if it has one that can be read.
    pub fn get(&self, row: usize) -> Option<&[u8]> {
        self.read[row].is_ok().then(|| &self.grids[row])
    }

    /// A row's label, if it solves the puzzle.
    pub fn right(&self, row: usize) -> Option<&[u8]> {
        self.get(row).filter(|label| self.grids.shape.solves(label, &self.batch.puzzles[row]))
    }

    /// Whether the file has no labels, or this row's is empty or a placeholder.
    pub fn is_missing(&self, row: usize) -> bool {
        matches!(self.read[row], Err(ParseError::Empty))
    }

    /// Makes a row's label a missing one.
    pub fn forget(&mut self, row: usize) {
        self.read[row] = Err(ParseError::Empty);
    }

    /// Why a label that is there cannot be read.
    pub fn why_unreadable(&self, row: usize) -> Option<String> {
        let error = self.read[row].as_ref().err().filter(|_| !self.is_missing(row))?;
        Some(format!("the label cannot be read: {error}"))
    }

    /// Why a label is wrong, if it is. Any solution is right, and `known` is one that needs no checking.
    pub fn fault(&self, row: usize, known: Option<&[u8]>) -> Option<String> {
        let Some(label) = self.get(row) else { return self.why_unreadable(row) };
        let (puzzle, notation) = (&self.batch.puzzles[row], self.batch.schema.notation);
        if Some(label) == known || notation.shape.solves(label, puzzle) {
            return None;
        }
        let is_wrong = |&cell: &usize| label[cell] == 0 || puzzle[cell] != 0 && label[cell] != puzzle[cell];
        let Some(cell) = (0..label.len()).find(is_wrong) else {
            return notation.describe_clash(label).map(|clash| format!("in the label, {clash}"));
        };
        let (name, symbol) = (notation.shape.cell_name(cell), |digit| char::from(notation.symbols.symbol(digit)));
        Some(match label[cell] {
            0 => format!("the label leaves {name} blank"),
            digit => {
                format!("the label has {} in {name}, where the puzzle has {}", symbol(digit), symbol(puzzle[cell]))
            }
        })
    }

    /// The solution that each row stands for: its label if that is right, or else its only one.
    pub fn solutions_of(batch: &'a Batch, out: &Out<'_>) -> Result<Labels<'a>> {
        let mut labels = Labels::of(batch);
        let rows: Vec<_> = batch.rows().filter(|&row| labels.right(row).is_none()).collect();
        let outcomes = solve_all(&batch.puzzles_of(&rows), &Solve::default(), out.workers())?;
        for (index, row) in rows.into_iter().enumerate() {
            labels.set(row, outcomes.solution(index).filter(|_| outcomes.statuses()[index] == Status::Unique));
        }
        Ok(labels)
    }

    /// The same where every row has been solved.
    pub fn settled_by(mut self, outcomes: &Outcomes) -> Labels<'a> {
        for (row, &status) in outcomes.statuses().iter().enumerate() {
            if status == Status::Unique {
                self.set(row, outcomes.solution(row));
            } else if self.right(row).is_none() {
                self.forget(row);
            }
        }
        self
    }

    fn set(&mut self, row: usize, label: Option<&[u8]>) {
        let copy = |label: &[u8]| self.grids.cells[row * label.len()..][..label.len()].copy_from_slice(label);
        self.read[row] = label.map(copy).ok_or(ParseError::Empty);
    }

    /// Gives each of these rows that lacks a label its solution, if it has one, and counts its status.
    pub fn solve_missing(
        &mut self,
        rows: impl Iterator<Item = usize>,
        lanes: &mut Lanes,
        out: &mut Out<'_>,
    ) -> Result<()> {
        let (batch, mut outcomes) = (self.batch, Outcomes::default());
        let rows: Vec<_> = rows.filter(|&row| self.is_missing(row) && batch.puzzle(row).is_ok()).collect();
        lanes.solve_all(&batch.puzzles_of(&rows), Limits::default(), &mut outcomes, || out.has_stopped())?;
        for (index, (&row, &status)) in rows.iter().zip(outcomes.statuses()).enumerate() {
            out.count(status, 1);
            if status != Status::Unique {
                out.notice(batch.place(row), status.name(), || detail(batch, row, status).into_owned());
            }
            self.set(row, outcomes.solution(index));
        }
        Ok(())
    }
}
