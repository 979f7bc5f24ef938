//! What the engine asks of those who give it work.

use std::ops::ControlFlow;

use super::kernel::{Codec, Inference};
use crate::solver::puzzles::Givens;

/// The most searches that run at once.
pub(crate) const SLOTS: usize = super::stacks::MAX_STACKS;

/// A source of searches. Each *slot* runs one at a time, so a driver can chain several for one puzzle.
pub(crate) trait Driver {
    const INFERENCE: Inference = Inference::Tuned;

    /// Takes the report of the slot's last search, if it had one, and sets up its next. `None` retires the slot;
    /// from a slot that had no search, it means that no more slots are needed.
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan>;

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
}

impl Solution<'_> {
    #[inline]
    pub fn write_to(&self, digits: &mut [u8]) {
        self.codec.encode(self.board, digits);
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Branching {
    /// Whatever ends the search soonest.
    #[default]
    Best,
    /// The first cell with the fewest candidates, for [`Inference::Exhaustive`].
    Plain,
    /// The first open cell, so that solutions come in ascending order.
    ReadingOrder,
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
        Plan { branching: Branching::Best, max_guesses: u64::MAX, patience: 1000, may_share: false }
    }
}

impl Plan {
    /// The count of guesses at which to stop and think. Only [`Branching::Best`] is free to change its course.
    #[inline]
    pub(super) fn deadline_after(&self, guesses: u64, budget: u64) -> u64 {
        let budget = if self.branching == Branching::Best { budget } else { u64::MAX };
        guesses.saturating_add(budget).min(self.max_guesses)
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
