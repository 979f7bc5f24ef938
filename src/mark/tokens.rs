//! Predictions that are arrays of tokens.

use crate::grid::Shape;

/// What the numbers in an array of predictions mean. Any other number is a wrong cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tokens {
    /// 1 to 9 are the digits
    Digits,
    /// 2 to 10 are the digits, as in HRM
    Hrm,
    /// 0 to 8 are the digits, as the argmax of nine classes gives them
    Classes,
}

impl Tokens {
    /// The three differ in the token for the highest digit. A stray token must not decide, so it has to fill one
    /// cell in a hundred.
    pub(crate) fn detect(shape: Shape, values: &[u8]) -> Tokens {
        let count = |token: usize| values.iter().filter(|&&value| usize::from(value) == token).count();
        let side = shape.side();
        match (count(side + 1), count(side)) {
            (above, _) if above * 100 > values.len() => Tokens::Hrm,
            (_, 0) if count(side - 1) * 100 > values.len() && count(0) > 0 => Tokens::Classes,
            _ => Tokens::Digits,
        }
    }

    /// The token for the digit 1.
    pub(crate) fn first(self) -> u8 {
        match self {
            Tokens::Classes => 0,
            Tokens::Digits => 1,
            Tokens::Hrm => 2,
        }
    }

    /// The digit that a token stands for, or a blank.
    pub(crate) fn digit(self, shape: Shape, token: u8) -> u8 {
        let index = token.wrapping_sub(self.first());
        if usize::from(index) < shape.side() { index + 1 } else { 0 }
    }
}

/// Turns grids that are lists of (row, column, token) into a token for each cell. Rows and columns count from 0. Of
/// several triples for one cell the first counts, and a cell with none gets a token that is no digit.
pub(crate) fn place_triples(shape: Shape, triples: &[u8]) -> Vec<u8> {
    let mut tokens = vec![u8::MAX; triples.len() / 3];
    for (triples, cells) in triples.as_chunks().0.chunks(shape.cells()).zip(tokens.chunks_mut(shape.cells())) {
        for &[row, column, token] in triples.iter().rev() {
            if usize::from(row.max(column)) < shape.side() {
                cells[usize::from(row) * shape.side() + usize::from(column)] = token;
            }
        }
    }
    tokens
}
