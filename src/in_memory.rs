//! Solving grids that are already in memory.

use std::cell::RefCell;

use rayon::prelude::*;

use crate::{Grid, Lanes, Limits, Outcome, Solver};

/// Enough that few lanes idle at the end of a batch.
const MAX_BATCH: usize = 2048;

/// Enough to fill the lanes, and to be worth a hand-over to another thread.
const MIN_BATCH: usize = 64;

/// Lends this thread's solver, which spares small calls the cost of making one.
pub(crate) fn with_lanes<T>(action: impl FnOnce(&mut Lanes) -> T) -> T {
    thread_local!(static LANES: RefCell<Lanes> = RefCell::default());
    LANES.with_borrow_mut(action)
}

/// Solves one puzzle, and proves whether its solution is the only one. For many, [`solve_batch`] is far faster.
pub fn solve(puzzle: &Grid) -> Outcome {
    with_lanes(|lanes| lanes.solve(puzzle, Limits::default()))
}

/// [`solve`] for each puzzle, on the current rayon pool: every core, unless you have installed another.
pub fn solve_batch(puzzles: &[Grid]) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    let length = (puzzles.len() / (4 * rayon::current_num_threads())).clamp(MIN_BATCH, MAX_BATCH);
    puzzles.par_chunks(length).zip(outcomes.par_chunks_mut(length)).with_max_len(1).for_each(|(puzzles, outcomes)| {
        with_lanes(|lanes| lanes.solve_batch(puzzles, Limits::default(), outcomes));
    });
    outcomes
}
