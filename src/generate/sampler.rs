//! The steps that drawing and climbing share: making drafts, thinning them, and measuring the results.

use std::ops::RangeInclusive;

use super::{
    Options, Pair, Pattern,
    options::span,
    pattern::Orbits,
    solution,
    thin::{self, Draft},
};
use crate::{
    AnyGrid, Error, ErrorKind, Grids, InstructionSet, Lanes,
    error::Result,
    random::Random,
    rate::{self, Hardest, Rating},
};

/// Up to here ratings are quick to find, so they are worth finding to steer by even when they are too high.
const QUICK_RATING: Rating = Rating(28);

/// The gap of a rating that is too high and was not worked out.
const FAR_TOO_HARD: u64 = 20;

/// How far a puzzle is from what was asked for. The fields are in order of importance, and those after the first that
/// is not 0 are not measured.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shortfall {
    excess_clues: usize,
    effort_gap: u64,
    /// Whether the effort is too low, and not too high.
    pub lacks_effort: bool,
    rating_gap: u64,
    has_other_technique: bool,
}

impl Shortfall {
    pub fn is_met(self) -> bool {
        self == Shortfall::default()
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Measure {
    pub shortfall: Shortfall,
    /// What measuring cost, in the units of [`super::climb`].
    pub work: u64,
}

pub(super) struct Sampler {
    pub options: Options,
    pub orbits: Orbits,
    pub lanes: Lanes,
    /// The ratings that both the range and the technique allow.
    pub band: Option<RangeInclusive<Rating>>,
    clue_counts: Vec<usize>,
}

impl Sampler {
    pub fn new(options: &Options, simd: InstructionSet) -> Sampler {
        let (orbits, clue_counts) = (Orbits::new(options.shape, options.pattern), options.clue_counts());
        Sampler { options: options.clone(), orbits, lanes: Lanes::new(simd), band: options.band(), clue_counts }
    }

    /// A new full grid, to be thinned to a count of clues that is drawn from those asked for.
    #[inline]
    pub fn draw(&self, random: &mut Random) -> Draft {
        let solution = solution::draw(self.options.shape, &self.orbits.places, random);
        let floor =
            if self.clue_counts.is_empty() { 0 } else { self.clue_counts[random.below(self.clue_counts.len())] };
        Draft::new(Pair { puzzle: solution, solution }, &self.orbits, floor, random)
    }

    pub fn fewest_clues(&self) -> usize {
        self.clue_counts.first().copied().unwrap_or(0)
    }

    /// Thins the drafts in place.
    pub fn thin(&mut self, drafts: &mut [Draft], cancelled: &dyn Fn() -> bool) -> Result<()> {
        thin::thin(&mut self.lanes, &self.orbits, drafts, cancelled)
    }

    /// Measures all but the rating, which is dear and gains nothing from a batch; see [`Sampler::rate`].
    pub fn measure(&mut self, drafts: &[Draft], cancelled: &dyn Fn() -> bool) -> Result<Vec<Measure>> {
        let mut measures = vec![Measure::default(); drafts.len()];
        if let Some(&most) = self.clue_counts.last() {
            for (measure, draft) in measures.iter_mut().zip(drafts) {
                measure.shortfall.excess_clues = draft.pair.puzzle.clue_count().saturating_sub(most);
            }
        }
        if self.options.limits_effort() {
            let open: Vec<_> = measures.iter_mut().zip(drafts).filter(|(each, _)| each.shortfall.is_met()).collect();
            let efforts = self.efforts(open.iter().map(|(_, draft)| draft.pair.puzzle), cancelled)?;
            let (least, most) = self.options.effort.clone().into_inner();
            for ((measure, _), effort) in open.into_iter().zip(efforts) {
                measure.shortfall.effort_gap = effort.abs_diff(effort.clamp(least, most));
                measure.shortfall.lacks_effort = effort < least;
                measure.work += 8 * (1 + effort);
            }
        }
        Ok(measures)
    }

    /// Completes a measurement.
    #[inline]
    pub fn rate(&self, puzzle: &AnyGrid, measure: &mut Measure, cancelled: &dyn Fn() -> bool) -> Result<()> {
        let Some(band) = self.band.as_ref().filter(|_| measure.shortfall.is_met()) else { return Ok(()) };
        let ceiling = QUICK_RATING.max(*band.end());
        let hardest = hardest_up_to(puzzle, ceiling, cancelled)?;
        let (rating, technique) = (hardest.map(Hardest::rating), hardest.and_then(Hardest::technique));
        let gap = |rating: Rating| rating.0.abs_diff(rating.clamp(*band.start(), *band.end()).0);
        measure.shortfall.rating_gap = rating.map_or(FAR_TOO_HARD, |rating| gap(rating).into());
        measure.shortfall.has_other_technique = self.options.technique.is_some_and(|wanted| Some(wanted) != technique);
        measure.work += match rating.unwrap_or(ceiling) {
            Rating(..=28) => 25,
            Rating(29..=62) => 60,
            rating if rating <= Rating::BEYOND => 250,
            // The time doubles with about every 0.4.
            rating => 500 << ((rating.tenths().min(119) - 75) / 4),
        };
        Ok(())
    }

    fn efforts(&mut self, puzzles: impl Iterator<Item = AnyGrid>, cancelled: &dyn Fn() -> bool) -> Result<Vec<u64>> {
        let (mut grids, mut efforts) = (Grids::new(self.options.shape), Vec::new());
        grids.extend(puzzles);
        self.lanes.efforts_all(&grids, &mut efforts, cancelled).map(|()| efforts)
    }

    /// The error for a puzzle that was not found.
    pub fn give_up(&mut self, index: u64, nearest: &AnyGrid, cancelled: &dyn Fn() -> bool) -> Result<Error> {
        let (mut wanted, mut found) = (Vec::new(), vec![format!("{} clues", nearest.clue_count())]);
        wanted.extend(self.options.clue_range().map(|clues| format!("{} clues", span(&clues))));
        wanted.extend(self.options.rating.as_ref().map(|band| format!("rating {}", span(band))));
        wanted.extend(self.options.technique.map(|technique| format!("technique {technique}")));
        if self.band.is_some() {
            let hardest = hardest_up_to(nearest, self.options.scale().top(), cancelled)?;
            found.extend(hardest.map(|hardest| format!("rating {}", hardest.rating())));
        }
        if self.options.limits_effort() {
            wanted.push(match self.options.effort.clone().into_inner() {
                (least, u64::MAX) => format!("effort {least} or more"),
                _ => format!("effort {}", span(&self.options.effort)),
            });
            found.push(format!("effort {}", self.efforts([*nearest].into_iter(), cancelled)?[0]));
        }
        let (wanted, found) = (wanted.join(" and "), found.join(" and "));
        let minimal = if self.options.clue_range().is_none() { "minimal " } else { "" };
        let symmetric = if self.options.pattern == Pattern::None { "" } else { "symmetric " };
        let message = format!(
            "gave up on puzzle {index}: {minimal}{symmetric}puzzles with {wanted} are too rare, if there are any. \
             Widen the request, or raise the patience. The nearest found has {found}: {nearest}"
        );
        Ok(Error::new(ErrorKind::GaveUp, message))
    }
}

fn hardest_up_to(puzzle: &AnyGrid, ceiling: Rating, cancelled: &dyn Fn() -> bool) -> Result<Option<Hardest>> {
    rate::rating_up_to(&puzzle.to_classic().expect("only 9x9 puzzles are rated"), ceiling, cancelled)
}
