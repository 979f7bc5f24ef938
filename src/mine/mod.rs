//! Rare 9x9 puzzles in bulk: very hard ones, or ones with very few clues.
//!
//! Such puzzles lie close together, so a search that has found one goes on to find many. Those of one search are a
//! [`Family`], and are related: keep each family within one split of a dataset.
//!
//! ```
//! use sudolane::{Span, Workers, mine::{Known, Options, mine}};
//!
//! let mut options = Options::default();
//! (options.count, options.seed, options.clues) = (20, Some(7), Some(Span::of(..=20)));
//! let mut mined = Vec::new();
//! mine(&options, &Known::default(), &mut mined, Workers::default())?;
//! assert!(mined.iter().all(|each| each.puzzle.clue_count() <= 20));
//! # Ok::<(), sudolane::Error>(())
//! ```
//!
//! [`mine`] is [`family`] for 0, 1, 2 and so on, through one [`Merger`]. The families need nothing of each other, so
//! they can run on many machines.

mod family;
mod known;
mod merger;
mod options;
mod surroundings;

pub use family::{Family, Harvest, family};
pub use known::Known;
pub(crate) use known::Solved;
pub use merger::{Merger, Mined};
pub use options::Options;

use crate::{error::Error, workers::Workers};

/// Adds as many puzzles to `out` as the options ask for. Each is unique and minimal, and no two of them share a solution
/// in any disguise. They depend only on the options and on what is known.
///
/// # Errors
/// Those of [`Options::validate`]. [`GaveUp`](crate::ErrorKind::GaveUp) if the goal is out of reach, or
/// [`Interrupted`](crate::ErrorKind::Interrupted); `out` then holds what was found.
pub fn mine<'w>(
    options: &Options,
    known: &Known,
    out: &mut Vec<Mined>,
    workers: impl Into<Workers<'w>>,
) -> Result<(), Error> {
    Merger::new(options, known)?.run(known, &workers.into(), &|_| Ok(()), &mut |mined| {
        out.extend(mined);
        Ok(())
    })
}
