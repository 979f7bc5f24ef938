//! What the engine asks of those who give it work.

use std::ops::ControlFlow;

use super::kernel::{Codec, Inference};
use crate::{
    grid::Shape,
    solver::{Puzzles, puzzles::Givens},
};

/// The most searches that run at once.
pub(crate) const SLOTS: usize = super::stacks::MAX_STACKS;

/// A source of searches. Each *slot* runs one at a time, so a driver can chain several for one puzzle.
pub(crate) trait Driver {
    fn inference(&self) -> Inference {
        Inference::Tuned
    }

    /// Whether to guess after every round, without waiting for inference to run dry. That pays where nearly every guess
    /// leads to a solution.
    fn is_hasty(&self) -> bool {
        false
    }

    /// Takes the report of the slot's last search, if it had one, and sets up its next. `None` retires the slot;
    /// from a slot that had no search, it means that no more slots are needed.
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan>;

    /// Asked before a search's first guess. Most need none, so this is the place to take a closer look at the puzzle.
    fn branching(&self, _slot: usize, planned: Branching) -> Branching {
        planned
    }

    /// Takes a solution, and says whether to look for more. A shared search may still bring a few after `Break`.
    fn found(&mut self, slot: usize, solution: Solution<'_>) -> ControlFlow<()>;
}

/// The board from which a search will start.
pub(crate) struct Root<'a> {
    pub(super) codec: &'a dyn Codec,
    pub(super) board: &'a mut [u16],
}

impl<'a> Root<'a> {
    /// Sets the board to a puzzle, and returns its candidates in case some are to be struck.
    #[inline]
    pub fn set(self, digits: &[u8]) -> &'a mut [u16] {
        self.codec.decode(digits, self.board);
        self.board
    }

    /// The same for a puzzle in either form.
    #[inline(always)]
    pub(super) fn give(self, givens: Givens) -> &'a mut [u16] {
        match givens {
            Givens::Digits(digits) => self.set(digits),
            Givens::Candidates(sets) => {
                self.board[..sets.len()].copy_from_slice(sets);
                self.board
            }
        }
    }
}

/// A solved board, which is only turned into a grid if the driver wants it.
pub(crate) struct Solution<'a> {
    pub(super) codec: &'a dyn Codec,
    pub(super) board: &'a [u16],
    /// Whether every smaller solution has come before this one.
    pub(super) is_in_order: bool,
}

impl Solution<'_> {
    #[inline]
    pub fn write_to(&self, digits: &mut [u8]) {
        self.codec.encode(self.board, digits);
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Branching {
    /// The most promising cell.
    #[default]
    Cell,
    /// A digit's configurations where they promise more than a cell. They cost more to choose, and make a hard puzzle's
    /// tree smaller.
    Split,
    /// The first cell with the fewest candidates, for [`Inference::Exhaustive`].
    Plain,
    /// The first open cell, so that solutions come in ascending order.
    ReadingOrder,
    /// Reading order for a few guesses, and then splits.
    ReadingOrderOnTrial,
}

impl Branching {
    /// The likely fastest for a puzzle that inference has not decided, or `if_ambiguous` if it looks that.
    pub(super) fn suiting(puzzles: Puzzles, index: usize, if_ambiguous: Branching) -> Branching {
        match puzzles.givens(index) {
            Givens::Candidates(_) => Branching::Split,
            Givens::Digits(_) if puzzles.shape().side() <= 6 => if_ambiguous,
            Givens::Digits(_) if puzzles.shape() != Shape::CLASSIC => Branching::Cell,
            Givens::Digits(digits) => match digits[..81].iter().map(|&digit| digit.min(1)).sum::<u8>() {
                // Too few clues for one solution, or so many that one would seldom need a guess.
                ..17 | 32.. => if_ambiguous,
                17..32 => Branching::Split,
            },
        }
    }
}

/// How to search.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub branching: Branching,
    pub max_guesses: u64,
    /// The guesses that it may make without finding a solution before it starts to learn. The default is more than the
    /// hardest known puzzles need.
    pub patience: u32,
    /// Whether idle lanes may help. That changes the order of the guesses but not the tree, so the count is the same
    /// if the search is exhausted. A shared search cannot restart, and runs out of guesses instead.
    pub may_share: bool,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan { branching: Branching::Cell, max_guesses: u64::MAX, patience: 1000, may_share: false }
    }
}

impl Plan {
    /// The plan for a first attempt at one of these puzzles.
    ///
    /// Learning gets a grid off a cliff within a few thousand guesses. But pencilmarks can be hard throughout, and then
    /// a search that learns is several times the size, and cannot be shared. So theirs is cut short.
    pub(super) fn first_attempt(self, puzzles: Puzzles) -> Plan {
        let budget = if matches!(puzzles, Puzzles::Pencilmarks(_)) { 5000 } else { u64::MAX };
        Plan { max_guesses: self.max_guesses.min(budget), ..self }
    }

    /// The plan for the attempt after that.
    pub(super) fn second_attempt(self) -> Plan {
        Plan { patience: 1 << 24, ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every solution has been found.
    Exhausted,
    /// The driver wanted no more.
    Satisfied,
    OutOfGuesses,
}

/// How a search went.
#[derive(Clone, Copy)]
pub(crate) struct Report {
    pub ending: Ending,
    pub guesses: u64,
    pub shared: bool,
}
