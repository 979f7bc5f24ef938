//! Predictions that are arrays of tokens.

use crate::Grid;

/// What the numbers in an array of predictions mean. Any other number is a wrong cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    /// The three differ in the token for 9. A stray token must not decide, so it has to fill one cell in a hundred.
    fn detect(values: &[u8]) -> Tokens {
        let count = |token: u8| values.iter().filter(|&&value| value == token).count();
        match (count(10), count(9)) {
            (tens, _) if tens * 100 > values.len() => Tokens::Hrm,
            (_, 0) if count(8) * 100 > values.len() && count(0) > 0 => Tokens::Classes,
            _ => Tokens::Digits,
        }
    }

    /// The token for the digit 1.
    fn first(self) -> u8 {
        match self {
            Tokens::Classes => 0,
            Tokens::Digits => 1,
            Tokens::Hrm => 2,
        }
    }
}

/// The grids, and how they were read.
pub(super) fn decode(values: Vec<[u8; 81]>, tokens: Option<Tokens>) -> (Vec<Option<Grid>>, String) {
    let first = tokens.unwrap_or_else(|| Tokens::detect(values.as_flattened())).first();
    let digit = |token: u8| if token.wrapping_sub(first) < 9 { token - first + 1 } else { 0 };
    let grids = values.into_iter().map(|tokens| Some(Grid(tokens.map(digit)))).collect();
    (grids, format!("tokens {first} to {}", first + 8))
}
