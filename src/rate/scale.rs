//! Ratings, and the techniques that earn them.

use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};

/// A place on the scale: 0.0 for a full grid, 1.0 to 7.4 in tenths, or `7.5+`.
///
/// ```
/// use sudolane::rate::Rating;
///
/// assert_eq!("7".parse::<Rating>()?.to_string(), "7.0");
/// assert!("7.4".parse::<Rating>()? < Rating::BEYOND);
/// # Ok::<(), sudolane::rate::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

impl Rating {
    /// `7.5+`: harder than anything that the techniques here can solve.
    pub const BEYOND: Rating = Rating(75);

    /// Ten times the rating; 75 for [`Rating::BEYOND`].
    pub const fn tenths(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}{}", self.0 / 10, self.0 % 10, if *self == Rating::BEYOND { "+" } else { "" }))
    }
}

/// A rating is serialised as the text that it prints as, since `7.5+` is no number.
impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Text that is not a rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rating. Give a number from 0 to 7.4 with at most one decimal, or 7.5+ for all that is harder.")]
pub struct ParseRatingError(String);

impl FromStr for Rating {
    type Err = ParseRatingError;

    /// Numbers above 7.4 are refused: reading `9.0` as `7.5+` would promise a distinction that is not made.
    fn from_str(text: &str) -> Result<Rating, ParseRatingError> {
        let tenths = match *text.as_bytes() {
            [b'7', b'.', b'5', b'+'] => return Ok(Rating::BEYOND),
            [whole @ b'0'..=b'9'] => Some((whole - b'0') * 10),
            [whole @ b'0'..=b'9', b'.', tenth @ b'0'..=b'9'] => Some((whole - b'0') * 10 + (tenth - b'0')),
            _ => None,
        };
        tenths.map(Rating).filter(|&rating| rating < Rating::BEYOND).ok_or_else(|| ParseRatingError(text.to_owned()))
    }
}

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A kind of logical step.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
        }

        impl Technique {
            /// The words that stand for this technique in output.
            pub fn name(self) -> &'static str {
                match self {
                    $(Technique::$variant => $name,)*
                }
            }
        }
    };
}

techniques! {
    /// 1.0: a unit has one blank left.
    LastCell = "last cell",
    /// 1.2 in a box, 1.5 in a line: a digit has one place left in a unit.
    HiddenSingle = "hidden single",
    /// 1.7: pointing that leaves a hidden single in a neighbouring box.
    DirectPointing = "direct pointing",
    /// 2.0: a hidden pair that leaves a hidden single in its unit.
    DirectHiddenPair = "direct hidden pair",
    /// 2.3: a cell has one candidate left.
    NakedSingle = "naked single",
    /// 2.5: a hidden triple that leaves a hidden single in its unit.
    DirectHiddenTriple = "direct hidden triple",
    /// 2.6: a digit's places in a box are all in one line.
    Pointing = "pointing",
    /// 2.8: a digit's places in a line are all in one box.
    Claiming = "claiming",
    /// 3.0: two cells of a unit have two candidates between them.
    NakedPair = "naked pair",
    /// 3.2: a digit's places in two lines are all in two crossing lines.
    XWing = "x-wing",
    /// 3.4: two digits have two places between them in a unit.
    HiddenPair = "hidden pair",
    /// 3.6: three cells of a unit have three candidates between them.
    NakedTriple = "naked triple",
    /// 3.8: a digit's places in three lines are all in three crossing lines.
    Swordfish = "swordfish",
    /// 4.0: three digits have three places between them in a unit.
    HiddenTriple = "hidden triple",
    /// 4.2: a cell with candidates xy sees one with xz and one with yz.
    XyWing = "xy-wing",
    /// 4.4: a cell with candidates xyz sees one with xz and one with yz.
    XyzWing = "xyz-wing",
    /// 4.5 to 4.8: four cells must not be left with two digits that could be swapped.
    UniqueRectangle = "unique rectangle",
    /// 4.6 to 5.3: six or more cells must not be left with two digits that could be swapped.
    UniqueLoop = "unique loop",
    /// 5.0: four cells of a unit have four candidates between them.
    NakedQuad = "naked quad",
    /// 5.2: a digit's places in four lines are all in four crossing lines.
    Jellyfish = "jellyfish",
    /// 5.4: four digits have four places between them in a unit.
    HiddenQuad = "hidden quad",
    /// 5.6 to 6.1: the blanks must not be left with two candidates each and two places for each digit of a unit.
    BivalueUniversalGrave = "bivalue universal grave",
    /// 6.2: a candidate of one cell goes with no candidate of another.
    AlignedPairExclusion = "aligned pair exclusion",
    /// From 6.5: a closed chain on one digit.
    XCycle = "x-cycle",
    /// From 6.5: a closed chain through cells with two candidates.
    YCycle = "y-cycle",
    /// From 6.6: an open chain on one digit.
    XChain = "x-chain",
    /// From 7.0: a closed chain with links of any kind.
    MixedCycle = "mixed cycle",
    /// From 7.0: an open chain with links of any kind.
    MixedChain = "mixed chain",
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The rating and the technique of a puzzle's hardest step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hardest {
    pub(super) rating: Rating,
    pub(super) technique: Option<Technique>,
}

impl Hardest {
    pub(super) const BEYOND: Hardest = Hardest { rating: Rating::BEYOND, technique: None };

    pub(crate) fn rating(self) -> Rating {
        self.rating
    }

    pub(crate) fn technique(self) -> Option<Technique> {
        self.technique
    }
}

/// How hard a puzzle is: for a person, and for a plain search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Difficulty {
    pub(super) hardest: Hardest,
    pub(super) effort: u64,
}

impl Difficulty {
    /// The rating of the hardest step.
    pub fn rating(self) -> Rating {
        self.hardest.rating
    }

    /// The technique of the first step with that rating. A full grid has none, and nor has a puzzle rated `7.5+`.
    pub fn technique(self) -> Option<Technique> {
        self.hardest.technique
    }

    /// The guesses that a plain search makes to solve the puzzle and prove it unique, as a rounded mean over eight
    /// symmetries. It is the same in every release, and tells apart the puzzles rated `7.5+`.
    pub fn effort(self) -> u64 {
        self.effort
    }
}
