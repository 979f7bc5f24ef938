//! Human difficulty on the Sudoku Explainer 1.2.1 scale, and the steps behind it.
//!
//! The puzzle is solved by always taking the easiest step on offer, and its rating is that of its hardest step.
//! [`rate`] and [`explain`] take one puzzle. [`rate_all`] and [`explain_all`] take many, pencilmarks too, and [`Options`].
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
mod one_puzzle;
mod order;
mod picture;
mod scale;
mod sets;
mod step;
mod techniques;
mod wording;

use std::slice;

pub use batch::{efforts_all, explain_all, rate_all};
pub(crate) use batch::{efforts_of, statuses_of};
pub use board::Candidate;
pub use chain::{Chain, Link};
pub use difficulty::Difficulty;
pub(crate) use difficulty::Hardest;
pub use explanation::Explanation;
pub(crate) use one_puzzle::{Answer, explanation_of, hardest_of, next_step, rating_up_to};
pub(crate) use order::solving_order;
pub use scale::{ParseRatingError, Rating, Technique};
use serde::{Deserialize, Serialize};
pub use step::Step;

use crate::{grid::Grid, solver::Status, workers::Workers};

/// How far to rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Be quick: a puzzle above R, such as 7.4, gets no rating and the status harder
    #[cfg_attr(feature = "clap", arg(long, value_name = "R"))]
    pub max_rating: Option<Rating>,
}

impl Options {
    pub(crate) fn ceiling(&self) -> Rating {
        self.max_rating.unwrap_or(Rating::UNSOLVED)
    }
}

/// How hard `puzzle` is. For many puzzles, [`rate_all`] is faster.
///
/// # Errors
/// The puzzle's status, if it has no solution or several.
pub fn rate(puzzle: &Grid) -> Result<Difficulty, Status> {
    rate_all(slice::from_ref(puzzle), &Options::default(), Workers::default().threads(1)).expect("nothing stops it")[0]
}

/// The steps by which a person can solve `puzzle`.
///
/// # Errors
/// The puzzle's status, if it has no solution or several.
pub fn explain(puzzle: &Grid) -> Result<Explanation, Status> {
    let explained = explain_all(slice::from_ref(puzzle), &Options::default(), Workers::default().threads(1));
    explained.expect("nothing stops it").remove(0)
}

#[cfg(test)]
mod tests;
