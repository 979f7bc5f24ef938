//! Effort: how hard a puzzle is for a plain search.
//!
//! The definition is fixed, apart from the tuned solver, so that ratings and seeded output never change. Infer with
//! every triad rule until nothing changes; guess in the first cell with the fewest candidates, lowest digit first;
//! count the guesses in the whole tree; take the mean over eight fixed symmetries, and round it.

use std::{array, ops::ControlFlow, sync::LazyLock};

use super::{
    driver::{Branching, Driver, Plan, Report, Root, SLOTS, Solution},
    kernel::Inference,
};
use crate::{Grid, Puzzles, Symmetry, solver::puzzles::Givens};

/// The number of symmetries under which a puzzle is searched.
pub(crate) const VIEWS: usize = 8;

static SYMMETRIES: LazyLock<[Symmetry; VIEWS]> = LazyLock::new(|| array::from_fn(|i| Symmetry::random(0, i as u64)));

/// Turns the guesses under all the symmetries into the effort.
pub(super) fn average(total: &mut u64) {
    *total = (*total + VIEWS as u64 / 2) / VIEWS as u64;
}

/// Adds up the guesses that each puzzle takes under the first few symmetries.
pub(super) struct Effort<'a> {
    puzzles: Puzzles<'a>,
    views: usize,
    totals: &'a mut [u64],
    started: usize,
    puzzle_in: [usize; SLOTS],
}

impl<'a> Effort<'a> {
    pub fn new(puzzles: Puzzles<'a>, views: usize, totals: &'a mut [u64]) -> Effort<'a> {
        totals.fill(0);
        Effort { puzzles, views, totals, started: 0, puzzle_in: [0; SLOTS] }
    }
}

impl Driver for Effort<'_> {
    const INFERENCE: Inference = Inference::Exhaustive;

    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        if let Some(report) = last {
            self.totals[self.puzzle_in[slot]] += report.guesses;
        }
        let (puzzle, view) = (self.started / self.views, self.started % self.views);
        if puzzle >= self.totals.len() {
            return None;
        }
        let Givens::Digits(digits) = self.puzzles.givens(puzzle) else { unreachable!("only grids have an effort") };
        root.set(&SYMMETRIES[view].apply(&Grid(digits.try_into().expect("a 9x9 grid"))).0);
        self.puzzle_in[slot] = puzzle;
        self.started += 1;
        Some(Plan { branching: Branching::Plain, may_share: true, ..Plan::default() })
    }

    fn found(&mut self, _: usize, _: Solution<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}
