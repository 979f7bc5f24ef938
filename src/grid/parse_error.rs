//! The reasons why some text is not a grid.

use super::{Shape, Symbols};

/// Why some text, or some array of digits, is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// There are no cells at all.
    #[error("the puzzle is empty")]
    Empty,
    /// There are too few or too many cells.
    #[error("{0} cells, not 81")]
    Length(usize),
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
    #[error("cell {position} holds {value}, not a digit from 0 to 9")]
    Value {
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
    /// There are 81 cells, but they are written in rows that are not all of nine.
    #[error("row {row} has {cells} cells, not 9")]
    Row {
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
    /// Like [`Length`](ParseError::Length), at any other size.
    #[error("{cells} cells, not the {} of a {shape} grid", shape.cells())]
    LengthFor {
        /// The shape that was expected.
        shape: Shape,
        /// The number of cells.
        cells: usize,
    },
    /// Like [`Value`](ParseError::Value), at any other size.
    #[error("cell {position} holds {value}, which is no digit of a {shape} grid")]
    ValueFor {
        /// The shape that was expected.
        shape: Shape,
        /// The number.
        value: i64,
        /// Its cell in reading order, from 1.
        position: usize,
    },
    /// Like [`Row`](ParseError::Row), at any other size.
    #[error("row {row} has {cells} cells, not {}", shape.side())]
    RowFor {
        /// The shape that was expected.
        shape: Shape,
        /// The row, from 1.
        row: usize,
        /// Its number of cells.
        cells: usize,
    },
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

impl ParseError {
    /// The same fault, in a text that should have had this shape.
    pub(super) fn expecting(self, shape: Shape) -> ParseError {
        match self {
            _ if shape == Shape::CLASSIC => self,
            ParseError::Length(cells) | ParseError::StrippedZeros(cells) => ParseError::LengthFor { shape, cells },
            ParseError::OtherSize(side) => ParseError::LengthFor { shape, cells: side * side },
            ParseError::Value { value, position } => ParseError::ValueFor { shape, value, position },
            ParseError::Row { row, cells } => ParseError::RowFor { shape, row, cells },
            _ => self,
        }
    }
}
