//! The searches that decide a puzzle's status and find its smallest solution.

use std::ops::ControlFlow;

use super::{
    board::Board,
    driver::{Branching, Driver, Ending, Plan, Report, Root, SLOTS, Solution},
};
use crate::{Grid, Limits, Outcome, Status};

/// Reading order cannot learn its way out of a cliff, so it gets only this many guesses.
const READING_ORDER_BUDGET: u64 = 300;

/// A puzzle that has run through that budget is known to have cliffs, and may need dozens of searches.
const PATIENCE_ON_A_CLIFF: u32 = 50;

#[derive(Clone, Copy)]
enum Stage {
    /// Looking for a solution, and then for a second.
    Decide,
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

    /// Starts on the next puzzle.
    #[inline(always)]
    fn begin(&mut self, slot: usize, root: Root<'_>) -> Option<Plan> {
        root.set(self.puzzles.get(self.started)?);
        self.outcomes[self.started].guesses = 0;
        self.tasks[slot] = Task { puzzle: self.started, stage: Stage::Decide, solutions: 0 };
        self.started += 1;
        Some(Plan { max_guesses: self.limits.guess_limit(), may_share: !self.limits.first, ..Plan::default() })
    }

    /// The task's next stage, or `None` once its outcome is written.
    #[inline(always)]
    fn advance(&mut self, slot: usize, report: Report) -> Option<Stage> {
        let task = &self.tasks[slot];
        if report.shared && report.ending != Ending::Exhausted {
            // Its count of guesses would depend on how many lanes were idle, so it is done again alone.
            return Some(Stage::Decide);
        }
        let (puzzle, outcome) = (&self.puzzles[task.puzzle], &mut self.outcomes[task.puzzle]);
        outcome.guesses += report.guesses;
        let (next, status) = match (task.stage, report.ending) {
            (_, Ending::OutOfGuesses) if outcome.guesses == self.limits.guess_limit() => (None, Status::Undecided),
            (Stage::Decide, _) if task.solutions > 1 => (Some(Stage::Smallest), Status::Multiple),
            (Stage::Decide, _) => (None, self.limits.status(task.solutions)),
            (Stage::Smallest, Ending::OutOfGuesses) => (improve(puzzle, outcome, 0), Status::Multiple),
            (Stage::Smallest, _) => (None, Status::Multiple),
            (Stage::Improve { cell }, Ending::Satisfied) => (improve(puzzle, outcome, cell), Status::Multiple),
            (Stage::Improve { cell }, _) => (improve(puzzle, outcome, cell + 1), Status::Multiple),
        };
        outcome.status = status;
        if !status.has_solution() {
            outcome.grid = Grid::EMPTY;
        }
        next
    }

    /// Sets up another search on the slot's puzzle.
    #[cold]
    fn resume(&mut self, slot: usize, stage: Stage, root: Root<'_>) -> Plan {
        let task = &mut self.tasks[slot];
        (task.stage, task.solutions) = (stage, 0);
        let (candidates, outcome) = (root.set(&self.puzzles[task.puzzle]), &self.outcomes[task.puzzle]);
        let plan = Plan { max_guesses: self.limits.guess_limit() - outcome.guesses, ..Plan::default() };
        match stage {
            Stage::Decide => plan,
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
                Plan { patience: PATIENCE_ON_A_CLIFF, ..plan }
            }
        }
    }
}

/// The stage for the first blank from `from` on that could hold a smaller digit than it does in the best solution.
#[cold]
fn improve(puzzle: &Grid, best: &Outcome, from: usize) -> Option<Stage> {
    (from..81).find(|&cell| puzzle.0[cell] == 0 && best.grid.0[cell] > 1).map(|cell| Stage::Improve { cell })
}

impl Driver for Solve<'_> {
    #[inline(always)]
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        match last.and_then(|report| self.advance(slot, report)) {
            Some(stage) => Some(self.resume(slot, stage, root)),
            None => self.begin(slot, root),
        }
    }

    #[inline(always)]
    fn found(&mut self, slot: usize, solution: Solution<'_>) -> ControlFlow<()> {
        let task = &mut self.tasks[slot];
        solution.write_to(&mut self.outcomes[task.puzzle].grid);
        task.solutions += 1;
        match task.stage {
            Stage::Decide if task.solutions < self.limits.solutions_wanted() => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }
}
