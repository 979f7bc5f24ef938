//! How good some predictions are.

use std::{iter::Sum, ops::AddAssign};

use crate::{
    Shape,
    grid::{clue_count, keeps_clues},
};

/// The marks of one prediction, or the sum of those of many.
///
/// Each is a mean, and NaN if there is nothing to count. All but the conflicts are fractions from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    scored: u64,
    parsed: u64,
    exact: u64,
    valid: u64,
    givens_kept: u64,
    cells: u64,
    right_cells: u64,
    blanks: u64,
    right_blanks: u64,
    conflicts: u64,
}

impl Marks {
    /// `prediction` is `None` if it could not be read.
    pub(crate) fn of(shape: Shape, puzzle: &[u8], label: &[u8], prediction: Option<&[u8]>) -> Marks {
        let (cells, clues) = (shape.cells() as u64, clue_count(puzzle) as u64);
        let wrong = Marks { scored: 1, cells, blanks: cells - clues, ..Marks::default() };
        let Some(prediction) = prediction else { return wrong };
        let (mut right_cells, mut right_blanks) = (0u16, 0u16);
        for ((digit, wanted), &clue) in prediction.iter().zip(label).zip(puzzle) {
            right_cells += u16::from(digit == wanted);
            right_blanks += u16::from((digit == wanted) & (clue == 0));
        }
        let (is_solved, keeps_clues) = (shape.is_solved(prediction), keeps_clues(prediction, puzzle));
        Marks {
            parsed: 1,
            exact: (u64::from(right_cells) == cells).into(),
            valid: (is_solved && keeps_clues).into(),
            givens_kept: keeps_clues.into(),
            right_cells: right_cells.into(),
            right_blanks: right_blanks.into(),
            conflicts: if is_solved { 0 } else { repeats(shape, prediction) },
            ..wrong
        }
    }

    /// The number of predictions that were marked.
    pub fn scored(&self) -> u64 {
        self.scored
    }

    pub(crate) fn valid_count(&self) -> u64 {
        self.valid
    }

    /// The predictions in which a grid was found. The others are wrong in every cell.
    pub fn parsed(&self) -> f64 {
        self.parsed as f64 / self.scored as f64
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
        self.right_cells as f64 / self.cells as f64
    }

    /// The same for the cells that the puzzles leave blank.
    pub fn blank_accuracy(&self) -> f64 {
        self.right_blanks as f64 / self.blanks as f64
    }

    /// How often a row, column or box of a parsed prediction repeats a digit. One wrong cell in a solution makes 3.
    pub fn conflicts(&self) -> f64 {
        self.conflicts as f64 / self.parsed as f64
    }
}

/// The digits in each row, column and box, less the distinct ones.
fn repeats(shape: Shape, cells: &[u8]) -> u64 {
    let mut seen = [[0u32; Shape::MAX_SIDE]; 3];
    for (row, digits) in cells.chunks(shape.side()).enumerate() {
        for (stack, segment) in digits.chunks(shape.box_columns()).enumerate() {
            let first_column = stack * shape.box_columns();
            let in_box = shape.box_of(row, first_column);
            for (&digit, column) in segment.iter().zip(first_column..) {
                seen[0][row] |= 1 << digit;
                seen[1][column] |= 1 << digit;
                seen[2][in_box] |= 1 << digit;
            }
        }
    }
    let distinct: u32 = seen.as_flattened().iter().map(|digits| (digits >> 1).count_ones()).sum();
    3 * clue_count(cells) as u64 - u64::from(distinct)
}

impl AddAssign for Marks {
    fn add_assign(&mut self, more: Marks) {
        self.scored += more.scored;
        self.parsed += more.parsed;
        self.exact += more.exact;
        self.valid += more.valid;
        self.givens_kept += more.givens_kept;
        self.cells += more.cells;
        self.right_cells += more.right_cells;
        self.blanks += more.blanks;
        self.right_blanks += more.right_blanks;
        self.conflicts += more.conflicts;
    }
}

impl Sum for Marks {
    fn sum<I: Iterator<Item = Marks>>(marks: I) -> Marks {
        let mut total = Marks::default();
        marks.for_each(|marks| total += marks);
        total
    }
}
