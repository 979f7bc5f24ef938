//! How far a puzzle is from the goal.

use std::cmp::Reverse;

use super::Pair;

/// A puzzle, and how far it is from the goal.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub pair: Pair,
    pub shortfall: Shortfall,
}

/// The fields are in order of importance. Effort and depth have no distance here, so that nothing steers by them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shortfall {
    pub clue_gap: usize,
    pub fit: Fit,
    /// 0 unless hard puzzles are sought.
    pub resistance: Reverse<u32>,
    pub rating_gap: u8,
    /// If few clues are sought: how open the puzzle is without each of them. The tighter it is, the more neighbours it has,
    /// and the likelier is one of them to have a clue to spare.
    pub looseness: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Met,
    #[default]
    Unmet,
    /// To resist better would not help.
    TooHard,
}

impl Shortfall {
    pub fn is_met(self) -> bool {
        self.fit == Fit::Met
    }
}
