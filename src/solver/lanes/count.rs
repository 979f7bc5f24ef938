//! Counting and listing solutions.

use std::ops::{ControlFlow, Range};

use super::{
    Lanes,
    driver::{Branching, Driver, Ending, Plan, Report, Root, SLOTS, Solution},
};
use crate::{
    error::Result,
    grid::Shape,
    solver::{Puzzles, puzzles::Givens},
};

/// A 9x9 puzzle that turns out to have this many solutions is counted again by the [frontier](super::frontier), if the
/// limit is high enough to repay that.
const MANY_SOLUTIONS: u64 = 256;
const HIGH_LIMIT: u64 = 32 * MANY_SOLUTIONS;

impl Lanes {
    pub(super) fn count(
        &mut self,
        puzzles: Puzzles,
        limit: u64,
        max_guesses: Option<u64>,
        counts: &mut [Option<u64>],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<()> {
        counts.fill(Some(0));
        let (shape, all) = (puzzles.shape(), 0..if limit == 0 { 0 } else { puzzles.len() });
        if shape != Shape::CLASSIC || limit < HIGH_LIMIT || max_guesses.is_some() {
            return self.run(shape, &mut Count::new(puzzles, all, limit, max_guesses, counts), cancelled);
        }
        self.run(shape, &mut Count::new(puzzles, all.clone(), MANY_SOLUTIONS, None, counts), cancelled)?;
        for index in all {
            if counts[index] == Some(MANY_SOLUTIONS) {
                match self.frontier.count(&mut *self.classic.kernel, puzzles.givens(index), limit, cancelled)? {
                    Some(count) => counts[index] = Some(count),
                    None => {
                        self.run(shape, &mut Count::new(puzzles, index..index + 1, limit, None, counts), cancelled)?
                    }
                }
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
struct Subtotal {
    puzzle: usize,
    solutions: u64,
    /// The guesses of a [first attempt](Plan::first_attempt) that was cut short.
    wasted: u64,
}

/// Counts each puzzle's solutions one by one, up to a limit.
struct Count<'a> {
    puzzles: Puzzles<'a>,
    unstarted: Range<usize>,
    limit: u64,
    max_guesses: Option<u64>,
    counts: &'a mut [Option<u64>],
    subtotals: [Subtotal; SLOTS],
}

impl<'a> Count<'a> {
    fn new(
        puzzles: Puzzles<'a>,
        unstarted: Range<usize>,
        limit: u64,
        max_guesses: Option<u64>,
        counts: &'a mut [Option<u64>],
    ) -> Self {
        Count { puzzles, unstarted, limit, max_guesses, counts, subtotals: [Subtotal::default(); SLOTS] }
    }
}

impl Driver for Count<'_> {
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        let (subtotal, max_guesses) = (&mut self.subtotals[slot], self.max_guesses.unwrap_or(u64::MAX));
        // Whether a shared search keeps within a limit of guesses would depend on how many lanes were idle.
        let mut may_share = self.max_guesses.is_none();
        match last.filter(|report| report.ending == Ending::OutOfGuesses) {
            // A shared search cannot get itself off a cliff, so it is done again alone.
            Some(report) if report.shared => may_share = false,
            Some(report) if subtotal.wasted + report.guesses < max_guesses => subtotal.wasted = report.guesses,
            gave_up => {
                if last.is_some() {
                    self.counts[subtotal.puzzle] = gave_up.is_none().then_some(subtotal.solutions);
                }
                *subtotal = Subtotal { puzzle: self.unstarted.next()?, ..Subtotal::default() };
            }
        }
        subtotal.solutions = 0;
        root.give(self.puzzles.givens(subtotal.puzzle));
        let plan = Plan { may_share, max_guesses: max_guesses - subtotal.wasted, ..Plan::default() };
        Some(if subtotal.wasted == 0 { plan.first_attempt(self.puzzles) } else { plan.second_attempt() })
    }

    fn branching(&self, slot: usize, _: Branching) -> Branching {
        Branching::suiting(self.puzzles, self.subtotals[slot].puzzle, Branching::Cell)
    }

    fn found(&mut self, slot: usize, _: Solution<'_>) -> ControlFlow<()> {
        let count = &mut self.subtotals[slot].solutions;
        *count = self.limit.min(count.saturating_add(1));
        if *count < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Shows each solution of one puzzle to `visit`. One lane does it all, so that the order is the same on any CPU.
pub(super) struct List<'a> {
    pub shape: Shape,
    pub puzzle: Option<Givens<'a>>,
    pub visit: &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>,
}

impl Driver for List<'_> {
    fn next(&mut self, _: usize, _: Option<Report>, root: Root<'_>) -> Option<Plan> {
        root.give(self.puzzle.take()?);
        Some(Plan::default())
    }

    fn found(&mut self, _: usize, solution: Solution<'_>) -> ControlFlow<()> {
        let digits = &mut [0; Shape::MAX_CELLS][..self.shape.cells()];
        solution.write_to(digits);
        (self.visit)(digits)
    }
}
