//! What to generate.

use std::{
    fmt::Display,
    ops::{Bound, RangeBounds, RangeInclusive},
};

use serde_json::{Value, json};

use super::{Pattern, pattern::Orbits};
use crate::{
    Error, Grids, Shape,
    error::Result,
    rate::{Rating, Scale, Technique},
    text::thousands,
};

/// The work after which a puzzle is given up on, at a patience of 1. Its unit is very roughly a microsecond.
const BUDGET: u64 = 8_000_000;

/// An endless sequence of puzzles. Puzzle `i` depends on these options and on `i` alone, in every release.
///
/// With nothing set but the seed, the puzzles are 9x9, minimal and of any difficulty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub(crate) seed: u64,
    pub(crate) shape: Shape,
    /// The lowest and the highest count. An open end depends on the shape.
    clues: Option<[Option<u64>; 2]>,
    pub(super) pattern: Pattern,
    pub(super) rating: Option<RangeInclusive<Rating>>,
    pub(super) technique: Option<Technique>,
    pub(super) effort: RangeInclusive<u64>,
    budget: u64,
}

impl Options {
    /// The sequence that `seed` gives. Different seeds, adjacent or not, give unrelated sequences.
    pub fn new(seed: u64) -> Options {
        let (shape, pattern, effort) = (Shape::CLASSIC, Pattern::None, 0..=u64::MAX);
        Options { seed, shape, clues: None, pattern, rating: None, technique: None, effort, budget: BUDGET }
    }

    /// Asks for puzzles of this shape. Any but 9x9 come as [`Grids`], and have no rating or technique.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Options {
        Options { shape, ..self }
    }

    /// Asks for a number of clues in this range: at 9x9, within 17 to 80.
    ///
    /// A count is drawn from the range, and clues are removed until that many are left or none can go. So the puzzles
    /// need not be minimal.
    #[must_use]
    pub fn clues(self, range: impl RangeBounds<usize>) -> Options {
        Options { clues: Some(ends(&range, |&count| count as u64)), ..self }
    }

    /// Asks for clues in a symmetric layout. A puzzle is then minimal if no clue can go together with its images.
    #[must_use]
    pub fn pattern(self, pattern: Pattern) -> Options {
        Options { pattern, ..self }
    }

    /// Asks for a [rating](crate::rate) in this range. If either end is above `7.5+`, it is on the
    /// [full scale](crate::rate::Scale::Full).
    #[must_use]
    pub fn rating(self, range: impl RangeBounds<Rating>) -> Options {
        let [low, high] = ends(&range, |rating| rating.0.into()).map(|end| end.map(|end| Rating(end as u8)));
        let low = low.unwrap_or_default();
        let top = if low > Rating::BEYOND { Rating::UNSOLVED } else { Rating::BEYOND };
        Options { rating: Some(low..=high.unwrap_or(top)), ..self }
    }

    /// Asks for puzzles whose hardest step uses this [technique](crate::rate::Difficulty::technique).
    #[must_use]
    pub fn technique(self, technique: Technique) -> Options {
        Options { technique: Some(technique), ..self }
    }

    /// Asks for an [effort](crate::rate::Difficulty::effort) in this range.
    #[must_use]
    pub fn effort(self, range: impl RangeBounds<u64>) -> Options {
        let [low, high] = ends(&range, |&effort| effort);
        Options { effort: low.unwrap_or(0)..=high.unwrap_or(u64::MAX), ..self }
    }

    /// Asks for at least this [effort](crate::rate::Difficulty::effort).
    #[must_use]
    pub fn min_effort(self, min_effort: u64) -> Options {
        Options { effort: min_effort..=*self.effort.end(), ..self }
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
    /// [`ErrorKind::Usage`](crate::ErrorKind::Usage) if a range is empty, the shape or the pattern allows no such
    /// count of clues, no such puzzle can have the rating, or the patience is not above 0.
    pub fn validate(&self) -> Result<(), Error> {
        if self.budget == 0 {
            return Err(Error::usage("the patience must be above 0"));
        }
        if self.effort.is_empty() {
            return Err(Error::usage(format_args!("the range of efforts {} is empty", span(&self.effort))));
        }
        self.clue_range().map_or(Ok(()), |clues| self.validate_clues(&clues))?;
        self.validate_band()
    }

    /// A warning, if so many puzzles are likely to have the same solution twice, because their shape has few.
    pub fn repeat_warning(&self, count: u64) -> Option<String> {
        let grids: u64 = match self.shape.side() {
            4 => 288,
            6 => 28_200_960,
            8 => 29_136_487_207_403_520,
            _ => return None,
        };
        (count.saturating_mul(count) > grids).then(|| {
            let (grids, count, shape) = (thousands(grids), thousands(count), self.shape);
            format!(
                "repeats are likely: there are only {grids} full {shape} grids to be the solutions of {count} puzzles"
            )
        })
    }

    fn validate_clues(&self, clues: &RangeInclusive<usize>) -> Result<()> {
        let ((low, high), (fewest, most)) = (clues.clone().into_inner(), clue_limits(self.shape));
        let size = if self.shape == Shape::CLASSIC { String::new() } else { format!(" at {}", self.shape) };
        let fault = if low.min(high) < fewest {
            format!("no puzzle with fewer than {fewest} clues has a unique solution{size}")
        } else if low.max(high) > most {
            format!("a puzzle has at most {most} clues{size}")
        } else if low > high {
            format!("the range of clues {low}..{high} is empty")
        } else if self.clue_counts().is_empty() {
            let is_possible = Orbits::new(self.shape, self.pattern).possible_counts();
            let nearest = [(fewest..low).rfind(|&n| is_possible[n]), (high..=most).find(|&n| is_possible[n])];
            format!("{} symmetry cannot have {} clues. Try {}.", self.pattern, span(clues), either(nearest))
        } else {
            return Ok(());
        };
        Err(Error::usage(fault))
    }

    pub(super) fn require_classic(&self) -> Result<()> {
        let fault = || Error::usage(format_args!("a Puzzle is 9x9, so ask for {} puzzles as Grids", self.shape));
        (self.shape == Shape::CLASSIC).then_some(()).ok_or_else(fault)
    }

    /// Empties the columns that have another shape, and gives them this one.
    pub(super) fn reshape(&self, columns: [&mut Grids; 2]) {
        columns
            .into_iter()
            .filter(|grids| grids.shape() != self.shape)
            .for_each(|grids| *grids = Grids::new(self.shape));
    }

    pub(super) fn clue_range(&self) -> Option<RangeInclusive<usize>> {
        let ([low, high], (fewest, most)) = (self.clues?, clue_limits(self.shape));
        Some(low.map_or(fewest, |low| low as usize)..=high.map_or(most, |high| high as usize))
    }

    /// The counts in the range of clues that the pattern allows. Empty if there is no range.
    pub(super) fn clue_counts(&self) -> Vec<usize> {
        let Some(range) = self.clue_range() else { return Vec::new() };
        let is_possible = Orbits::new(self.shape, self.pattern).possible_counts();
        range.filter(|&count| is_possible[count]).collect()
    }

    pub(super) fn limits_effort(&self) -> bool {
        self.effort != (0..=u64::MAX)
    }

    /// The work that one puzzle may take. Above 9x9, the time of a unit grows with about the fourth power of the cells.
    pub(super) fn budget(&self) -> u64 {
        self.budget.div_ceil(((self.shape.cells() as u64).pow(4) / 81u64.pow(4)).max(1))
    }

    /// All that the puzzles depend on, for checkpoints. That leaves out the patience.
    pub(crate) fn to_json(&self) -> Value {
        let mut recorded = json!({
            "seed": self.seed,
            "clues": self.clue_range().as_ref().map(span),
            "symmetry": self.pattern.name(),
            "rating": self.rating.as_ref().map(span),
            "min_effort": self.effort.start(),
        });
        // These are absent by default, as in the checkpoints of the first release.
        let later = [
            (self.shape != Shape::CLASSIC).then(|| ("box", json!(self.shape.boxes()))),
            self.technique.map(|technique| ("technique", json!(technique))),
            (*self.effort.end() < u64::MAX).then(|| ("max_effort", json!(self.effort.end()))),
        ];
        later.into_iter().flatten().for_each(|(key, value)| recorded[key] = value);
        recorded
    }

    /// How many puzzles make a fair share of work for a thread. It has no bearing on what they are.
    pub(crate) fn batch_len(&self) -> usize {
        let (cells, least_effort) = (self.shape.cells(), *self.effort.start());
        // About the clues of a minimal puzzle: 24 at 9x9, and 93 at 16x16.
        let typical = cells * (23 + self.shape.side()) / 107;
        match self.clue_range().map_or(cells, |clues| *clues.end()) {
            most if most + 4 <= typical || least_effort > 10 || self.scale() == Scale::Full => 1,
            most if most + 2 <= typical || self.limits_effort() || self.band().is_some() => 16 / cells.div_ceil(81),
            _ if self.shape.side() > 10 => 128,
            _ => 512,
        }
    }
}

/// The fewest clues that a puzzle might have, and the most.
fn clue_limits(shape: Shape) -> (usize, usize) {
    let fewest = match shape.side() {
        4 => 4,
        6 => 8,
        // McGuire, Tugemann and Civario, 2012.
        9 => 17,
        // Two digits that are never given could trade places.
        side => side - 1,
    };
    (fewest, shape.cells() - 1)
}

/// The first and the last number in a range, where it has them.
fn ends<T>(range: &impl RangeBounds<T>, number: impl Fn(&T) -> u64) -> [Option<u64>; 2] {
    let end = |bound: Bound<&T>, inward: i64| match bound {
        Bound::Included(end) => Some(number(end)),
        Bound::Excluded(end) => Some(number(end).saturating_add_signed(inward)),
        Bound::Unbounded => None,
    };
    [end(range.start_bound(), 1), end(range.end_bound(), -1)]
}

/// The nearest possible values below and above a request.
pub(super) fn either(nearest: [Option<impl Display>; 2]) -> String {
    nearest.iter().flatten().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
}

/// A range as the command line writes it.
pub(super) fn span<T: PartialEq + Display>(range: &RangeInclusive<T>) -> String {
    let (low, high) = (range.start(), range.end());
    if low == high { low.to_string() } else { format!("{low}..{high}") }
}
