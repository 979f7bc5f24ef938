//! The searches that decide a puzzle's status and find its smallest solution.

use std::ops::ControlFlow;

use super::{
    board::Board,
    driver::{Branching, Driver, Ending, Plan, Report, Root, SLOTS, Solution},
};
use crate::{Grid, Limits, Outcome, Status};

/// Reading order cannot learn its way out of a cliff, so it gets only this many guesses.
const READING_ORDER_BUDGET: u64 = 300;

#[derive(Clone, Copy)]
enum Stage {
    /// Looking for a solution, and then for a second.
    Decide { may_share: bool },
    /// There are several. The first in reading order is the smallest.
    Smallest,
    /// Reading order took too long. The best solution so far is known to be right before `cell`; is there one with
    /// a smaller digit in it?
    Improve { cell: usize },
}

#[derive(Clone, Copy)]
struct Task {
    puzzle: usize,
    stage: Stage,
    solutions: u64,
}

pub(super) struct Solve<'a> {
    puzzles: &'a [Grid],
    outcomes: &'a mut [Outcome],
    limits: Limits,
    started: usize,
    tasks: [Task; SLOTS],
}

impl<'a> Solve<'a> {
    pub fn new(puzzles: &'a [Grid], limits: Limits, outcomes: &'a mut [Outcome]) -> Solve<'a> {
        let tasks = [Task { puzzle: 0, stage: Stage::Smallest, solutions: 0 }; SLOTS];
        Solve { puzzles, outcomes, limits, started: 0, tasks }
    }

    /// The task's next stage, or `None` once its outcome is written.
    #[inline]
    fn advance(&mut self, task: Task, report: Report) -> Option<Stage> {
        if report.shared && report.ending != Ending::Exhausted {
            // Its count of guesses would depend on how many lanes were idle.
            return Some(Stage::Decide { may_share: false });
        }
        let (puzzle, outcome) = (&self.puzzles[task.puzzle], &mut self.outcomes[task.puzzle]);
        outcome.guesses += report.guesses;
        let improve_from = |first: usize, best: &Grid| {
            (first..81).find(|&cell| puzzle.0[cell] == 0 && best.0[cell] > 1).map(|cell| Stage::Improve { cell })
        };
        let (next, status) = match (task.stage, report.ending) {
            (_, Ending::OutOfGuesses) if outcome.guesses == self.limits.guess_limit() => (None, Status::Undecided),
            (Stage::Decide { .. }, _) if task.solutions > 1 => (Some(Stage::Smallest), Status::Multiple),
            (Stage::Decide { .. }, _) => (None, self.limits.status(task.solutions)),
            (Stage::Smallest, Ending::OutOfGuesses) => (improve_from(0, &outcome.grid), Status::Multiple),
            (Stage::Smallest, _) => (None, Status::Multiple),
            (Stage::Improve { cell }, Ending::Satisfied) => (improve_from(cell, &outcome.grid), Status::Multiple),
            (Stage::Improve { cell }, _) => (improve_from(cell + 1, &outcome.grid), Status::Multiple),
        };
        outcome.status = status;
        if !status.has_solution() {
            outcome.grid = Grid::EMPTY;
        }
        next
    }

    #[inline]
    fn begin_puzzle(&mut self) -> Option<(usize, Stage)> {
        self.outcomes.get_mut(self.started)?.guesses = 0;
        self.started += 1;
        Some((self.started - 1, Stage::Decide { may_share: !self.limits.first }))
    }
}

impl Driver for Solve<'_> {
    #[inline]
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        let task = self.tasks[slot];
        let (puzzle, stage) = match last.and_then(|report| self.advance(task, report)) {
            Some(stage) => (task.puzzle, stage),
            None => self.begin_puzzle()?,
        };
        self.tasks[slot] = Task { puzzle, stage, solutions: 0 };

        let (candidates, outcome) = (root.set(&self.puzzles[puzzle]), &self.outcomes[puzzle]);
        let plan = Plan { max_guesses: self.limits.guess_limit() - outcome.guesses, ..Plan::default() };
        Some(match stage {
            Stage::Decide { may_share } => Plan { may_share, ..plan },
            Stage::Smallest => Plan {
                branching: Branching::ReadingOrder,
                max_guesses: plan.max_guesses.min(READING_ORDER_BUDGET),
                ..plan
            },
            Stage::Improve { cell } => {
                for (set, &digit) in candidates.iter_mut().zip(&outcome.grid.0[..=cell]) {
                    *set = Board::candidates_of(digit);
                }
                // One less than a single bit is all the bits below it.
                candidates[cell] -= 1;
                plan
            }
        })
    }

    #[inline]
    fn found(&mut self, slot: usize, solution: Solution<'_>) -> ControlFlow<()> {
        let task = &mut self.tasks[slot];
        solution.write_to(&mut self.outcomes[task.puzzle].grid);
        task.solutions += 1;
        match task.stage {
            Stage::Decide { .. } if task.solutions < self.limits.solutions_wanted() => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }
}
