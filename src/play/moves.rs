//! A move, and how it went.

use std::fmt;

use crate::rate::Technique;

/// How a move went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It leaves a solution: any, if the puzzle has several.
    Right,
    /// It breaks no rule, but leaves no solution.
    Wrong,
    /// It repeats a digit in a row, column or box.
    Clash,
    /// Its cell has a digit.
    Filled,
    /// It is not found in the text, or is off the board.
    Unreadable,
}

impl Verdict {
    /// Every verdict there is.
    pub const ALL: &[Verdict] = &[Verdict::Right, Verdict::Wrong, Verdict::Clash, Verdict::Filled, Verdict::Unreadable];

    /// The word that stands for this verdict.
    pub fn name(self) -> &'static str {
        ["right", "wrong", "clash", "filled", "unreadable"][self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A move with its verdict. Its row, column and digit count from 1, and are 0 if it is unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the first three fields are described together")]
pub struct Move {
    pub row: u8,
    pub column: u8,
    pub digit: u8,
    /// How it went.
    pub verdict: Verdict,
    /// The naked single, or else the hidden single, that forces a right move on the board before it.
    pub technique: Option<Technique>,
    /// Whether it took this digit back, with all that came after it. Such a move is right.
    pub is_backtrack: bool,
}

impl Move {
    pub(super) const UNREADABLE: Move =
        Move { row: 0, column: 0, digit: 0, verdict: Verdict::Unreadable, technique: None, is_backtrack: false };
}
