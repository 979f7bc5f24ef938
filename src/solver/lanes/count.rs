//! Counting and listing solutions.

use std::ops::{ControlFlow, Range};

use super::driver::{Driver, Ending, Plan, Report, Root, SLOTS, Solution};
use crate::{Puzzles, Shape, solver::puzzles::Givens};

#[derive(Clone, Copy, Default)]
struct Task {
    puzzle: usize,
    solutions: u64,
}

/// Counts each puzzle's solutions, up to a limit.
pub(super) struct Count<'a> {
    puzzles: Puzzles<'a>,
    unstarted: Range<usize>,
    limit: u64,
    max_guesses: Option<u64>,
    /// Takes a puzzle's index and its count, or `None` if it ran out of guesses. With a limit of 0 it is not called.
    record: &'a mut dyn FnMut(usize, Option<u64>),
    tasks: [Task; SLOTS],
}

impl<'a> Count<'a> {
    pub fn new(
        puzzles: Puzzles<'a>,
        limit: u64,
        max_guesses: Option<u64>,
        record: &'a mut dyn FnMut(usize, Option<u64>),
    ) -> Count<'a> {
        let unstarted = 0..if limit == 0 { 0 } else { puzzles.len() };
        Count { puzzles, unstarted, limit, max_guesses, record, tasks: [Task::default(); SLOTS] }
    }
}

impl Driver for Count<'_> {
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        let task = &mut self.tasks[slot];
        // A shared search cannot get itself off a cliff, so it is done again alone.
        let again = last.is_some_and(|report| report.shared && report.ending == Ending::OutOfGuesses);
        if let Some(report) = last.filter(|_| !again) {
            (self.record)(task.puzzle, (report.ending != Ending::OutOfGuesses).then_some(task.solutions));
        }
        *task = Task { puzzle: if again { task.puzzle } else { self.unstarted.next()? }, solutions: 0 };
        root.give(self.puzzles.givens(task.puzzle));
        // Whether a shared search keeps within a limit of guesses would depend on how many lanes were idle.
        let may_share = !again && self.max_guesses.is_none();
        Some(Plan { may_share, max_guesses: self.max_guesses.unwrap_or(u64::MAX), ..Plan::default() })
    }

    fn found(&mut self, slot: usize, _: Solution<'_>) -> ControlFlow<()> {
        let count = &mut self.tasks[slot].solutions;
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
