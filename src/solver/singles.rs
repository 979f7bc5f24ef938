//! The textbook loop that fills forced cells.

use super::{Limits, Outcome, Solver, Status, placed::Placed, solve_each};
use crate::Grid;

/// Fills cells that have one candidate left, and never guesses. Where none is left it is [`Status::Undecided`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Singles;

impl Solver for Singles {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        solve_each(puzzles, outcomes, |puzzle| match Placed::new(puzzle).and_then(fill) {
            None => Outcome::new(Status::Unsolvable, Grid::EMPTY, 0),
            Some(grid) if grid.clue_count() == 81 => Outcome::new(limits.status(1), grid, 0),
            Some(_) => Outcome::new(Status::Undecided, Grid::EMPTY, 0),
        });
    }
}

/// `None` if some cell has no candidate left.
fn fill(mut placed: Placed) -> Option<Grid> {
    loop {
        let mut progressed = false;
        for cell in 0..81 {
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
            return Some(placed.grid);
        }
    }
}
