//! The ratings that a request allows.

use super::{Options, goal::either};
use crate::{
    error::{Error, Result},
    grid::Shape,
    rate::{Rating, Technique},
    span::Span,
};

/// Each step rated 1.0 completes one of the 27 units, so a puzzle with that rating has at most 27 blanks.
const LAST_CELL: Rating = Rating::exact(10);
const FEWEST_CLUES_FOR_LAST_CELL: usize = 81 - 27;

/// The ratings that both the range and the technique allow, if either is asked for.
pub(super) fn band(options: &Options, shape: Shape) -> Result<Option<Span<Rating>>> {
    let band = match (options.rating, options.technique.map(ratings_of)) {
        (None, None) => return Ok(None),
        (Some(band), None) | (None, Some(band)) => band,
        (Some(a), Some(b)) => Span { low: a.low.max(b.low), high: a.high.into_iter().chain(b.high).min() },
    };
    let has_many_clues =
        options.clues.is_some_and(|clues| clues.high.is_none_or(|most| most >= FEWEST_CLUES_FOR_LAST_CELL));
    let fault = match (Rating::known().rfind(|&rating| band.contains(rating)), options.technique) {
        _ if shape != Shape::CLASSIC => {
            format!("only 9x9 puzzles have a rating and a technique, not {shape}. Ask for an effort or a depth.")
        }
        (None, Some(technique)) => match ratings_of(technique) {
            Span { low: Some(lowest), high: None } => format!("{technique} is rated {lowest} or more"),
            ratings => format!("{technique} is rated {ratings}"),
        },
        (None, _) if band.is_empty() => format!("the range of ratings {band} is empty"),
        (None, _) => {
            let below = Rating::known().rfind(|&rating| band.low.is_some_and(|low| rating < low));
            let above = Rating::known().find(|&rating| band.high.is_some_and(|high| rating > high));
            format!("no puzzle is rated {band}. Try {}.", either([below, above]))
        }
        (Some(LAST_CELL), _) if !has_many_clues => {
            format!("a puzzle rated {LAST_CELL} has at least {FEWEST_CLUES_FOR_LAST_CELL} clues. Ask for that many.")
        }
        _ => return Ok(Some(band)),
    };
    Err(Error::usage(fault))
}

/// The ratings that a technique gives. They steer the search for it, so they are part of the seeded output.
fn ratings_of(technique: Technique) -> Span<Rating> {
    use Technique::*;
    let between = |low, high| Span::of(Rating::exact(low)..=Rating::exact(high));
    let exactly = |tenths| between(tenths, tenths);
    let or_more = |tenths| Span::of(Rating::exact(tenths)..);
    match technique {
        LastCell => exactly(10),
        HiddenSingle => between(12, 15),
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
        UniqueRectangle => between(45, 48),
        UniqueLoop => between(46, 53),
        NakedQuad => exactly(50),
        Jellyfish => exactly(52),
        HiddenQuad => exactly(54),
        BivalueUniversalGrave => between(56, 61),
        AlignedPairExclusion => exactly(62),
        XCycle | YCycle => between(65, 74),
        XChain => between(66, 74),
        MixedCycle | MixedChain => between(70, 74),
        AlignedTripletExclusion => exactly(75),
        Nishio => or_more(75),
        CellForcingChain | RegionForcingChain => or_more(80),
        DynamicForcingChain => or_more(85),
        DynamicPlusForcingChain => or_more(90),
        NestedForcingChain => or_more(95),
    }
}
