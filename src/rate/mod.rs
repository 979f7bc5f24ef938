//! Human difficulty on the Sudoku Explainer 1.2.1 scale, and the steps behind it.
//!
//! The puzzle is solved by always taking the easiest step on offer, and its rating is that of its hardest step.
//!
//! ```
//! use sudolane::rate::{Technique, explain, rate};
//!
//! let puzzle = "2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..".parse()?;
//! let difficulty = rate(&puzzle).expect("one solution");
//! assert_eq!(difficulty.rating().to_string(), "4.2");
//! assert_eq!(difficulty.technique(), Some(Technique::XyWing));
//!
//! for step in explain(&puzzle).expect("one solution").steps() {
//!     println!("{step}");
//! }
//! # Ok::<(), sudolane::ParseError>(())
//! ```

mod bitset;
mod board;
mod chain;
mod difficulty;
mod explanation;
mod finding;
mod forcing;
mod ladder;
mod order;
mod scale;
mod sets;
mod steps;
mod techniques;
mod wording;

use std::slice;

pub use board::Candidate;
pub use chain::{Chain, Link};
pub use difficulty::Difficulty;
pub(crate) use difficulty::Hardest;
pub use explanation::{Explanation, Step};
pub(crate) use order::solving_order;
use rayon::prelude::*;
pub use scale::{ParseRatingError, Rating, Scale, Technique};
#[allow(unused_imports)]
pub(crate) use steps::{Logic, explain_unique, explanation_of, hardest_of, next_step, rate_unique, rating_up_to};

use crate::{Grid, Lanes, Limits, Outcome, Solver, Status, in_memory::with_lanes};

/// Enough to fill the lanes, and few enough that the threads finish together.
const BATCH: usize = 128;

/// How hard `puzzle` is. For many puzzles, [`rate_batch`] is faster.
///
/// # Errors
/// The puzzle's status, if it has no solution or several.
pub fn rate(puzzle: &Grid) -> Result<Difficulty, Status> {
    rate_on_this_thread(slice::from_ref(puzzle))[0]
}

/// [`rate`] for each puzzle, on the current rayon pool: every core, unless you have installed another.
pub fn rate_batch(puzzles: &[Grid]) -> Vec<Result<Difficulty, Status>> {
    puzzles.par_chunks(BATCH).flat_map_iter(rate_on_this_thread).collect()
}

/// The steps by which a person can solve `puzzle`.
///
/// # Errors
/// The puzzle's status, if it has no solution or several.
pub fn explain(puzzle: &Grid) -> Result<Explanation, Status> {
    require_unique(&crate::solve(puzzle)).map(|()| explain_unique(puzzle))
}

fn rate_on_this_thread(puzzles: &[Grid]) -> Vec<Result<Difficulty, Status>> {
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    let efforts = with_lanes(|lanes| {
        lanes.solve_batch(puzzles, Limits::default(), &mut outcomes);
        efforts(lanes, puzzles, &outcomes)
    });
    let rate = |((puzzle, outcome), effort)| {
        require_unique(outcome).map(|()| Difficulty { hardest: rate_unique(puzzle), effort })
    };
    puzzles.iter().zip(&outcomes).zip(efforts).map(rate).collect()
}

/// The effort of each puzzle whose outcome is unique, and 0 for the others, whose trees may be all but endless.
pub(crate) fn efforts(lanes: &mut Lanes, puzzles: &[Grid], outcomes: &[Outcome]) -> Vec<u64> {
    const CLASHING: Grid = Grid([1; 81]);
    let stand_in = |(puzzle, outcome): (&Grid, _)| require_unique(outcome).map_or(CLASHING, |()| *puzzle);
    let mut efforts = vec![0; puzzles.len()];
    lanes.efforts(&puzzles.iter().zip(outcomes).map(stand_in).collect::<Vec<_>>(), &mut efforts);
    efforts
}

/// Unique loops and graves take one solution for granted, so with any other number they would mislead.
fn require_unique(outcome: &Outcome) -> Result<(), Status> {
    match outcome.status() {
        Status::Unique => Ok(()),
        status => Err(status),
    }
}

#[cfg(test)]
mod tests;
