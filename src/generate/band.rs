//! The ratings that a request allows.

use std::ops::RangeInclusive;

use super::{
    Options,
    options::{either, span},
};
use crate::{
    Error, Shape,
    error::Result,
    rate::{Rating, Scale, Technique},
};

/// Each step rated 1.0 completes one of the 27 units, so a puzzle with that rating has at most 27 blanks.
const LAST_CELL: Rating = Rating(10);
const FEWEST_CLUES_FOR_LAST_CELL: usize = 81 - 27;

impl Options {
    /// The ratings that both the range and the technique allow, if either is asked for.
    pub(super) fn band(&self) -> Option<RangeInclusive<Rating>> {
        let (Some(band), Some(technique)) = (&self.rating, self.technique) else {
            return self.rating.clone().or(self.technique.map(ratings_of));
        };
        let (lowest, highest) = ratings_of(technique).into_inner();
        Some(lowest.max(*band.start())..=if *band.end() == Rating::BEYOND { highest } else { highest.min(*band.end()) })
    }

    /// The scale on which the puzzles are rated.
    pub(crate) fn scale(&self) -> Scale {
        if self.band().is_some_and(|band| *band.end() > Rating::BEYOND) { Scale::Full } else { Scale::Basic }
    }

    pub(super) fn validate_band(&self) -> Result<()> {
        let Some(band) = self.band() else { return Ok(()) };
        let has_many_clues = self.clue_range().is_some_and(|clues| *clues.end() >= FEWEST_CLUES_FOR_LAST_CELL);
        let fault = match (Rating::known().rfind(|rating| band.contains(rating)), self.technique) {
            _ if self.shape != Shape::CLASSIC => {
                format!("only 9x9 puzzles have a rating and a technique, not {}. Ask for an effort.", self.shape)
            }
            (None, Some(technique)) => match ratings_of(technique).into_inner() {
                (lowest, Rating::UNSOLVED) => format!("{technique} is rated {lowest} or more"),
                (lowest, highest) => format!("{technique} is rated {}", span(&(lowest..=highest))),
            },
            (None, _) if band.is_empty() => format!("the range of ratings {}..{} is empty", band.start(), band.end()),
            (None, _) => {
                let below = Rating::known().rfind(|rating| rating < band.start());
                let above = Rating::known().find(|rating| rating > band.end());
                format!("no puzzle is rated {}. Try {}.", span(&band), either([below, above]))
            }
            (Some(LAST_CELL), _) if !has_many_clues => format!(
                "a puzzle rated {LAST_CELL} has at least {FEWEST_CLUES_FOR_LAST_CELL} clues. Ask for that many."
            ),
            _ => return Ok(()),
        };
        Err(Error::usage(fault))
    }
}

/// The ratings that a technique gives. They steer the search for it, so they are part of the seeded output.
fn ratings_of(technique: Technique) -> RangeInclusive<Rating> {
    use Technique::*;
    let exactly = |tenths| (tenths, tenths);
    let or_more = |tenths| (tenths, Rating::UNSOLVED.tenths());
    let (lowest, highest) = match technique {
        LastCell => exactly(10),
        HiddenSingle => (12, 15),
        DirectPointing => exactly(17),
        DirectHiddenPair => exactly(20),
        NakedSingle => exactly(23),
        DirectHiddenTriple => exactly(25),
        Pointing => exactly(26),
        Claiming => exactly(28),
        NakedPair => exactly(30),
        XWing => exactly(32),
        HiddenPair => exactly(34),
        NakedTriple => exactly(36),
        Swordfish => exactly(38),
        HiddenTriple => exactly(40),
        XyWing => exactly(42),
        XyzWing => exactly(44),
        UniqueRectangle => (45, 48),
        UniqueLoop => (46, 53),
        NakedQuad => exactly(50),
        Jellyfish => exactly(52),
        HiddenQuad => exactly(54),
        BivalueUniversalGrave => (56, 61),
        AlignedPairExclusion => exactly(62),
        XCycle | YCycle => (65, 74),
        XChain => (66, 74),
        MixedCycle | MixedChain => (70, 74),
        AlignedTripletExclusion => exactly(75),
        Nishio => or_more(75),
        CellForcingChain | RegionForcingChain => or_more(80),
        DynamicForcingChain => or_more(85),
        DynamicPlusForcingChain => or_more(90),
        NestedForcingChain => or_more(95),
    };
    Rating::exact(lowest)..=Rating::exact(highest)
}
