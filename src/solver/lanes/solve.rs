//! The searches that decide a puzzle's status and find its smallest solution.

use std::{
    ops::{ControlFlow, Range},
    slice,
};

use super::driver::{Branching, Driver, Ending, Plan, Report, Root, SLOTS, Solution};
use crate::{
    grid::Shape,
    solver::{Limits, Puzzles, Status, outcomes::Answers, puzzles::Givens},
};

/// Reading order cannot learn its way out of a cliff, so it gets only so many guesses. Above 9x9 it soon has the help
/// of [matchings](super::matching), and gets more.
fn reading_order_budget(shape: Shape) -> u64 {
    if shape.side() > 9 { 2400 } else { 300 }
}

/// A puzzle that has run through that budget is known to have cliffs, and may need dozens of searches.
const PATIENCE_ON_A_CLIFF: u32 = 50;

#[derive(Clone, Copy)]
enum Stage {
    /// Looking for a solution, and then for a second.
    Decide,
    /// The same, after a [first attempt](Plan::first_attempt) that was cut short.
    Persist,
    /// There are several. The first in reading order is the smallest.
    Smallest,
    /// Reading order took too long. The best solution so far is known to be right before `cell`; is there one with
    /// a smaller digit in it?
    Improve { cell: u8 },
}

#[derive(Clone, Copy)]
struct Inquiry {
    puzzle: usize,
    stage: Stage,
    solutions: u32,
    has_smallest: bool,
    /// In the searches that have ended.
    guesses: u64,
}

pub(super) struct Solve<'a, A: ?Sized> {
    puzzles: Puzzles<'a>,
    answers: &'a mut A,
    limits: Limits,
    /// The plan for [`Stage::Decide`].
    decision: Plan,
    /// The puzzles to solve: these, and then the range.
    listed: slice::Iter<'a, usize>,
    range: Range<usize>,
    inquiries: [Inquiry; SLOTS],
}

impl<'a, A: Answers + ?Sized> Solve<'a, A> {
    pub fn new(
        puzzles: Puzzles<'a>,
        listed: &'a [usize],
        range: Range<usize>,
        limits: Limits,
        answers: &'a mut A,
    ) -> Solve<'a, A> {
        let inquiries =
            [Inquiry { puzzle: 0, stage: Stage::Decide, solutions: 0, has_smallest: false, guesses: 0 }; SLOTS];
        let decision = Plan { max_guesses: limits.guess_limit(), ..Plan::default() }.first_attempt(puzzles);
        Solve { puzzles, answers, limits, decision, listed: listed.iter(), range, inquiries }
    }

    /// Starts on the next puzzle.
    #[inline(always)]
    fn begin(&mut self, slot: usize, root: Root<'_>) -> Option<Plan> {
        let puzzle = self.listed.next().copied().or_else(|| self.range.next())?;
        // Answers come out of order. A first write in order lets the CPU fetch their places ahead.
        let place = self.answers.solution_mut(puzzle);
        (place[0], place[place.len() - 1]) = (0, 0);
        root.give(self.puzzles.givens(puzzle));
        self.inquiries[slot] = Inquiry { puzzle, stage: Stage::Decide, solutions: 0, has_smallest: false, guesses: 0 };
        Some(Plan { may_share: !self.limits.first, ..self.decision })
    }

    /// The inquiry's next stage and whether it may be shared, or `None` once its answer is written.
    #[inline(always)]
    fn advance(&mut self, slot: usize, report: Report) -> Option<(Stage, bool)> {
        let inquiry = &self.inquiries[slot];
        if report.guesses == 0 && report.ending == Ending::Exhausted && matches!(inquiry.stage, Stage::Decide) {
            // Inference alone has decided, as it does for every puzzle of an easy file.
            self.answers.conclude(inquiry.puzzle, self.limits.status(inquiry.solutions.into()), 0);
            return None;
        }
        if report.shared && report.ending != Ending::Exhausted {
            // Its count of guesses would depend on how many lanes were idle, so it is done again alone.
            return Some((self.inquiries[slot].stage, false));
        }
        self.inquiries[slot].guesses += report.guesses;
        let Inquiry { puzzle, stage, solutions, has_smallest, guesses } = self.inquiries[slot];
        let (next, status) = match (stage, report.ending) {
            (_, Ending::OutOfGuesses) if guesses == self.limits.guess_limit() => (None, Status::Undecided),
            (Stage::Decide, Ending::OutOfGuesses) => (Some(Stage::Persist), Status::Undecided),
            (Stage::Decide | Stage::Persist, _) if solutions > 1 && !has_smallest => {
                (Some(Stage::Smallest), Status::Multiple)
            }
            (Stage::Decide | Stage::Persist, _) => (None, self.limits.status(solutions.into())),
            (Stage::Smallest, Ending::OutOfGuesses) => (self.improve(puzzle, 0), Status::Multiple),
            (Stage::Smallest, _) => (None, Status::Multiple),
            (Stage::Improve { cell }, Ending::Satisfied) => (self.improve(puzzle, cell.into()), Status::Multiple),
            (Stage::Improve { cell }, _) => (self.improve(puzzle, usize::from(cell) + 1), Status::Multiple),
        };
        self.answers.conclude(puzzle, status, guesses);
        next.map(|stage| (stage, matches!(stage, Stage::Persist) && !self.limits.first))
    }

    /// The stage for the first cell from `from` on that could hold a smaller digit than it does in the best solution.
    #[cold]
    fn improve(&mut self, puzzle: usize, from: usize) -> Option<Stage> {
        let (givens, best) = (self.puzzles.givens(puzzle), self.answers.solution_mut(puzzle));
        let could_be_smaller = |&cell: &usize| match givens {
            Givens::Digits(clues) => clues[cell] == 0 && best[cell] > 1,
            Givens::Candidates(sets) => sets[cell] & digits_below(best[cell]) != 0,
        };
        (from..best.len()).find(could_be_smaller).map(|cell| Stage::Improve { cell: cell as u8 })
    }

    /// Sets up another search on the slot's puzzle.
    #[cold]
    fn resume(&mut self, slot: usize, stage: Stage, root: Root<'_>) -> Plan {
        let inquiry = &mut self.inquiries[slot];
        (inquiry.stage, inquiry.solutions, inquiry.has_smallest) = (stage, 0, false);
        let candidates = root.give(self.puzzles.givens(inquiry.puzzle));
        let plan = Plan { max_guesses: self.limits.guess_limit() - inquiry.guesses, ..Plan::default() };
        match stage {
            Stage::Decide => self.decision,
            Stage::Persist => plan.second_attempt(),
            Stage::Smallest => Plan {
                branching: Branching::ReadingOrder,
                max_guesses: plan.max_guesses.min(reading_order_budget(self.puzzles.shape())),
                ..plan
            },
            Stage::Improve { cell } => {
                let (cell, best) = (usize::from(cell), self.answers.solution_mut(inquiry.puzzle));
                for (set, &digit) in candidates.iter_mut().zip(&best[..cell]) {
                    *set = 1 << (digit - 1);
                }
                candidates[cell] &= digits_below(best[cell]);
                Plan { patience: PATIENCE_ON_A_CLIFF, ..plan }
            }
        }
    }
}

fn digits_below(digit: u8) -> u16 {
    (1 << (digit - 1)) - 1
}

impl<A: Answers + ?Sized> Driver for Solve<'_, A> {
    #[inline(always)]
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        match last.and_then(|report| self.advance(slot, report)) {
            Some((stage, may_share)) => Some(Plan { may_share, ..self.resume(slot, stage, root) }),
            None => self.begin(slot, root),
        }
    }

    /// Reading order finds the smallest solution first, which spares an ambiguous puzzle its second search.
    fn branching(&self, slot: usize, planned: Branching) -> Branching {
        let inquiry = &self.inquiries[slot];
        // Which solution comes first depends on the branching, and must not change.
        if self.limits.first || !matches!(inquiry.stage, Stage::Decide | Stage::Persist) {
            return planned;
        }
        Branching::suiting(self.puzzles, inquiry.puzzle, Branching::ReadingOrderOnTrial)
    }

    #[inline(always)]
    fn found(&mut self, slot: usize, solution: Solution<'_>) -> ControlFlow<()> {
        let inquiry = &mut self.inquiries[slot];
        if !inquiry.has_smallest {
            solution.write_to(self.answers.solution_mut(inquiry.puzzle));
            inquiry.has_smallest = solution.is_in_order;
        }
        inquiry.solutions += 1;
        match inquiry.stage {
            Stage::Decide | Stage::Persist if u64::from(inquiry.solutions) < self.limits.solutions_wanted() => {
                ControlFlow::Continue(())
            }
            _ => ControlFlow::Break(()),
        }
    }
}
