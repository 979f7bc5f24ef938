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
    Puzzle,
    neighbours::Neighbourhood,
    thin::Draft,
    workshop::{Measured, Workshop},
};
use crate::{Error, error::Result, random::Random};

/// The work after which a puzzle is given up on, at a patience of 1.
pub(super) const BUDGET: u64 = 8_000_000;
const WORK_TO_DRAW: u64 = 30;
const WORK_TO_THIN: u64 = 12;
const WORK_TO_LIST: u64 = 50;

/// The most neighbours of one puzzle that are tried.
const BROOD: usize = 48;

/// Effort is dear to measure, so more neighbours get one plain search each, and only the hardest go on.
const SCREENED: usize = 128;
const SHORTLIST: usize = 12;

const POOL: usize = 256;

/// The steps without progress after which the search starts again from new grids. Short tries suit near goals and
/// long ones far goals, so each try is half as long again as the last.
const FIRST_STINT: u32 = 16;
const LONGEST_STINT: u32 = 1000;

pub(super) struct Climb<'a> {
    workshop: &'a mut Workshop,
    random: &'a mut Random,
    /// The nearest to the goal is last, and among equals the newest.
    pool: Vec<Measured>,
    visited: HashSet<u64>,
    work: u64,
}

impl<'a> Climb<'a> {
    pub fn new(workshop: &'a mut Workshop, random: &'a mut Random) -> Climb<'a> {
        Climb { workshop, random, pool: Vec::new(), visited: HashSet::new(), work: 0 }
    }

    /// Finds puzzle `index`, starting from the best that was drawn for it.
    pub fn run(mut self, index: u64, start: Measured, cancelled: &dyn Fn() -> bool) -> Result<Puzzle> {
        self.pool.push(start);
        let (mut nearest, mut record, mut idle_steps) = (start, Some(start.shortfall), 0);
        let (mut stint, mut draws_due) = (FIRST_STINT, 0);
        while self.work < self.workshop.options.budget {
            if cancelled() {
                return Err(Error::interrupted());
            }
            if draws_due == 0 && (idle_steps >= stint || self.pool.is_empty()) {
                (record, stint) = (None, LONGEST_STINT.min(stint + stint / 2));
                // A near rating is often no nearer to a rare technique, so chance gets as long as the climb does.
                draws_due = if self.workshop.options.rating.is_some() { stint } else { 1 };
                self.pool.clear();
                self.visited.clear();
            }
            let drafts = if draws_due > 0 {
                (draws_due, idle_steps) = (draws_due - 1, 0);
                self.new_grids()
            } else {
                idle_steps += 1;
                let parent = self.pool.pop().expect("an empty pool brings new draws");
                self.brood_of(&parent)
            };
            for mut child in self.thin_and_measure(drafts) {
                self.workshop.rate(&mut child);
                if child.shortfall.is_met() {
                    return Ok(child.puzzle);
                }
                if record.is_none_or(|record| child.shortfall < record) {
                    (record, idle_steps) = (Some(child.shortfall), 0);
                }
                if child.shortfall < nearest.shortfall {
                    nearest = child;
                }
                self.work += child.work;
                self.admit(child);
            }
        }
        Err(self.workshop.give_up(index, &nearest.puzzle.puzzle))
    }

    fn new_grids(&mut self) -> Vec<Draft> {
        self.work += WORK_TO_DRAW * BROOD as u64;
        (0..BROOD).map(|_| self.workshop.draw(self.random)).collect()
    }

    fn brood_of(&mut self, parent: &Measured) -> Vec<Draft> {
        let brood = if parent.shortfall.lacks_effort() {
            let neighbours = self.neighbours_of(&parent.puzzle, SCREENED);
            self.shortlist(neighbours)
        } else {
            self.neighbours_of(&parent.puzzle, BROOD)
        };
        self.work += WORK_TO_THIN * brood.len() as u64;
        let (orbits, floor) = (&self.workshop.orbits, self.workshop.fewest_clues());
        brood.into_iter().map(|child| Draft::new(child, orbits, floor, self.random)).collect()
    }

    fn shortlist(&mut self, puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
        let (grids, mut guesses): (Vec<_>, Vec<_>) = puzzles.iter().map(|each| (each.puzzle, 0)).unzip();
        self.workshop.lanes.plain_guesses(&grids, 1, &mut guesses);
        self.work += guesses.iter().map(|guesses| 1 + guesses).sum::<u64>();
        let mut ranked: Vec<_> = guesses.into_iter().zip(puzzles).collect();
        ranked.sort_by_key(|&(guesses, _)| Reverse(guesses));
        ranked.into_iter().take(SHORTLIST).map(|(_, puzzle)| puzzle).collect()
    }

    /// Up to `most` random neighbours that have not been visited.
    fn neighbours_of(&mut self, parent: &Puzzle, most: usize) -> Vec<Puzzle> {
        let floor = self.workshop.fewest_clues();
        let Workshop { orbits, lanes, .. } = self.workshop;
        let neighbourhood = Neighbourhood::of(&parent.puzzle, orbits, lanes);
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
        chosen
    }

    fn thin_and_measure(&mut self, mut drafts: Vec<Draft>) -> Vec<Measured> {
        let before: Vec<_> = drafts.iter().map(|draft| draft.puzzle).collect();
        self.workshop.thin(&mut drafts);
        let is_new = |(draft, before): &(&Draft, Puzzle)| {
            draft.puzzle == *before || self.visited.insert(fingerprint(&draft.puzzle))
        };
        self.workshop.measure(drafts.iter().zip(before).filter(is_new).map(|(draft, _)| draft.puzzle))
    }

    fn admit(&mut self, child: Measured) {
        let place = self.pool.partition_point(|other| other.shortfall >= child.shortfall);
        self.pool.insert(place, child);
        if self.pool.len() == 2 * POOL {
            self.pool.drain(..POOL);
        }
    }
}

fn fingerprint(puzzle: &Puzzle) -> u64 {
    xxh3_64(&puzzle.puzzle.0)
}
