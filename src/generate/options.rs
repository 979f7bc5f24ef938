//! What to generate.

use std::{collections::BTreeMap, ops::RangeBounds};

use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::{Goal, Pattern};
use crate::{
    error::Error,
    grid::{Shape, Size},
    rate::{Rating, Technique},
    span::{End, Span},
    text::thousands,
};

/// An endless sequence of puzzles. Puzzle `i` depends on these options and on `i` alone.
///
/// By default the puzzles are 9x9, minimal and of any difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The seed of the sequence. Without one, the command chooses one at random and prints it, and Rust takes 0
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "S", help = "The seed [default: chosen at random, and printed]")
    )]
    pub seed: Option<u64>,

    /// The size of the grids. By default they are 9x9.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub size: Size,

    /// The number of clues, at 9x9 within 17..80 [default: as many as a minimal puzzle has]
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B"))]
    pub clues: Option<Span<usize>>,

    /// The layout of the clues: none, rotate180, rotate90, mirror, flip, diagonal, antidiagonal, both-mirrors,
    /// both-diagonals or dihedral
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", default_value_t))]
    pub symmetry: Pattern,

    /// The difficulty for a person, as rate gives it: from 1.0 to 11.9, or easy, medium, hard or extreme
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B"))]
    pub rating: Option<Span<Rating>>,

    /// The technique of the hardest step, as rate names it, such as x-wing
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub technique: Option<Technique>,

    /// The difficulty for a search, as rate gives it; at 9x9, 50 is very hard
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B"))]
    pub effort: Option<Span<u64>>,

    /// The depth of trial and error: 0 if singles solve it, 1 for most others, 2 for the very hard
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B"))]
    pub depth: Option<Span<u8>>,

    /// Try this many times as long for a rare puzzle before giving up; it changes no puzzle
    #[cfg_attr(feature = "clap", arg(long, value_name = "X", default_value_t = 1.0))]
    pub patience: f64,

    /// A name for a sequence that shares nothing with that of the same options under another name, or none.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub stream: Option<String>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            seed: None,
            size: Size::default(),
            clues: None,
            symmetry: Pattern::None,
            rating: None,
            technique: None,
            effort: None,
            depth: None,
            patience: 1.0,
            stream: None,
        }
    }
}

impl Options {
    /// The sequence that `seed` gives. Different seeds, adjacent or not, give unrelated sequences.
    pub fn new(seed: u64) -> Options {
        Options { seed: Some(seed), ..Options::default() }
    }

    /// Asks for puzzles of this shape. Any but 9x9 have no rating or technique.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Options {
        Options { size: Some(shape).into(), ..self }
    }

    /// Asks for a number of clues in this range.
    ///
    /// A count is drawn from the range, and clues are removed until that many are left or none can go. So the puzzles
    /// need not be minimal.
    #[must_use]
    pub fn clues(self, range: impl RangeBounds<usize>) -> Options {
        Options { clues: Some(Span::of(range)), ..self }
    }

    /// Asks for clues in a symmetric layout. A puzzle is then minimal if no clue can go together with its images.
    #[must_use]
    pub fn pattern(self, symmetry: Pattern) -> Options {
        Options { symmetry, ..self }
    }

    /// Checks that a puzzle could meet the options. Everything that takes them does this first.
    ///
    /// # Errors
    /// [`ErrorKind::Usage`](crate::ErrorKind::Usage) if a range is empty, the shape or the pattern allows no such
    /// count of clues, no such puzzle can have the rating or the depth, or the patience is not above 0.
    pub fn validate(&self) -> Result<(), Error> {
        Goal::new(self).map(drop)
    }

    /// A warning, if so many puzzles are likely to have the same solution twice, because their shape has few.
    pub fn repeat_warning(&self, count: u64) -> Option<String> {
        let shape = self.size.shape().ok()??;
        let grids: u64 = match shape.side() {
            4 => 288,
            6 => 28_200_960,
            8 => 29_136_487_207_403_520,
            _ => return None,
        };
        (count.saturating_mul(count) > grids).then(|| {
            let (grids, count) = (thousands(grids), thousands(count));
            format!(
                "repeats are likely: there are only {grids} full {shape} grids to be the solutions of {count} puzzles"
            )
        })
    }

    /// What gives these options a stream of their own, so that one seed does not give an easy and a hard puzzle the same
    /// solution. It covers those that are set, but for the seed, the size and the patience, and is 0 if none is.
    /// So a new option leaves every sequence as it was.
    pub(crate) fn digest(&self) -> u64 {
        let own = json!(self);
        let plain = json!(Options { seed: self.seed, size: self.size, patience: self.patience, ..Options::default() });
        let set: BTreeMap<_, _> =
            own.as_object().into_iter().flatten().filter(|(key, value)| plain[key] != **value).collect();
        if set.is_empty() { 0 } else { xxh3_64(json!(set).to_string().as_bytes()) }
    }

    /// What is asked for, as in "puzzles with 17 clues and depth 2", for a message.
    pub(crate) fn wishes(&self) -> String {
        fn words<T: End>(span: Span<T>) -> String {
            match span {
                Span { low: Some(low), high: None } => format!("{low} or more"),
                Span { low: None, high: Some(high) } => format!("at most {high}"),
                _ => span.to_string(),
            }
        }
        let wishes = [
            self.clues.map(|clues| format!("{} clues", words(clues))),
            (self.symmetry != Pattern::None).then(|| format!("{} symmetry", self.symmetry)),
            self.rating.map(|rating| format!("rating {}", words(rating))),
            self.technique.map(|technique| format!("technique {technique}")),
            self.effort.map(|effort| format!("effort {}", words(effort))),
            self.depth.map(|depth| format!("depth {}", words(depth))),
        ];
        format!("puzzles with {}", wishes.into_iter().flatten().collect::<Vec<_>>().join(" and "))
    }
}
