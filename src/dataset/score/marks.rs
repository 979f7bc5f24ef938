//! How good some predictions are.

use crate::Grid;

/// The marks of some predictions. Each is a fraction from 0 to 1, or NaN if there is nothing to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    scored: u64,
    exact: u64,
    valid: u64,
    givens_kept: u64,
    right_cells: u64,
    blanks: u64,
    right_blanks: u64,
}

impl Marks {
    /// `prediction` is `None` if it could not be read.
    pub(super) fn of(puzzle: &Grid, label: &Grid, prediction: Option<&Grid>) -> Marks {
        let wrong = Marks { scored: 1, blanks: 81 - puzzle.clue_count() as u64, ..Marks::default() };
        let Some(prediction) = prediction else { return wrong };
        let (mut right_cells, mut right_blanks) = (0u8, 0u8);
        for ((digit, wanted), &clue) in prediction.digits().iter().zip(label.digits()).zip(puzzle.digits()) {
            right_cells += u8::from(digit == wanted);
            right_blanks += u8::from((digit == wanted) & (clue == 0));
        }
        Marks {
            exact: (right_cells == 81).into(),
            valid: prediction.solves(puzzle).into(),
            givens_kept: prediction.keeps_clues_of(puzzle).into(),
            right_cells: right_cells.into(),
            right_blanks: right_blanks.into(),
            ..wrong
        }
    }

    pub(super) fn add(&mut self, more: Marks) {
        self.scored += more.scored;
        self.exact += more.exact;
        self.valid += more.valid;
        self.givens_kept += more.givens_kept;
        self.right_cells += more.right_cells;
        self.blanks += more.blanks;
        self.right_blanks += more.right_blanks;
    }

    /// The number of predictions that were marked.
    pub fn scored(&self) -> u64 {
        self.scored
    }

    /// The predictions that equal their labels.
    pub fn exact(&self) -> f64 {
        self.exact as f64 / self.scored as f64
    }

    /// The predictions that solve their puzzles, which is the fair mark where a puzzle has several solutions.
    pub fn valid(&self) -> f64 {
        self.valid as f64 / self.scored as f64
    }

    /// The predictions that keep every given.
    pub fn givens_kept(&self) -> f64 {
        self.givens_kept as f64 / self.scored as f64
    }

    /// The cells that equal the label's, givens included.
    pub fn cell_accuracy(&self) -> f64 {
        self.right_cells as f64 / (81 * self.scored) as f64
    }

    /// The same for the cells that the puzzles leave blank.
    pub fn blank_accuracy(&self) -> f64 {
        self.right_blanks as f64 / self.blanks as f64
    }

    pub(super) fn fractions(&self) -> [(&'static str, f64); 5] {
        [
            ("exact", self.exact()),
            ("valid", self.valid()),
            ("givens_kept", self.givens_kept()),
            ("cell_accuracy", self.cell_accuracy()),
            ("blank_accuracy", self.blank_accuracy()),
        ]
    }
}
