//! The value types: grids, cells and the units that they form.

mod any_grid;
mod decorated;
mod detect;
mod finder;
mod geometry;
mod grids;
mod notation;
mod parse_error;
mod pencilmarks;
mod render;
mod rules;
mod shape;
mod size;
mod symbols;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;

pub use any_grid::AnyGrid;
pub(crate) use detect::{Guess, Stated, better_shape};
pub(crate) use finder::Finder;
pub use geometry::Cell;
pub(crate) use geometry::{ALL_DIGITS, UNITS, set_bits};
pub use grids::Grids;
pub(crate) use notation::{Blank, Notation, append_zeros};
pub use parse_error::ParseError;
pub use pencilmarks::Pencilmarks;
pub(crate) use pencilmarks::single;
pub use render::Style;
pub(crate) use rules::{are_related, clue_count, is_label_of, keeps_clues};
pub use shape::Shape;
pub use size::Size;
pub use symbols::Symbols;
pub(crate) use text::{cell_value, is_rule, is_separator};

/// A 9x9 grid, full or not: 81 digits in reading order, with 0 for a blank.
///
/// Its clues may clash. Grids are ordered lexicographically, with a blank before 1.
///
/// ```
/// let grid: sudolane::Grid = format!("12{}", "0".repeat(79)).parse()?;
/// assert_eq!(grid.clue_count(), 2);
/// assert!(grid.to_string().starts_with("12..."));
/// # Ok::<(), sudolane::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub(crate) [u8; 81]);

impl Grid {
    /// The grid with no clues.
    pub const EMPTY: Grid = Grid([0; 81]);

    /// A grid from 81 digits in reading order, with 0 for a blank.
    ///
    /// # Errors
    /// If a value is above 9.
    #[inline]
    pub fn from_digits(digits: [u8; 81]) -> Result<Grid, ParseError> {
        if digits.iter().fold(0, |highest, &digit| digit.max(highest)) <= 9 {
            return Ok(Grid(digits));
        }
        let index = digits.iter().take_while(|&&digit| digit <= 9).count();
        Err(ParseError::Value { shape: Shape::CLASSIC, value: digits[index].into(), position: index + 1 })
    }

    /// The 81 digits in reading order, with 0 for a blank.
    #[inline]
    pub fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The number of cells that hold a digit.
    pub fn clue_count(&self) -> usize {
        clue_count(&self.0)
    }

    /// Whether this grid is full, breaks no rule and keeps every clue of `puzzle`.
    pub fn solves(&self, puzzle: &Grid) -> bool {
        self.keeps_clues_of(puzzle) && self.is_valid_and_full()
    }

    /// The first two clues that share a digit and a row, column or box, if there are any.
    pub fn clash(&self) -> Option<Clash> {
        let cells = Shape::CLASSIC.clash(&self.0)?;
        Some(Clash { digit: self.0[cells[0]], cells: cells.map(|index| Cell(index as u8)) })
    }

    pub(crate) fn keeps_clues_of(&self, puzzle: &Grid) -> bool {
        keeps_clues(&self.0, &puzzle.0)
    }

    pub(crate) fn is_valid_and_full(&self) -> bool {
        let bits = self.0.map(|digit| 1u16 << digit);
        UNITS.iter().all(|unit| unit.iter().fold(0, |seen, &cell| seen | bits[usize::from(cell)]) == ALL_DIGITS << 1)
    }
}

impl Default for Grid {
    fn default() -> Grid {
        Grid::EMPTY
    }
}

/// Two clues that cannot both stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The digit that both hold.
    pub digit: u8,
    /// The two cells, in reading order.
    pub cells: [Cell; 2],
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the digit {} is in both {} and {}", self.digit, self.cells[0], self.cells[1])
    }
}
