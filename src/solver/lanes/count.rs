//! Counting and listing solutions.

use std::ops::ControlFlow;

use super::driver::{Driver, Ending, Plan, Report, Root, SLOTS, Solution};
use crate::Grid;

/// The solutions between two questions whether to stop.
const POLL_INTERVAL: u64 = 1 << 12;

/// Counts each puzzle's solutions, up to a limit.
pub(super) struct Count<'a> {
    puzzles: &'a [Grid],
    counts: &'a mut [u64],
    limit: u64,
    started: usize,
    puzzle_in: [usize; SLOTS],
    found: u64,
    cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Count<'a> {
    pub fn new(puzzles: &'a [Grid], limit: u64, counts: &'a mut [u64], cancelled: &'a dyn Fn() -> bool) -> Count<'a> {
        counts.fill(0);
        let puzzles = if limit == 0 { &[] } else { puzzles };
        Count { puzzles, counts, limit, started: 0, puzzle_in: [0; SLOTS], found: 0, cancelled }
    }
}

impl Driver for Count<'_> {
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        let again = last.is_some_and(|report| report.ending == Ending::OutOfGuesses);
        if again {
            // The search was shared, and so could not get itself off a cliff.
            self.counts[self.puzzle_in[slot]] = 0;
        } else {
            self.puzzle_in[slot] = self.started;
            self.started += 1;
        }
        root.set(self.puzzles.get(self.puzzle_in[slot])?);
        Some(Plan { may_share: !again, ..Plan::default() })
    }

    fn found(&mut self, slot: usize, _: Solution<'_>) -> ControlFlow<()> {
        self.found += 1;
        if self.found.is_multiple_of(POLL_INTERVAL) && (self.cancelled)() {
            // Searches that are under way end at their next solution, and no more start.
            (self.limit, self.puzzles) = (0, &[]);
        }
        let count = &mut self.counts[self.puzzle_in[slot]];
        *count = self.limit.min(*count + 1);
        if *count < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Shows each solution of one puzzle to `visit`. One lane does it all, so that the order is the same on any CPU.
pub(super) struct List<'a, F> {
    pub puzzle: Option<&'a Grid>,
    pub visit: F,
}

impl<F: FnMut(&Grid) -> ControlFlow<()>> Driver for List<'_, F> {
    fn next(&mut self, _: usize, _: Option<Report>, root: Root<'_>) -> Option<Plan> {
        root.set(self.puzzle.take()?);
        Some(Plan::default())
    }

    fn found(&mut self, _: usize, solution: Solution<'_>) -> ControlFlow<()> {
        (self.visit)(&solution.to_grid())
    }
}
