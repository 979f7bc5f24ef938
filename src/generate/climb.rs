//! Local search, for what is too rare to be drawn by chance.
//!
//! A pool holds the puzzles nearest to the goal. The nearest is taken out and replaced by some of its neighbours, each
//! thinned again. No puzzle is visited twice, so the search walks along plateaus and backs out of dead ends.
//!
//! Every constant here is part of the seeded output. So is the count of work, which is why it is reckoned from facts
//! about the puzzles, and not from a clock or from the solver's guesses. Its unit is very roughly a microsecond.

use std::{cmp::Reverse, collections::HashSet};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    Pair,
    neighbours::Neighbourhood,
    sampler::{Sampler, Shortfall},
    thin::Draft,
};
use crate::{Error, Grids, error::Result, random::Random};

const WORK_TO_DRAW: u64 = 30;
const WORK_TO_THIN: u64 = 12;
const WORK_TO_LIST: u64 = 50;

/// The most neighbours of one puzzle that are tried.
const NEIGHBOURS: usize = 48;

/// Effort is dear to measure, so more neighbours get one plain search each, and only the hardest go on.
const SCREENED: usize = 128;
const SHORTLIST: usize = 12;

const POOL: usize = 256;

/// The steps without progress after which the search starts again from new grids. Short tries suit near goals and
/// long ones far goals, so each try is half as long again as the last.
const FIRST_STALL_LIMIT: u32 = 16;
const LONGEST_STALL_LIMIT: u32 = 1000;

/// A puzzle, and how far it is from the goal.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub pair: Pair,
    pub shortfall: Shortfall,
}

pub(super) struct Climb<'a> {
    sampler: &'a mut Sampler,
    random: &'a mut Random,
    cancelled: &'a dyn Fn() -> bool,
    /// The nearest to the goal is last, and among equals the newest.
    pool: Vec<(Shortfall, Box<Pair>)>,
    visited: HashSet<u64>,
    work: u64,
}

impl<'a> Climb<'a> {
    pub fn new(sampler: &'a mut Sampler, random: &'a mut Random, cancelled: &'a dyn Fn() -> bool) -> Climb<'a> {
        Climb { sampler, random, cancelled, pool: Vec::new(), visited: HashSet::new(), work: 0 }
    }

    /// Finds puzzle `index`, starting from the best that was drawn for it.
    pub fn run(mut self, index: u64, start: Attempt) -> Result<Pair> {
        self.admit(&start);
        let (mut nearest, mut record, mut stalled) = (start, Some(start.shortfall), 0);
        let (mut stall_limit, mut draws_due) = (FIRST_STALL_LIMIT, 0);
        while self.work < self.sampler.options.budget() {
            if (self.cancelled)() {
                return Err(Error::interrupted());
            }
            if draws_due == 0 && (stalled >= stall_limit || self.pool.is_empty()) {
                (record, stall_limit) = (None, LONGEST_STALL_LIMIT.min(stall_limit + stall_limit / 2));
                // A near rating is often no nearer to a rare technique, so chance gets as long as the climb does.
                draws_due = if self.sampler.band.is_some() { stall_limit } else { 1 };
                self.pool.clear();
                self.visited.clear();
            }
            let mut drafts = if draws_due > 0 {
                (draws_due, stalled) = (draws_due - 1, 0);
                self.new_grids()
            } else {
                stalled += 1;
                let (shortfall, parent) = self.pool.pop().expect("an empty pool brings new draws");
                self.children_of(&parent, shortfall)?
            };
            self.thin_and_drop_visited(&mut drafts)?;
            for (draft, mut measure) in drafts.iter().zip(self.sampler.measure(&drafts, self.cancelled)?) {
                self.sampler.rate(&draft.pair.puzzle, &mut measure, self.cancelled)?;
                let child = Attempt { pair: draft.pair, shortfall: measure.shortfall };
                if child.shortfall.is_met() {
                    return Ok(child.pair);
                }
                if record.is_none_or(|record| child.shortfall < record) {
                    (record, stalled) = (Some(child.shortfall), 0);
                }
                if child.shortfall < nearest.shortfall {
                    nearest = child;
                }
                self.work += measure.work;
                self.admit(&child);
            }
        }
        Err(self.sampler.give_up(index, &nearest.pair.puzzle, self.cancelled)?)
    }

    fn new_grids(&mut self) -> Vec<Draft> {
        self.work += WORK_TO_DRAW * NEIGHBOURS as u64;
        (0..NEIGHBOURS).map(|_| self.sampler.draw(self.random)).collect()
    }

    fn children_of(&mut self, parent: &Pair, shortfall: Shortfall) -> Result<Vec<Draft>> {
        let children = if shortfall.lacks_effort {
            let neighbours = self.neighbours_of(parent, SCREENED)?;
            self.shortlist(&neighbours)?
        } else {
            self.neighbours_of(parent, NEIGHBOURS)?
        };
        self.work += WORK_TO_THIN * children.len() as u64;
        let (orbits, floor) = (&self.sampler.orbits, self.sampler.fewest_clues());
        Ok(children.into_iter().map(|child| Draft::new(child, orbits, floor, self.random)).collect())
    }

    fn shortlist(&mut self, pairs: &[Pair]) -> Result<Vec<Pair>> {
        let (mut puzzles, mut guesses) = (Grids::new(self.sampler.orbits.shape), vec![0; pairs.len()]);
        puzzles.extend(pairs.iter().map(|pair| pair.puzzle));
        self.sampler.lanes.plain_guesses(&puzzles, 1, &mut guesses, self.cancelled)?;
        self.work += guesses.iter().map(|guesses| 1 + guesses).sum::<u64>();
        let mut ranked: Vec<_> = guesses.into_iter().zip(pairs).collect();
        ranked.sort_by_key(|&(guesses, _)| Reverse(guesses));
        Ok(ranked.into_iter().take(SHORTLIST).map(|(_, &pair)| pair).collect())
    }

    /// Up to `most` random neighbours that have not been visited.
    fn neighbours_of(&mut self, parent: &Pair, most: usize) -> Result<Vec<Pair>> {
        let floor = self.sampler.fewest_clues();
        let Sampler { orbits, lanes, .. } = self.sampler;
        let neighbourhood = Neighbourhood::of(&parent.puzzle, orbits, lanes, self.cancelled)?;
        let (mut exchanges, mut chosen) = (neighbourhood.exchanges(), Vec::with_capacity(most));
        self.visited.insert(fingerprint(parent));
        while chosen.len() < most && !exchanges.is_empty() {
            let neighbour = neighbourhood.after(exchanges.swap_remove(self.random.below(exchanges.len())));
            // The orbit that came in may be smaller than the one that left.
            if neighbour.puzzle.clue_count() >= floor && self.visited.insert(fingerprint(&neighbour)) {
                chosen.push(neighbour);
            }
        }
        self.work += WORK_TO_LIST + neighbourhood.listed() as u64;
        Ok(chosen)
    }

    fn thin_and_drop_visited(&mut self, drafts: &mut Vec<Draft>) -> Result<()> {
        let mut clues_before =
            drafts.iter().map(|draft| draft.pair.puzzle.clue_count()).collect::<Vec<_>>().into_iter();
        self.sampler.thin(drafts, self.cancelled)?;
        drafts.retain(|Draft { pair, .. }| {
            clues_before.next() == Some(pair.puzzle.clue_count()) || self.visited.insert(fingerprint(pair))
        });
        Ok(())
    }

    fn admit(&mut self, child: &Attempt) {
        let place = self.pool.partition_point(|(other, _)| *other >= child.shortfall);
        self.pool.insert(place, (child.shortfall, Box::new(child.pair)));
        if self.pool.len() == 2 * POOL {
            self.pool.drain(..POOL);
        }
    }
}

fn fingerprint(pair: &Pair) -> u64 {
    xxh3_64(pair.puzzle.digits())
}
