//! How good some predictions are.

use std::{iter::Sum, ops::AddAssign};

use crate::grid::{Shape, clue_count, keeps_clues};

/// The marks of one prediction, or the sum of those of many.
///
/// Each is a mean, and NaN if there is nothing to count. All but the conflicts are fractions from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    scored: u64,
    pub(super) wrong_labels: u64,
    /// By [`Count`]. They are whole, and so add up exactly in any order, until they are [shared](Marks::shared_by).
    counts: [f64; Count::Conflicts as usize + 1],
}

#[derive(Clone, Copy)]
enum Count {
    Predictions,
    Parsed,
    Valid,
    Exact,
    GivensKept,
    Cells,
    RightCells,
    Blanks,
    RightBlanks,
    /// Right blanks less wrong ones, for each prediction that has more of the first and keeps the givens.
    NetBlanks,
    Conflicts,
}

/// One of the means of some [`Marks`], with its name.
pub type Mark = (&'static str, fn(&Marks) -> f64);

impl Marks {
    /// The marks that a report gives, fairest first.
    pub const SHARES: [Mark; 6] = [
        ("valid", Marks::valid),
        ("parsed", Marks::parsed),
        ("exact", Marks::exact),
        ("givens_kept", Marks::givens_kept),
        ("cell_accuracy", Marks::cell_accuracy),
        ("blank_accuracy", Marks::blank_accuracy),
    ];

    /// `label` solves the puzzle. `prediction` is `None` if it could not be read.
    pub(crate) fn of(shape: Shape, puzzle: &[u8], label: &[u8], prediction: Option<&[u8]>) -> Marks {
        let (cells, mut marks) = (shape.cells() as u16, Marks { scored: 1, ..Marks::default() });
        let mut set = |count: Count, value: u16| marks.counts[count as usize] = value.into();
        let blanks = cells - clue_count(puzzle) as u16;
        set(Count::Predictions, 1);
        set(Count::Cells, cells);
        set(Count::Blanks, blanks);
        let Some(prediction) = prediction else { return marks };

        let (mut right_cells, mut right_blanks, mut wrong_cells) = (0u16, 0u16, 0u16);
        for ((&digit, &wanted), &clue) in prediction.iter().zip(label).zip(puzzle) {
            right_cells += u16::from(digit == wanted);
            right_blanks += u16::from((digit == wanted) & (clue == 0));
            wrong_cells += u16::from((digit != wanted) & (digit != 0));
        }
        let is_exact = right_cells == cells;
        let (is_solved, keeps_clues) = (is_exact || shape.is_solved(prediction), keeps_clues(prediction, puzzle));
        let net_blanks = if is_solved { blanks } else { right_blanks.saturating_sub(wrong_cells) };
        set(Count::Parsed, 1);
        set(Count::Valid, (is_solved && keeps_clues).into());
        set(Count::Exact, is_exact.into());
        set(Count::GivensKept, keeps_clues.into());
        set(Count::RightCells, right_cells);
        set(Count::RightBlanks, right_blanks);
        set(Count::NetBlanks, if keeps_clues { net_blanks } else { 0 });
        set(Count::Conflicts, if is_solved { 0 } else { repeats(shape, prediction) });
        marks
    }

    /// The same marks, with so many predictions weighing as much as one did.
    pub(crate) fn shared_by(self, predictions: u64) -> Marks {
        Marks { counts: self.counts.map(|count| count / predictions as f64), ..self }
    }

    fn ratio(&self, part: Count, whole: Count) -> f64 {
        self.counts[part as usize] / self.counts[whole as usize]
    }

    /// The number of predictions that were marked.
    pub fn scored(&self) -> u64 {
        self.scored
    }

    /// The number of labels that [`score`](super::score) set aside, because they do not solve their puzzles.
    pub fn wrong_labels(&self) -> u64 {
        self.wrong_labels
    }

    pub(crate) fn valid_count(&self) -> u64 {
        self.counts[Count::Valid as usize] as u64
    }

    /// The predictions that solve their puzzles, which is the fair mark where a puzzle has several solutions.
    pub fn valid(&self) -> f64 {
        self.ratio(Count::Valid, Count::Predictions)
    }

    /// The predictions in which an answer was found. The others are wrong in every cell.
    pub fn parsed(&self) -> f64 {
        self.ratio(Count::Parsed, Count::Predictions)
    }

    /// The predictions that equal their labels.
    pub fn exact(&self) -> f64 {
        self.ratio(Count::Exact, Count::Predictions)
    }

    /// The predictions that keep every given.
    pub fn givens_kept(&self) -> f64 {
        self.ratio(Count::GivensKept, Count::Predictions)
    }

    /// The cells that equal the label's, givens included.
    pub fn cell_accuracy(&self) -> f64 {
        self.ratio(Count::RightCells, Count::Cells)
    }

    /// The same for the cells that the puzzles leave blank.
    pub fn blank_accuracy(&self) -> f64 {
        self.ratio(Count::RightBlanks, Count::Blanks)
    }

    /// The same, but each wrong digit cancels a right one, so that guessing does not pay. Any solution has full credit,
    /// and a prediction that changes a given has none.
    pub fn credit(&self) -> f64 {
        self.ratio(Count::NetBlanks, Count::Blanks)
    }

    /// How often a row, column or box of a parsed prediction repeats a digit. One wrong cell in a solution makes 3.
    pub fn conflicts(&self) -> f64 {
        self.ratio(Count::Conflicts, Count::Parsed)
    }
}

/// The digits in each row, column and box, less the distinct ones.
fn repeats(shape: Shape, cells: &[u8]) -> u16 {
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
    3 * clue_count(cells) as u16 - distinct as u16
}

impl AddAssign for Marks {
    fn add_assign(&mut self, more: Marks) {
        self.scored += more.scored;
        self.wrong_labels += more.wrong_labels;
        for (count, more) in self.counts.iter_mut().zip(more.counts) {
            *count += more;
        }
    }
}

impl Sum for Marks {
    fn sum<I: Iterator<Item = Marks>>(all: I) -> Marks {
        let mut total = Marks::default();
        for marks in all {
            total += marks;
        }
        total
    }
}
