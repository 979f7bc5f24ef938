//! What to mine.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Known;
use crate::{
    error::{Error, Result},
    generate::{self, Goal},
    rate::Rating,
    span::Span,
};

/// No minimal puzzle is known to have more clues.
const MOST_CLUES: usize = 40;

/// With no goal, every puzzle has the first resistance to probing, which goes with a rating of about 9.9. Most have the
/// second, which nearly all the hard rows of Sudoku-Extreme have.
const HARD: u32 = 1750;
pub(super) const VERY_HARD: u32 = 2700;

const LARGEST_FAMILY: u64 = 1000;

/// What to [`mine`](super::mine). With no goal, the puzzles are as hard as the hard part of Sudoku-Extreme.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// How many puzzles to find
    #[cfg_attr(feature = "clap", arg(short = 'n', long, value_name = "N", default_value_t = 1))]
    pub count: u64,

    /// The seed. Without one, the command chooses one at random and prints it, and Rust takes 0
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "S", help = "The seed [default: chosen at random, and printed]")
    )]
    pub seed: Option<u64>,

    /// The number of clues, from 17
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B"))]
    pub clues: Option<Span<usize>>,

    /// The difficulty for a person, as rate gives it. Each puzzle is then rated, which is slow above 9
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B"))]
    pub rating: Option<Span<Rating>>,

    /// The depth of trial and error: 0 if singles solve it, 1 for most others, 2 for the very hard, or 3
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B"))]
    pub depth: Option<Span<u8>>,

    /// Go on this many times as long without a new puzzle before giving up; it changes no puzzle
    #[cfg_attr(feature = "clap", arg(long, value_name = "X", default_value_t = 1.0))]
    pub patience: f64,
}

impl Default for Options {
    fn default() -> Options {
        Options { count: 1, seed: None, clues: None, rating: None, depth: None, patience: 1.0 }
    }
}

impl Options {
    /// Checks that a minimal puzzle could meet the goal. Everything that takes the options does this first.
    ///
    /// # Errors
    /// [`Usage`](crate::ErrorKind::Usage) if it could not, or the patience is not above 0.
    pub fn validate(&self) -> Result<(), Error> {
        self.goal().map(drop)
    }

    pub(super) fn goal(&self) -> Result<Goal> {
        let mut goal = Goal::new(&self.request())?;
        if self.clues.is_some_and(|clues| clues.low > Some(MOST_CLUES)) {
            let cause = format!("mined puzzles are minimal, and none is known to have more than {MOST_CLUES} clues");
            return Err(Error::usage(format_args!("{cause}. `sudolane generate` makes puzzles with more.")));
        }
        goal.is_minimal = true;
        if !self.has_goal() {
            goal.resistance = Some(HARD);
        }
        Ok(goal)
    }

    pub(super) fn has_goal(&self) -> bool {
        self.clues.is_some() || self.rating.is_some() || self.depth.is_some()
    }

    /// The most puzzles that one family gives. Large families are cheap, since the climb to the first puzzle is the dear
    /// part, but splits need several.
    pub(super) fn family_size(&self) -> usize {
        // Puzzles of 17 clues lie in a few clusters, so more searches would mostly find the same ones again.
        let is_scarce = self.clues.is_some_and(|clues| clues.high == Some(17));
        let size = if is_scarce { self.count } else { self.count / 10 };
        size.clamp(1, LARGEST_FAMILY) as usize
    }

    /// It differs for any two runs of one seed that could give different puzzles, so that they share nothing.
    pub(super) fn digest(&self, known: &Known) -> u64 {
        xxh3_64([self.request().digest(), self.count, known.digest()].map(u64::to_le_bytes).as_flattened())
    }

    /// The same request of `generate`.
    pub(super) fn request(&self) -> generate::Options {
        let Options { seed, clues, rating, depth, patience, .. } = *self;
        generate::Options { seed, clues, rating, depth, patience, ..generate::Options::default() }
    }
}
