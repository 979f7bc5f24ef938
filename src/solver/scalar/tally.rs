//! The solutions and guesses of a scalar search.

use std::ops::ControlFlow;

use crate::solver::{Limits, Status};

/// The guesses between two questions whether to stop.
const POLL_INTERVAL: u64 = 1 << 10;

/// `Break` from any method means that the search must stop.
pub(in crate::solver) struct Tally<'a> {
    limits: Limits,
    pub solutions: u64,
    smallest: &'a mut [u8],
    pub guesses: u64,
    pub gave_up: bool,
    was_cancelled: bool,
    cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Tally<'a> {
    pub fn new(limits: Limits, smallest: &'a mut [u8], cancelled: &'a dyn Fn() -> bool) -> Tally<'a> {
        Tally { limits, solutions: 0, smallest, guesses: 0, gave_up: false, was_cancelled: false, cancelled }
    }

    pub fn record(&mut self, solution: &[u8]) -> ControlFlow<()> {
        if self.solutions == 0 || *solution < *self.smallest {
            self.smallest.copy_from_slice(solution);
        }
        self.solutions += 1;
        if self.solutions < self.limits.solutions_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Takes the lowest digit out of `candidates`. Unless it was the last, that is a guess.
    pub fn take_lowest(&mut self, candidates: &mut u16) -> ControlFlow<(), u16> {
        let bit = *candidates & candidates.wrapping_neg();
        *candidates ^= bit;
        if *candidates != 0 {
            let is_time_to_ask = (self.guesses + 1).is_multiple_of(POLL_INTERVAL);
            if self.guesses == self.limits.guess_limit() || is_time_to_ask && self.is_cancelled() {
                self.gave_up = true;
                return ControlFlow::Break(());
            }
            self.guesses += 1;
        }
        ControlFlow::Continue(bit)
    }

    pub fn is_cancelled(&mut self) -> bool {
        self.was_cancelled = self.was_cancelled || (self.cancelled)();
        self.was_cancelled
    }

    pub fn status(&self) -> Status {
        if self.gave_up { Status::Undecided } else { self.limits.status(self.solutions) }
    }
}
