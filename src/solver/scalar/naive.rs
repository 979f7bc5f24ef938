//! The textbook search.

use std::ops::ControlFlow;

use super::{Placed, Tally};
use crate::{
    grid::Grid,
    solver::{Limits, Outcome, Solver},
};

/// The textbook search: blanks in reading order, digits ascending, no inference.
#[derive(Clone, Copy, Debug, Default)]
pub struct Naive;

impl Solver for Naive {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        super::solve_batch(solve, puzzles, limits, outcomes);
    }
}

pub(in crate::solver) fn solve(mut placed: Placed, tally: &mut Tally) {
    let _ = search(&mut placed, 0, tally);
}

fn search(placed: &mut Placed, from: usize, tally: &mut Tally) -> ControlFlow<()> {
    let Some(cell) = placed.first_blank(from) else { return tally.record(placed.digits()) };
    let mut candidates = placed.candidates(cell);
    while candidates != 0 {
        let bit = tally.take_lowest(&mut candidates)?;
        placed.place(cell, bit);
        search(placed, cell + 1, tally)?;
        placed.erase(cell, bit);
    }
    ControlFlow::Continue(())
}
