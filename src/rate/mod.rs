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

mod board;
mod explanation;
mod finding;
mod ladder;
mod order;
mod scale;
mod sets;
mod techniques;
mod wording;

use std::slice;

pub use board::Candidate;
pub use explanation::{Explanation, Step};
pub(crate) use order::solving_order;
pub use scale::{Difficulty, ParseRatingError, Rating, Technique};

use crate::{Grid, Lanes, Limits, Outcome, Solver, Status};
use scale::Hardest;

/// How hard `puzzle` is. For many puzzles, [`rate_batch`] is faster.
///
/// # Errors
/// The puzzle's status, if it has no solution or several.
pub fn rate(puzzle: &Grid) -> Result<Difficulty, Status> {
    rate_batch(slice::from_ref(puzzle))[0]
}

/// What [`rate`] gives for each of `puzzles`, worked out on the calling thread.
pub fn rate_batch(puzzles: &[Grid]) -> Vec<Result<Difficulty, Status>> {
    let (mut lanes, mut outcomes) = (Lanes::default(), vec![Outcome::default(); puzzles.len()]);
    lanes.solve_batch(puzzles, Limits::default(), &mut outcomes);
    let checked = || puzzles.iter().zip(&outcomes).map(|(puzzle, outcome)| require_unique(outcome).map(|()| puzzle));
    let sound: Vec<Grid> = checked().flatten().copied().collect();
    let mut efforts = vec![0; sound.len()];
    lanes.efforts(&sound, &mut efforts);
    let mut efforts = efforts.into_iter();
    let mut next_effort = || efforts.next().expect("one for each sound puzzle");
    checked().map(|puzzle| Ok(Difficulty { hardest: rate_unique(puzzle?), effort: next_effort() })).collect()
}

/// The steps by which a person can solve `puzzle`.
///
/// # Errors
/// The puzzle's status, if it has no solution or several.
pub fn explain(puzzle: &Grid) -> Result<Explanation, Status> {
    require_unique(&Lanes::default().solve(puzzle, Limits::default())).map(|()| explain_unique(puzzle))
}

/// Unique loops and graves take one solution for granted, so with any other number they would mislead.
fn require_unique(outcome: &Outcome) -> Result<(), Status> {
    match outcome.status() {
        Status::Unique => Ok(()),
        status => Err(status),
    }
}

/// The hardest step of a puzzle that is known to have exactly one solution.
pub(crate) fn rate_unique(puzzle: &Grid) -> Hardest {
    rate_unique_up_to(puzzle, Rating::BEYOND).unwrap_or(Hardest::BEYOND)
}

/// [`rate_unique`] if that is at most `ceiling`. It gives up as soon as a harder step is needed.
pub(crate) fn rate_unique_up_to(puzzle: &Grid, ceiling: Rating) -> Option<Hardest> {
    let (_, hardest) = ladder::climb(puzzle, ceiling, drop);
    hardest.or((ceiling == Rating::BEYOND).then_some(Hardest::BEYOND))
}

/// [`explain`] for a puzzle that is known to have exactly one solution.
pub(crate) fn explain_unique(puzzle: &Grid) -> Explanation {
    let mut steps = Vec::new();
    let (grid, hardest) = ladder::climb(puzzle, Rating::BEYOND, |finding| steps.push(Step(finding)));
    Explanation { steps, grid, hardest: hardest.unwrap_or(Hardest::BEYOND) }
}

#[cfg(test)]
mod tests;
