//! The steps that drawing and climbing share: making drafts, thinning them, and measuring the results.

use std::cmp::Reverse;

use super::{
    Pair,
    gap::{self, Gap},
    goal::{Goal, resistance_of_effort},
    pattern::Orbits,
    resistance::Prober,
    shortfall::{Attempt, Fit, Shortfall},
    solution,
    thin::{self, Draft},
};
use crate::{
    depth,
    error::Result,
    grid::{AnyGrid, Grids},
    random::Random,
    rate::{self, Hardest, Rating},
    span::{End, Span},
    workers::Workers,
};

/// Up to here ratings are quick to find, so they are worth finding to steer by even when they are too high.
const QUICK_RATING: Rating = Rating::exact(28);

/// The gap of a rating that is too high and was not worked out.
const FAR_TOO_HARD: u8 = 20;

const PROBES_IN_A_UNIT: u64 = 8;

pub(crate) struct Sampler<'a> {
    pub(super) goal: &'a Goal,
    pub(super) orbits: Orbits,
    pub(super) workers: &'a Workers<'a>,
    /// What has been spent, in the units of [`Goal::budget`].
    pub work: u64,
}

impl<'a> Sampler<'a> {
    pub fn new(goal: &'a Goal, workers: &'a Workers<'a>) -> Sampler<'a> {
        Sampler { goal, orbits: Orbits::new(goal.shape, goal.symmetry), workers, work: 0 }
    }

    /// A new full grid, to be thinned to a count of clues that is drawn from those asked for.
    #[inline]
    pub(super) fn draw(&self, random: &mut Random) -> Draft {
        let Goal { shape, clue_counts, is_minimal, .. } = self.goal;
        let solution = solution::draw(*shape, &self.orbits.places, random);
        let floor = if *is_minimal { 0 } else { clue_counts[random.below(clue_counts.len())] };
        Draft::new(Pair { puzzle: solution, solution }, &self.orbits, floor, random)
    }

    /// Drops the drafts that seem to resist less than `floor`. That is far cheaper than to thin and screen them.
    pub(super) fn drop_unpromising(&mut self, drafts: &mut Vec<Draft>, floor: u32) {
        let mut prober = Prober::new(self.goal.shape, self.workers);
        drafts.retain(|draft| prober.looks_promising(&draft.pair, floor));
        self.work += prober.probes / PROBES_IN_A_UNIT;
    }

    /// Thins the drafts in place.
    pub(super) fn thin(&self, drafts: &mut [Draft]) -> Result<()> {
        thin::thin(&mut self.workers.lanes(), &self.orbits, drafts, &|| self.workers.has_stopped())
    }

    /// Measures the clues, and then the resistance if it is at least `floor`. The rest is dear, and gains little from a
    /// batch; see [`Sampler::examine`].
    pub(super) fn screen(&mut self, drafts: &[Draft], floor: u32) -> Result<Vec<Shortfall>> {
        let gap_of = |draft: &Draft| Shortfall { clue_gap: self.goal.clue_gap(&draft.pair), ..Shortfall::default() };
        let mut shortfalls: Vec<_> = drafts.iter().map(gap_of).collect();
        if self.goal.resistance.is_some() {
            let mut prober = Prober::new(self.goal.shape, self.workers);
            for (draft, shortfall) in drafts.iter().zip(&mut shortfalls).filter(|(_, each)| each.clue_gap == 0) {
                shortfall.resistance = Reverse(prober.resistance(&draft.pair, floor)?);
            }
            self.work += prober.probes / PROBES_IN_A_UNIT;
        }
        if self.goal.seeks_few_clues() && self.goal.is_thorough() {
            for (draft, shortfall) in drafts.iter().zip(&mut shortfalls) {
                shortfall.looseness = self.gaps_of(&draft.pair).iter().map(Gap::openness).sum();
            }
        }
        Ok(shortfalls)
    }

    /// The puzzle less each of its orbits.
    pub(super) fn gaps_of(&self, pair: &Pair) -> Vec<Gap> {
        let given = self.orbits.all.iter().filter(|orbit| orbit.is_given_in(&pair.puzzle));
        let mut gaps: Vec<_> = given.map(|orbit| Gap::left_by(orbit, pair)).collect();
        gap::settle(&mut gaps, self.goal.shape, self.workers);
        gaps
    }

    /// Completes the measurement of a puzzle that has passed the screen.
    #[inline]
    pub(super) fn examine(&mut self, pair: &Pair, shortfall: &mut Shortfall) -> Result<()> {
        let goal = self.goal;
        if shortfall.clue_gap > 0 || goal.resistance.is_some_and(|least| shortfall.resistance.0 < least) {
            return Ok(());
        }
        shortfall.fit = Fit::Met;
        if let Some(span) = goal.effort {
            let effort = self.effort(&pair.puzzle)?;
            self.work += 8 * (1 + effort);
            let is_earned =
                goal.resistance.is_none() || shortfall.resistance.0 >= resistance_of_effort(effort, goal.shape);
            shortfall.fit = if is_earned { fit(span, Some(effort)) } else { Fit::Unmet };
        }
        if let Some(span) = goal.depth.filter(|_| shortfall.is_met()) {
            let ceiling = span.high.unwrap_or(span.low.unwrap_or(0).step(-1));
            let depth = self.depth(pair, ceiling)?;
            self.work += 4 << (3 * depth.unwrap_or(ceiling).min(8));
            shortfall.fit = fit(span, depth);
        }
        if let Some(band) = goal.band.filter(|_| shortfall.is_met()) {
            self.examine_rating(&pair.puzzle, band, shortfall)?;
        }
        Ok(())
    }

    /// Whether the goal allows a puzzle's rating.
    pub fn is_rated_as_asked(&mut self, puzzle: &AnyGrid) -> Result<bool> {
        let Some(band) = self.goal.band else { return Ok(true) };
        let mut shortfall = Shortfall::default();
        self.examine_rating(puzzle, band, &mut shortfall)?;
        Ok(shortfall.is_met())
    }

    fn examine_rating(&mut self, puzzle: &AnyGrid, band: Span<Rating>, shortfall: &mut Shortfall) -> Result<()> {
        let technique = self.goal.technique;
        let enough = if technique.is_some() { Rating::UNSOLVED } else { band.low.unwrap_or_default().step(-1) };
        let ceiling = band.high.unwrap_or(enough).max(QUICK_RATING);
        let hardest = self.hardest(puzzle, ceiling)?;
        let rating = hardest.map(Hardest::rating);
        shortfall.fit = match fit(band, rating) {
            Fit::Met if technique.is_some() && hardest.and_then(Hardest::technique) != technique => Fit::Unmet,
            // Where the rating steers, it does so from both sides.
            Fit::TooHard if self.goal.resistance.is_none() => Fit::Unmet,
            fit => fit,
        };
        if !shortfall.is_met() {
            let (low, high) = (band.low.unwrap_or_default(), band.high.unwrap_or(Rating::UNSOLVED));
            let gap = |rating: Rating| rating.tenths().abs_diff(rating.clamp(low, high).tenths());
            shortfall.rating_gap = rating.map_or(FAR_TOO_HARD, gap);
        }
        self.work += match rating.unwrap_or(ceiling).tenths() {
            ..=28 => 25,
            29..=62 => 60,
            63..=74 => 250,
            // The time doubles with about every 0.4.
            tenths => 500 << ((tenths.min(119) - 75) / 4),
        };
        Ok(())
    }

    fn effort(&self, puzzle: &AnyGrid) -> Result<u64> {
        let mut efforts = Vec::new();
        self.workers.lanes().efforts_all(&Grids::from(*puzzle), &mut efforts, || self.workers.has_stopped())?;
        Ok(efforts[0])
    }

    fn depth(&self, pair: &Pair, ceiling: u8) -> Result<Option<u8>> {
        depth::of_unique((&Grids::from(pair.puzzle)).into(), 0, pair.solution.digits(), ceiling, self.workers)
    }

    fn hardest(&self, puzzle: &AnyGrid, ceiling: Rating) -> Result<Option<Hardest>> {
        let puzzle = puzzle.to_classic().expect("only 9x9 puzzles are rated");
        rate::rating_up_to(&puzzle, ceiling, &|| self.workers.has_stopped())
    }

    /// What a puzzle has of all that the goal asks about, for a message.
    pub(super) fn describe(&self, Attempt { pair, .. }: &Attempt) -> Result<String> {
        let mut facts = vec![format!("{} clues", pair.puzzle.clue_count())];
        if self.goal.band.is_some() {
            facts.extend(self.hardest(&pair.puzzle, Rating::UNSOLVED)?.map(|step| format!("rating {}", step.rating())));
        }
        if self.goal.effort.is_some() {
            facts.push(format!("effort {}", self.effort(&pair.puzzle)?));
        }
        if self.goal.depth.is_some() {
            facts.push(self.depth(pair, 2)?.map_or("depth above 2".to_owned(), |depth| format!("depth {depth}")));
        }
        Ok(format!("{}: {}", facts.join(" and "), pair.puzzle))
    }
}

/// `None` is a value above the ceiling to which it was worked out.
fn fit<T: End>(span: Span<T>, value: Option<T>) -> Fit {
    match value {
        Some(value) if span.contains(value) => Fit::Met,
        Some(value) if span.low.is_some_and(|low| value < low) => Fit::Unmet,
        None if span.high.is_none() => Fit::Met,
        _ => Fit::TooHard,
    }
}
