//! What to generate.

use std::{
    fmt::Display,
    ops::{Bound, RangeBounds, RangeInclusive},
};

use serde_json::{Value, json};

use super::{Pattern, climb::BUDGET};
use crate::{Error, error::Result, rate::Rating};

/// No puzzle with fewer clues has a unique solution (McGuire, Tugemann and Civario, 2012).
pub(super) const FEWEST_CLUES: usize = 17;
const MOST_CLUES: usize = 80;

/// Each step rated 1.0 completes one of the 27 units, so a puzzle with that rating has at most 27 blanks.
const LAST_CELL: Rating = Rating(10);
const FEWEST_CLUES_FOR_LAST_CELL: usize = 81 - 27;

/// The ratings that a puzzle can have, in tenths: those of the techniques up to 4.4, and then runs of values.
const EASY_RATINGS: [u8; 17] = [10, 12, 15, 17, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44];
const HARD_RATINGS: [RangeInclusive<u8>; 3] = [45..=54, 56..=62, 65..=75];

/// An endless sequence of puzzles. Puzzle `i` depends on these options and on `i` alone, in every release.
///
/// With nothing set but the seed, the puzzles are minimal and of any difficulty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub(crate) seed: u64,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) pattern: Pattern,
    pub(super) rating: Option<RangeInclusive<Rating>>,
    pub(super) min_effort: u64,
    pub(super) budget: u64,
}

impl Options {
    /// The sequence that `seed` gives. Different seeds, adjacent or not, give unrelated sequences.
    pub fn new(seed: u64) -> Options {
        Options { seed, clues: None, pattern: Pattern::None, rating: None, min_effort: 0, budget: BUDGET }
    }

    /// Asks for a number of clues in this range, within 17 to 80.
    ///
    /// A count is drawn from the range, and clues are removed until that many are left or none can go. So the puzzles
    /// need not be minimal.
    #[must_use]
    pub fn clues(self, range: impl RangeBounds<usize>) -> Options {
        Options { clues: Some(closed(&range, |&count| count, FEWEST_CLUES..=MOST_CLUES)), ..self }
    }

    /// Asks for clues in a symmetric layout. A puzzle is then minimal if no clue can go together with its images.
    #[must_use]
    pub fn pattern(self, pattern: Pattern) -> Options {
        Options { pattern, ..self }
    }

    /// Asks for a [rating](crate::rate) in this range.
    #[must_use]
    pub fn rating(self, range: impl RangeBounds<Rating>) -> Options {
        let tenths = closed(&range, |rating| rating.tenths().into(), 0..=Rating::BEYOND.tenths().into());
        Options { rating: Some(Rating(*tenths.start() as u8)..=Rating(*tenths.end() as u8)), ..self }
    }

    /// Asks for at least this [effort](crate::rate::Difficulty::effort).
    #[must_use]
    pub fn min_effort(self, min_effort: u64) -> Options {
        Options { min_effort, ..self }
    }

    /// Multiplies the work that one puzzle may take before it is given up on. At the default of 1, that is some
    /// seconds of one core. A puzzle that is found is the same at any patience.
    #[must_use]
    pub fn patience(self, factor: f64) -> Options {
        Options { budget: (BUDGET as f64 * factor).ceil() as u64, ..self }
    }

    /// Checks that a puzzle could meet the options. Everything that takes them does this first.
    ///
    /// # Errors
    /// [`ErrorKind::Usage`](crate::ErrorKind::Usage) if a range is empty, the clues are not within 17 to 80, the
    /// pattern allows no such count, no such puzzle can have the rating, or the patience is not above 0.
    pub fn validate(&self) -> Result<(), Error> {
        if self.budget == 0 {
            return Err(Error::usage("the patience must be above 0"));
        }
        self.clues.as_ref().map_or(Ok(()), |clues| self.validate_clues(clues))?;
        self.rating.as_ref().map_or(Ok(()), |band| self.validate_rating(band))
    }

    fn validate_clues(&self, clues: &RangeInclusive<usize>) -> Result<()> {
        let (low, high) = (*clues.start(), *clues.end());
        let fault = if low.min(high) < FEWEST_CLUES {
            format!("no puzzle with fewer than {FEWEST_CLUES} clues has a unique solution")
        } else if low.max(high) > MOST_CLUES {
            format!("a puzzle has at most {MOST_CLUES} clues")
        } else if low > high {
            format!("the range of clues {low}..{high} is empty")
        } else if self.clue_counts().is_empty() {
            let allowed = |count: &usize| self.pattern.clue_counts() >> count & 1 == 1;
            let nearest = [(FEWEST_CLUES..low).rfind(allowed), (high..=MOST_CLUES).find(allowed)];
            format!("{} symmetry cannot have {} clues. Try {}.", self.pattern, span(clues), either(nearest))
        } else {
            return Ok(());
        };
        Err(Error::usage(fault))
    }

    fn validate_rating(&self, band: &RangeInclusive<Rating>) -> Result<()> {
        let scale = || EASY_RATINGS.into_iter().chain(HARD_RATINGS.into_iter().flatten()).map(Rating);
        let has_many_clues = self.clues.as_ref().is_some_and(|clues| *clues.end() >= FEWEST_CLUES_FOR_LAST_CELL);
        let fault = match scale().rfind(|rating| band.contains(rating)) {
            None if band.is_empty() => format!("the range of ratings {}..{} is empty", band.start(), band.end()),
            None => {
                let nearest =
                    [scale().rfind(|rating| rating < band.start()), scale().find(|rating| rating > band.end())];
                format!("no puzzle is rated {}. Try {}.", span(band), either(nearest))
            }
            Some(LAST_CELL) if !has_many_clues => format!(
                "a puzzle rated {LAST_CELL} has at least {FEWEST_CLUES_FOR_LAST_CELL} clues. Ask for that many."
            ),
            Some(_) => return Ok(()),
        };
        Err(Error::usage(fault))
    }

    /// The counts in the range of clues that the pattern allows. Empty if there is no range.
    pub(super) fn clue_counts(&self) -> Vec<usize> {
        let allowed = self.pattern.clue_counts();
        self.clues.clone().into_iter().flatten().filter(|count| allowed >> count & 1 == 1).collect()
    }

    /// All that the puzzles depend on, for checkpoints. That leaves out the patience.
    pub(crate) fn to_json(&self) -> Value {
        json!({
            "seed": self.seed,
            "clues": self.clues.as_ref().map(span),
            "symmetry": self.pattern.name(),
            "rating": self.rating.as_ref().map(span),
            "min_effort": self.min_effort,
        })
    }

    /// How many puzzles make a fair share of work for a thread. It has no bearing on what they are.
    pub(crate) fn batch_len(&self) -> usize {
        match self.clues.as_ref().map_or(MOST_CLUES, |clues| *clues.end()) {
            _ if self.min_effort > 10 => 1,
            ..=20 => 1,
            _ if self.min_effort > 0 || self.rating.is_some() => 16,
            21..=22 => 16,
            _ => 512,
        }
    }
}

/// `range` with both ends included, and with those of `whole` where it has none.
fn closed<T>(
    range: &impl RangeBounds<T>,
    number: impl Fn(&T) -> usize,
    whole: RangeInclusive<usize>,
) -> RangeInclusive<usize> {
    let low = match range.start_bound() {
        Bound::Included(low) => number(low),
        Bound::Excluded(low) => number(low).saturating_add(1),
        Bound::Unbounded => *whole.start(),
    };
    let high = match range.end_bound() {
        Bound::Included(high) => number(high),
        Bound::Excluded(high) => number(high).saturating_sub(1),
        Bound::Unbounded => *whole.end(),
    };
    low..=high
}

/// The nearest possible values below and above a request.
fn either(nearest: [Option<impl Display>; 2]) -> String {
    nearest.iter().flatten().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
}

/// A range as the command line writes it.
pub(super) fn span<T: PartialEq + Display>(range: &RangeInclusive<T>) -> String {
    let (low, high) = (range.start(), range.end());
    if low == high { low.to_string() } else { format!("{low}..{high}") }
}
