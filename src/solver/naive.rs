//! The textbook search.

use std::ops::ControlFlow;

use super::{
    Limits, Outcome, Solver,
    placed::{Placed, Tally},
    solve_each,
};
use crate::Grid;

/// The textbook search: blanks in reading order, digits ascending, no inference.
#[derive(Clone, Copy, Debug, Default)]
pub struct Naive;

impl Solver for Naive {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        solve_each(puzzles, outcomes, |puzzle| {
            let mut tally = Tally::new(limits);
            if let Some(mut placed) = Placed::new(puzzle) {
                let _ = search(&mut placed, 0, &mut tally);
            }
            tally.outcome()
        });
    }
}

fn search(placed: &mut Placed, from: usize, tally: &mut Tally) -> ControlFlow<()> {
    let Some(cell) = placed.first_blank(from) else { return tally.record(&placed.grid) };
    let mut candidates = placed.candidates(cell);
    while candidates != 0 {
        let bit = tally.take_lowest(&mut candidates)?;
        placed.place(cell, bit);
        search(placed, cell + 1, tally)?;
        placed.erase(cell, bit);
    }
    ControlFlow::Continue(())
}
