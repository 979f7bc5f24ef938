//! Effort: how hard a puzzle is for a plain search.
//!
//! The definition is fixed, apart from the tuned solver, so that ratings and seeded output never change. Infer with
//! every rule of triads, or of segments, until nothing changes; guess in the first cell with the fewest candidates, lowest digit first;
//! count the guesses in the whole tree; take the mean over eight fixed symmetries, and round it.

use std::ops::ControlFlow;

use super::{
    driver::{Branching, Driver, Plan, Report, Root, SLOTS, Solution},
    kernel::Inference,
};
use crate::{
    grid::Shape,
    solver::{Puzzles, puzzles::Givens},
    symmetry::Symmetry,
};

/// The number of symmetries under which a puzzle is searched.
pub(crate) const VIEWS: usize = 8;

/// Turns the guesses under all the symmetries into the effort.
pub(super) fn average(total: &mut u64) {
    *total = (*total + VIEWS as u64 / 2) / VIEWS as u64;
}

/// Adds up the guesses that each puzzle takes under the first few symmetries.
pub(super) struct Effort<'a> {
    puzzles: Puzzles<'a>,
    symmetries: Vec<Symmetry>,
    totals: &'a mut [u64],
    started: usize,
    puzzle_in: [usize; SLOTS],
}

impl<'a> Effort<'a> {
    pub fn new(puzzles: Puzzles<'a>, views: usize, totals: &'a mut [u64]) -> Effort<'a> {
        totals.fill(0);
        let symmetries = (0..views as u64).map(|view| Symmetry::random_of(puzzles.shape(), 0, view)).collect();
        Effort { puzzles, symmetries, totals, started: 0, puzzle_in: [0; SLOTS] }
    }
}

impl Driver for Effort<'_> {
    fn inference(&self) -> Inference {
        Inference::Exhaustive
    }

    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        if let Some(report) = last {
            self.totals[self.puzzle_in[slot]] += report.guesses;
        }
        let (puzzle, view) = (self.started / self.symmetries.len(), self.started % self.symmetries.len());
        if puzzle >= self.totals.len() {
            return None;
        }
        let symmetry = &self.symmetries[view];
        match self.puzzles.givens(puzzle) {
            Givens::Digits(digits) => {
                let image = &mut [0; Shape::MAX_CELLS][..digits.len()];
                symmetry.apply_to(digits, image);
                root.set(image)
            }
            Givens::Candidates(sets) => root.give(Givens::Candidates(&symmetry.apply_to_candidates(sets))),
        };
        self.puzzle_in[slot] = puzzle;
        self.started += 1;
        Some(Plan { branching: Branching::Plain, may_share: true, ..Plan::default() })
    }

    fn found(&mut self, _: usize, _: Solution<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}
