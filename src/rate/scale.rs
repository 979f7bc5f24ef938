//! Ratings, and the techniques that earn them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::{
    error::Error,
    span::{End, Span},
};

/// A place on the scale: 0.0 for a full grid, and tenths from 1.0 on. It is serialised as a number.
///
/// ```
/// use sudolane::rate::Rating;
///
/// let rating: Rating = "7".parse()?;
/// assert_eq!((rating.to_string(), rating.tenths(), f64::from(rating)), ("7.0".into(), 70, 7.0));
/// # Ok::<(), sudolane::rate::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

impl Rating {
    /// 20.0: harder than anything that the scale can solve. No such 9x9 puzzle with clues is known.
    pub const UNSOLVED: Rating = Rating(200);

    /// 7.4: up to here a rating takes microseconds, since it needs no forcing chain.
    pub(crate) const QUICK: Rating = Rating(74);

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The rating with these tenths, at most 200.
    pub(crate) const fn exact(tenths: u8) -> Rating {
        Rating(tenths)
    }

    /// Every rating that a puzzle can be asked to have, in order, up to the highest that is known.
    pub(crate) fn known() -> impl DoubleEndedIterator<Item = Rating> {
        let singly = [10, 12, 15, 17, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44];
        singly.into_iter().chain(45..=54).chain(56..=62).chain(65..=119).map(Rating)
    }

    /// A chain gains a tenth for each of 4, 6, 8, 12, 16, 24 and so on that its complexity, less two, exceeds.
    pub(super) fn of_chain(base_tenths: u8, complexity: u32) -> Rating {
        let exceeded = complexity.saturating_sub(3).max(3);
        let doublings = exceeded.ilog2();
        Rating(base_tenths + (2 * doublings + (exceeded >> (doublings - 1) & 1) - 3) as u8)
    }
}

impl End for Rating {
    const HINT: &'static str =
        "a rating such as 4.2, a range such as 2.6..4.4, 7.5.. or ..3, or one of easy, medium, hard and extreme";

    fn step(self, steps: i8) -> Rating {
        Rating(self.tenths().saturating_add_signed(steps).min(Rating::UNSOLVED.tenths()))
    }

    fn band(name: &str) -> Option<Span<Rating>> {
        let (low, high) = match name {
            "easy" => (10, Some(25)),
            "medium" => (26, Some(44)),
            "hard" => (45, Some(74)),
            "extreme" => (75, None),
            _ => return None,
        };
        Some(Span { low: Some(Rating(low)), high: high.map(Rating) })
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> f64 {
        f64::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((*self).into())
    }
}

/// From a number, or from the text of one.
impl<'de> Deserialize<'de> for Rating {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Rating, D::Error> {
        let parsed = match Value::deserialize(deserializer)? {
            Value::String(text) => text.parse(),
            other => other.to_string().parse(),
        };
        parsed.map_err(de::Error::custom)
    }
}

/// Text that is not a rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rating. Give a number from 0 to 20 with at most one decimal.")]
pub struct ParseRatingError(String);

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Rating, ParseRatingError> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let tenths = match (whole.as_bytes(), tenth.as_bytes()) {
            ([b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9'], [b'0'..=b'9']) => format!("{whole}{tenth}").parse().ok(),
            _ => None,
        };
        let rating = tenths.map(Rating).filter(|&rating| rating <= Rating::UNSOLVED);
        rating.ok_or_else(|| ParseRatingError(text.to_owned()))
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
            /// Every technique. Later ones are only ever added at the end.
            pub const ALL: &[Technique] = &[$(Technique::$variant,)*];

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
    /// 7.5: a candidate of one cell goes with no choice for two others.
    AlignedTripletExclusion = "aligned triplet exclusion",
    /// From 7.5: an assumption about one digit leads to a contradiction on that digit alone.
    Nishio = "nishio",
    /// From 8.0: simple chains from every candidate of a cell have one conclusion.
    CellForcingChain = "cell forcing chain",
    /// From 8.0: simple chains from every place of a digit in a unit have one conclusion.
    RegionForcingChain = "region forcing chain",
    /// From 8.5: chains in which a fact may rest on several earlier ones.
    DynamicForcingChain = "dynamic forcing chain",
    /// From 9.0: dynamic chains that also use locked candidates, pairs and x-wings.
    DynamicPlusForcingChain = "dynamic+ forcing chain",
    /// From 9.5: dynamic chains that also use other chains.
    NestedForcingChain = "nested forcing chain",
}

/// Reads a [name](Technique::name) in either case, with or without its spaces and hyphens.
impl FromStr for Technique {
    type Err = Error;

    fn from_str(text: &str) -> Result<Technique, Error> {
        let bare = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        Technique::ALL.iter().copied().find(|technique| bare(technique.name()) == bare(text)).ok_or_else(|| {
            let names: Vec<_> = Technique::ALL.iter().map(|technique| technique.name()).collect();
            Error::usage(format_args!("{text:?} is not a technique. Choose from {}.", names.join(", ")))
        })
    }
}

impl Technique {
    /// A rating that none of its steps exceeds.
    pub(crate) fn ceiling(self) -> Rating {
        match self {
            _ if (self as u8) < Technique::MixedCycle as u8 => Rating::QUICK,
            // These have at most 242 nodes, and Nishio two ends of 82.
            Technique::MixedCycle | Technique::MixedChain | Technique::AlignedTripletExclusion | Technique::Nishio => {
                Rating(86)
            }
            _ => Rating::UNSOLVED,
        }
    }

    /// Whether it fills a cell with no pattern to be seen first.
    pub(super) fn is_single(self) -> bool {
        matches!(self, Technique::LastCell | Technique::HiddenSingle | Technique::NakedSingle)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

crate::as_text::serde_as_text!(Technique);
