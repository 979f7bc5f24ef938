//! Human difficulty on the Sudoku Explainer 1.2.1 scale, and the steps behind it.
//!
//! The puzzle is solved by always taking the easiest step on offer, and its rating is that of its hardest step.
//! [`rate`] and [`explain`] stop at `7.5+`. [`rate_all`] and [`explain_all`] take the [`Scale`], and pencilmarks too.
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

mod batch;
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

pub(crate) use batch::{Answer, answer_of, efforts_of, statuses_of};
pub use board::Candidate;
pub use chain::{Chain, Link};
pub use difficulty::Difficulty;
pub(crate) use difficulty::Hardest;
pub use explanation::{Explanation, Step};
pub(crate) use order::solving_order;
pub use scale::{ParseRatingError, Rating, Scale, Technique};
pub(crate) use steps::{Logic, explanation_of, hardest_of, next_step, rating_up_to};

use crate::{Error, Grid, Puzzles, Status};

/// How hard `puzzle` is, on the basic scale. For many puzzles, [`rate_batch`] is faster.
///
/// # Errors
/// The puzzle's status, if it has no solution or several.
pub fn rate(puzzle: &Grid) -> Result<Difficulty, Status> {
    batch::difficulties(slice::from_ref(puzzle).into(), Scale::Basic, &|| false).expect("nothing cancels it")[0]
}

/// [`rate`] for each puzzle, on the current rayon pool: every core, unless you have installed another.
pub fn rate_batch(puzzles: &[Grid]) -> Vec<Result<Difficulty, Status>> {
    rate_all(puzzles, Scale::Basic, || false).expect("nothing cancels it")
}

/// How hard each of some 9x9 grids or pencilmark puzzles is, on the current rayon pool.
///
/// A puzzle with no solution or several gets its status instead, and one that takes more than the work allowed is
/// [`Undecided`](Status::Undecided). `cancelled` is asked many times a second whether to stop, even within one puzzle.
///
/// ```
/// use sudolane::{Grid, rate::{Scale, rate_all}};
///
/// let puzzle: Grid = "3.1..........9.123....2.45.8......3.......8.5.6...9.....62..3.7...6...4878....5..".parse()?;
/// let rated = rate_all(&[puzzle][..], Scale::Full, || false)?;
/// assert_eq!(rated[0].expect("one solution").rating().to_string(), "8.3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Usage`](crate::ErrorKind::Usage) for another size, or [`Interrupted`](crate::ErrorKind::Interrupted).
pub fn rate_all<'a>(
    puzzles: impl Into<Puzzles<'a>>,
    scale: Scale,
    cancelled: impl Fn() -> bool + Sync,
) -> Result<Vec<Result<Difficulty, Status>>, Error> {
    batch::in_parts(puzzles.into(), |part| batch::difficulties(part, scale, &cancelled))
}

/// The steps by which a person can solve `puzzle`, on the basic scale.
///
/// # Errors
/// The puzzle's status, if it has no solution or several.
pub fn explain(puzzle: &Grid) -> Result<Explanation, Status> {
    batch::explanations(slice::from_ref(puzzle).into(), Scale::Basic, &|| false).expect("nothing cancels it").remove(0)
}

/// The steps behind each rating of [`rate_all`].
///
/// # Errors
/// As for [`rate_all`].
pub fn explain_all<'a>(
    puzzles: impl Into<Puzzles<'a>>,
    scale: Scale,
    cancelled: impl Fn() -> bool + Sync,
) -> Result<Vec<Result<Explanation, Status>>, Error> {
    batch::in_parts(puzzles.into(), |part| batch::explanations(part, scale, &cancelled))
}

#[cfg(test)]
mod tests;
