//! The reasons why some text is not a grid.

use super::{Shape, Symbols};
use crate::text::plural;

/// Why some text, or some array of digits, is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// There are no cells at all.
    #[error("the puzzle is empty")]
    Empty,
    /// There are too few or too many cells.
    #[error("{}, not {}", plural(*cells as u64, "cell"), cells_of(*shape))]
    Length {
        /// The shape that was expected.
        shape: Shape,
        /// The number of cells.
        cells: usize,
    },
    /// Digits alone, too few of them, and the first is not 0.
    #[error(
        "{0} cells, not 81. If this was once stored as a number, its leading zeros were stripped; export it as text"
    )]
    StrippedZeros(usize),
    /// A number such as `4.30021E+78`.
    #[error("{0:?} is a number, not 81 cells. A spreadsheet has rounded this column; export it as text")]
    Rounded(String),
    /// A character that is not a digit, a blank or a separator.
    #[error("{character:?} at position {position} is not a digit or a blank")]
    Character {
        /// The character.
        character: char,
        /// Its position in the text, from 1.
        position: usize,
    },
    /// A number that is not a digit.
    #[error("cell {position} holds {value}, which is no digit of a {shape} grid")]
    Value {
        /// The shape that was expected.
        shape: Shape,
        /// The number.
        value: i64,
        /// Its cell in reading order, from 1.
        position: usize,
    },
    /// A number in a list that is not whole.
    #[error("cell {position} holds {text}, which is not a whole number")]
    Fraction {
        /// The number, as it is written.
        text: String,
        /// Its cell in reading order, from 1.
        position: usize,
    },
    /// There are enough cells, but they are written in rows of uneven length.
    #[error("row {row} has {cells} cells, not {}", shape.side())]
    Row {
        /// The shape that was expected.
        shape: Shape,
        /// The row, from 1.
        row: usize,
        /// Its number of cells.
        cells: usize,
    },
    /// As many cells as a puzzle with this other side has.
    #[error("{cells} cells, as in a {0}x{0} puzzle{rest}", cells = .0 * .0, rest = beside_other_size(*.0))]
    OtherSize(usize),
    /// Nine candidates for each cell.
    #[error("729 characters, as in a pencilmark puzzle, where clues were expected")]
    Pencilmarks,
    /// The text fits two sets of symbols, which give it different meanings.
    #[error("the symbols may be {0} or {1}")]
    Ambiguous(Symbols, Symbols),
    /// A cell of a pencilmark puzzle that is not a set of digits.
    #[error("{text:?} is not a set of candidates, in cell {position}")]
    Candidates {
        /// The start of the cell's text.
        text: String,
        /// The cell in reading order, from 1.
        position: usize,
    },
    /// Neither 729 characters nor 81 lists of candidates.
    #[error("{0} characters, not the 729 of a pencilmark puzzle")]
    PencilmarkLength(usize),
}

fn beside_other_size(side: usize) -> &'static str {
    if side > Shape::MAX_SIDE { "; the largest supported is 16x16" } else { ", where 9x9 was expected" }
}

fn cells_of(shape: Shape) -> String {
    if shape == Shape::CLASSIC { "81".to_owned() } else { format!("the {} of a {shape} grid", shape.cells()) }
}
