//! The neighbourhood search, for what is too rare to be drawn by chance.
//!
//! A pool holds the puzzles nearest to the goal. The nearest is taken out and replaced by its neighbours, each thinned
//! again. No puzzle is visited twice, in any disguise, so the search walks along plateaus and backs out of dead ends.
//!
//! Every constant here is part of the seeded output. So is the count of work, which is why it is reckoned from facts
//! about the puzzles, and not from a clock or from the solver's guesses.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    Pair, Pattern,
    gap::{self, Gap},
    neighbours::neighbours,
    resistance::STUCK,
    sampler::Sampler,
    shortfall::{Attempt, Fit, Shortfall},
    thin::Draft,
};
use crate::{error::Result, grid::AnyGrid, random::Random};

const WORK_TO_DRAW: u64 = 30;
const WORK_TO_THIN: u64 = 12;
const WORK_TO_LIST: u64 = 10;
const WORK_TO_ASK: u64 = 100;

/// The new grids in one step.
const DRAWS: usize = 48;

const POOL: usize = 1024;

/// Puzzles with one solution are much alike, so only this many of them are taken from one gap, and few are replaced by their
/// neighbours. That does not hold for puzzles with clues to spare, nearly all of whose neighbours share their solution.
const FROM_ONE_SOLUTION: usize = 3;

/// The most neighbours of one puzzle that are tried, by a thorough search and by another.
const CHILDREN_IF_THOROUGH: usize = 256;
const CHILDREN: usize = 48;

/// Nearly all the neighbours of a sparse puzzle come from this many of its tightest gaps.
const TIGHTEST_GAPS: usize = 8;

/// A puzzle is given up once it seems to resist less than this share of the record, in hundredths.
const HOPELESS: u32 = 75;

/// See [`Climb::bar`]. Above the highest, resistance says no more about the rating.
const BAR_STEP: u32 = 20;
const HIGHEST_BAR: u32 = 2950;

pub(crate) struct Climb<'a, 'b> {
    sampler: &'a mut Sampler<'b>,
    random: &'a mut Random,
    budget: u64,
    /// The steps that are to be spent on new grids.
    draws_due: u32,
    /// Screened puzzles that have yet to be examined, with the most promising last.
    pending: Vec<Attempt>,
    /// The nearest to the goal is last, and among equals the newest.
    pool: Vec<(Shortfall, Box<Pair>)>,
    visited: HashSet<u64>,
    /// For each solution, how many of its puzzles have been replaced by their neighbours.
    expansions: HashMap<u64, u32>,
    /// The best since the last new start, and the steps since that or the last find.
    record: Option<Shortfall>,
    stalled: u32,
    nearest: Option<Attempt>,
    /// The resistance below which no puzzle is rated. It rises with each that is too easy, and falls with each other.
    bar: u32,
}

impl<'a, 'b> Climb<'a, 'b> {
    pub fn new(sampler: &'a mut Sampler<'b>, random: &'a mut Random, budget: u64) -> Climb<'a, 'b> {
        sampler.work = 0;
        Climb {
            sampler,
            random,
            budget,
            draws_due: 0,
            pending: Vec::new(),
            pool: Vec::new(),
            visited: HashSet::new(),
            expansions: HashMap::new(),
            record: None,
            stalled: 0,
            nearest: None,
            bar: 0,
        }
    }

    pub fn start_from(&mut self, pair: Pair) -> Result<()> {
        let draft = self.draft(pair);
        self.admit(vec![draft])
    }

    pub fn start_from_new_grids(&mut self, steps: u32) {
        self.draws_due = steps;
    }

    /// Drops all that it has found, but for the nearest.
    pub fn forget(&mut self) {
        self.pool.clear();
        self.visited.clear();
        self.expansions.clear();
        (self.record, self.stalled, self.bar) = (None, 0, 0);
    }

    pub fn is_spent(&self) -> bool {
        self.sampler.work >= self.budget
    }

    pub(super) fn nearest(&self) -> Option<Attempt> {
        self.nearest
    }

    /// The next puzzle that meets the goal and is wanted, given its resistance. `None` after so many steps without
    /// progress, or once the budget is spent.
    pub fn next(&mut self, stall_limit: u32, is_wanted: &mut dyn FnMut(&Pair, u32) -> bool) -> Result<Option<Pair>> {
        while !self.is_spent() {
            self.sampler.workers.check()?;
            if let Some(mut attempt) = self.pending.pop() {
                self.examine(&mut attempt)?;
                self.keep(&attempt);
                if attempt.shortfall.is_met() && is_wanted(&attempt.pair, attempt.shortfall.resistance.0) {
                    self.stalled = 0;
                    return Ok(Some(attempt.pair));
                }
            } else if self.draws_due > 0 {
                self.draws_due -= 1;
                self.sampler.work += WORK_TO_DRAW * DRAWS as u64;
                let drafts = (0..DRAWS).map(|_| self.sampler.draw(self.random)).collect();
                self.admit(drafts)?;
            } else if self.stalled < stall_limit
                && let Some(parent) = self.next_parent()
            {
                self.stalled += 1;
                let drafts = self.children_of(&parent)?;
                self.admit(drafts)?;
            } else {
                break;
            }
        }
        Ok(None)
    }

    fn most_expansions(&self) -> u32 {
        match self.sampler.goal {
            goal if goal.has_clues_to_spare() => u32::MAX,
            goal if goal.is_thorough() => 1,
            _ => 2,
        }
    }

    fn next_parent(&mut self) -> Option<Pair> {
        let most = self.most_expansions();
        loop {
            let (_, pair) = self.pool.pop()?;
            let expansions = self.expansions.entry(text_hash(&pair.solution)).or_default();
            if *expansions < most {
                *expansions += 1;
                return Some(*pair);
            }
        }
    }

    fn children_of(&mut self, parent: &Pair) -> Result<Vec<Draft>> {
        let mut gaps = self.gaps_of(parent);
        let (goal, most_expansions) = (self.sampler.goal, self.most_expansions());
        let Sampler { orbits, workers, work, .. } = &mut *self.sampler;
        *work += gaps.len() as u64 * if goal.is_thorough() { WORK_TO_ASK } else { WORK_TO_LIST };
        let from_one = if goal.has_clues_to_spare() { CHILDREN } else { FROM_ONE_SOLUTION };
        let mut children = Vec::new();
        for mut each in neighbours(&mut gaps, orbits, goal.is_thorough(), workers)? {
            if self.expansions.get(&text_hash(each.solution)) != Some(&most_expansions) {
                self.random.shuffle(&mut each.orbits);
                children.extend(each.orbits.iter().take(from_one).map(|orbit| each.with(orbit)));
            }
        }
        // The orbit that came in may be smaller than the one that left.
        children.retain(|child| child.puzzle.clue_count() >= goal.fewest_clues());

        let (most, mut drafts) = (if goal.is_thorough() { CHILDREN_IF_THOROUGH } else { CHILDREN }, Vec::new());
        while drafts.len() < most && !children.is_empty() {
            let child = children.swap_remove(self.random.below(children.len()));
            if self.visited.insert(text_hash(&child.puzzle)) {
                drafts.push(self.draft(child));
            }
        }
        // With a goal for the clues, one that resists little may still be the way to it.
        if self.floor() > 0 && goal.clue_counts.is_empty() {
            self.sampler.drop_unpromising(&mut drafts, self.floor());
        }
        self.sampler.work += WORK_TO_THIN * drafts.len() as u64;
        Ok(drafts)
    }

    /// The gaps that are worth filling, and have not been filled before.
    fn gaps_of(&mut self, parent: &Pair) -> Vec<Gap> {
        let Sampler { goal, workers, .. } = *self.sampler;
        let mut gaps = self.sampler.gaps_of(parent);
        if goal.symmetry == Pattern::None {
            let mut leaps = [1, 2].map(|dropped| self.leap(parent, dropped));
            gap::settle(&mut leaps, goal.shape, workers);
            gaps.extend(leaps);
        }
        gaps.retain(|gap| gap.openness() > 0 && self.visited.insert(text_hash(&gap.clues).rotate_left(32)));
        if goal.is_thorough() && goal.resistance.is_none() {
            gaps.sort_by_cached_key(Gap::openness);
            gaps.truncate(TIGHTEST_GAPS);
        }
        gaps
    }

    /// The parent less some random clues and with a new one, so that the search can gain clues and reach further.
    fn leap(&mut self, parent: &Pair, dropped: usize) -> Gap {
        let mut clues = parent.puzzle;
        let mut given: Vec<_> = (0..clues.digits().len()).filter(|&cell| clues.digits()[cell] != 0).collect();
        for _ in 0..dropped {
            clues.digits_mut()[given.swap_remove(self.random.below(given.len()))] = 0;
        }
        let candidates: Vec<_> = self.sampler.orbits.candidates(&clues).collect();
        let (cell, digit) = candidates[self.random.below(candidates.len())];
        clues.digits_mut()[cell] = digit;
        Gap::new(clues)
    }

    /// The resistance below which a puzzle is of no more use.
    fn floor(&self) -> u32 {
        self.record.map_or(0, |record| record.resistance.0.min(STUCK) * HOPELESS / 100)
    }

    fn draft(&mut self, pair: Pair) -> Draft {
        Draft::new(pair, &self.sampler.orbits, self.sampler.goal.fewest_clues(), self.random)
    }

    /// Thins and screens some drafts, and queues those that are new.
    fn admit(&mut self, mut drafts: Vec<Draft>) -> Result<()> {
        self.sampler.thin(&mut drafts)?;
        drafts.retain(|draft| self.visited.insert(class_hash(&draft.pair.puzzle)));
        let shortfalls = self.sampler.screen(&drafts, self.floor())?;
        let mut order: Vec<_> = (0..drafts.len()).collect();
        order.sort_by(|&a, &b| shortfalls[b].cmp(&shortfalls[a]));
        self.pending
            .extend(order.into_iter().map(|index| Attempt { pair: drafts[index].pair, shortfall: shortfalls[index] }));
        Ok(())
    }

    fn examine(&mut self, Attempt { pair, shortfall }: &mut Attempt) -> Result<()> {
        let (goal, resistance) = (self.sampler.goal, shortfall.resistance.0);
        if resistance < self.bar {
            return Ok(());
        }
        self.sampler.examine(pair, shortfall)?;
        if goal.band.is_some() && goal.resistance.is_some_and(|least| resistance >= least) && shortfall.clue_gap == 0 {
            self.bar = match shortfall.fit {
                Fit::Unmet => HIGHEST_BAR.min(self.bar.max(resistance * 3 / 4) + BAR_STEP),
                Fit::Met | Fit::TooHard => self.bar.saturating_sub(BAR_STEP),
            };
        }
        Ok(())
    }

    fn keep(&mut self, attempt: &Attempt) {
        let shortfall = attempt.shortfall;
        if self.record.is_none_or(|record| shortfall < record) {
            (self.record, self.stalled) = (Some(shortfall), 0);
        }
        if self.nearest.as_ref().is_none_or(|nearest| shortfall < nearest.shortfall) {
            self.nearest = Some(*attempt);
        }
        let place = self.pool.partition_point(|(other, _)| *other >= shortfall);
        self.pool.insert(place, (shortfall, Box::new(attempt.pair)));
        if self.pool.len() == 2 * POOL {
            self.pool.drain(..POOL);
        }
    }
}

fn text_hash(grid: &AnyGrid) -> u64 {
    xxh3_64(grid.digits())
}

/// The same for every disguise of a 9x9 puzzle, and unlike its [`text_hash`].
fn class_hash(puzzle: &AnyGrid) -> u64 {
    !puzzle.to_classic().map_or_else(|| text_hash(puzzle), |puzzle| xxh3_64(puzzle.canonical().digits()))
}
