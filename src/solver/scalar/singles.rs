//! The textbook loop that fills forced cells.

use super::{Placed, Tally};
use crate::{
    grid::Grid,
    solver::{Limits, Outcome, Solver},
};

/// Fills cells that have one candidate left, and never guesses. Where none is left it is [undecided](crate::Status).
#[derive(Clone, Copy, Debug, Default)]
pub struct Singles;

impl Solver for Singles {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        super::solve_batch(solve, puzzles, limits, outcomes);
    }
}

pub(in crate::solver) fn solve(mut placed: Placed, tally: &mut Tally) {
    match fill(&mut placed).map(|()| placed.first_blank(0)) {
        None => {}
        Some(None) => _ = tally.record(placed.digits()),
        Some(Some(_)) => tally.gave_up = true,
    }
}

/// `None` if some cell has no candidate left.
fn fill(placed: &mut Placed) -> Option<()> {
    loop {
        let mut progressed = false;
        for cell in 0..placed.digits().len() {
            if placed.is_blank(cell) {
                match placed.candidates(cell) {
                    0 => return None,
                    only if only.is_power_of_two() => placed.place(cell, only),
                    _ => continue,
                }
                progressed = true;
            }
        }
        if !progressed {
            return Some(());
        }
    }
}
