//! Human difficulty on the Sudoku Explainer 1.2.1 scale, and the steps behind it.
//!
//! The puzzle is solved by always taking the easiest step on offer, and its rating is that of its hardest step.

mod board;
mod finding;
mod ladder;
mod scale;
mod sets;
mod techniques;

pub use board::Candidate;
pub use scale::{Difficulty, ParseRatingError, Rating, Technique};

use crate::{Grid, Lanes, Limits, Solver, Status};

/// How hard `puzzle` is for a person.
///
/// # Errors
/// The puzzle's status, if it has no solution or several.
pub fn rate(puzzle: &Grid) -> Result<Difficulty, Status> {
    require_unique(puzzle).map(|()| rate_unique(puzzle))
}

fn require_unique(puzzle: &Grid) -> Result<(), Status> {
    match Lanes::default().solve(puzzle, Limits::default()).status() {
        Status::Unique => Ok(()),
        status => Err(status),
    }
}

/// [`rate`] for a puzzle that is known to have exactly one solution.
pub(crate) fn rate_unique(puzzle: &Grid) -> Difficulty {
    ladder::climb(puzzle, Rating::BEYOND, |_| ()).1.unwrap_or(Difficulty::BEYOND)
}

/// [`rate_unique`] if that is at most `ceiling`. It gives up as soon as a harder step is needed.
pub(crate) fn rate_unique_up_to(puzzle: &Grid, ceiling: Rating) -> Option<Difficulty> {
    ladder::climb(puzzle, ceiling, |_| ()).1.or((ceiling == Rating::BEYOND).then_some(Difficulty::BEYOND))
}
