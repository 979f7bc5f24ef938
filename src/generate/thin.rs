//! Removing clues while the solution stays unique, with one puzzle in each lane.
//!
//! Each orbit of clues is tried once. One that is needed now is needed all the more later, so that leaves the puzzle
//! minimal. A clue is needed if the puzzle without it has a solution with a *different* digit in its cell.

use std::ops::ControlFlow;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    Pair,
    clues::Clues,
    pattern::{Orbit, Orbits},
    place::Place,
};
use crate::{
    error::Result,
    grid::Shape,
    random::Random,
    solver::lanes::{Branching, Driver, Ending, Lanes, Plan, Report, Root, SLOTS, Solution},
};

/// A puzzle, and how it is to be thinned.
pub(super) struct Draft {
    pub pair: Pair,
    /// The orbits to try, last first.
    order: [u8; Shape::MAX_CELLS],
    untried: usize,
    /// The fewest clues to leave.
    floor: usize,
}

impl Draft {
    #[inline]
    pub fn new(pair: Pair, orbits: &Orbits, floor: usize, random: &mut Random) -> Draft {
        let (mut order, mut untried) = ([0; _], 0);
        for (index, orbit) in orbits.all.iter().enumerate() {
            order[untried] = index as u8;
            untried += usize::from(orbit.is_given_in(&pair.puzzle));
        }
        random.shuffle(&mut order[..untried]);
        Draft { pair, order, untried, floor }
    }
}

/// Thins every draft's puzzle in place.
pub(super) fn thin(
    lanes: &mut Lanes,
    orbits: &Orbits,
    drafts: &mut [Draft],
    cancelled: &dyn Fn() -> bool,
) -> Result<()> {
    let trials = Vec::with_capacity(SLOTS.min(drafts.len()));
    let is_easy = orbits.shape == Shape::CLASSIC && drafts.iter().all(|draft| draft.untried == orbits.all.len());
    let mut thinning = Thinning { simd: Level::new(), orbits, drafts, is_easy, started: 0, trials };
    lanes.run(orbits.shape, &mut thinning, cancelled)
}

/// A draft whose clues are being tried.
struct ClueTrial<'a> {
    draft: usize,
    clues: Clues<'a>,
    /// How many more clues may go.
    removable: usize,
    /// The orbit on trial. Its cells go one at a time, and all come back if any is needed.
    orbit: &'a [Place],
    removed: usize,
}

impl<'a> ClueTrial<'a> {
    /// Decides on clues until one takes a search. False means that the puzzle is done.
    #[inline(always)]
    fn advance(&mut self, simd: impl Simd, draft: &mut Draft, orbits: &'a [Orbit]) -> bool {
        loop {
            while let Some(clue) = self.orbit.get(self.removed) {
                match self.clues.is_needed(simd, clue) {
                    Some(false) => self.remove_clue(),
                    Some(true) => self.keep_orbit(),
                    None => return true,
                }
            }
            if draft.untried == 0 || self.removable == 0 {
                return false;
            }
            draft.untried -= 1;
            let orbit = &orbits[usize::from(draft.order[draft.untried])].0;
            if self.removable >= orbit.len() {
                (self.orbit, self.removed) = (orbit, 0);
            }
        }
    }

    fn search(&self, root: Root<'_>, may_share: bool) -> Plan {
        let in_doubt = &self.orbit[self.removed];
        root.set(self.clues.puzzle())[in_doubt.index()] = self.clues.wrong_digits(in_doubt);
        Plan { may_share, ..Plan::default() }
    }

    #[inline(always)]
    fn remove_clue(&mut self) {
        self.clues.remove(&self.orbit[self.removed]);
        self.removed += 1;
        self.removable -= 1;
    }

    #[inline(always)]
    fn keep_orbit(&mut self) {
        for place in &self.orbit[..self.removed] {
            self.clues.restore(place);
        }
        self.removable += self.removed;
        self.orbit = &[];
    }
}

struct Thinning<'a> {
    simd: Level,
    orbits: &'a Orbits,
    drafts: &'a mut [Draft],
    /// What is left of random full 9x9 grids is easy, so choosing a good guess costs more than it saves.
    is_easy: bool,
    started: usize,
    /// One for each slot that has been used.
    trials: Vec<ClueTrial<'a>>,
}

impl Thinning<'_> {
    fn begin_draft(&mut self, slot: usize) -> Option<()> {
        let draft = self.drafts.get(self.started)?;
        while self.trials.len() <= slot {
            let clues = Clues::new(self.orbits.shape, &self.orbits.places);
            self.trials.push(ClueTrial { draft: 0, clues, removable: 0, orbit: &[], removed: 0 });
        }
        let trial = &mut self.trials[slot];
        trial.clues.reset(&draft.pair);
        trial.draft = self.started;
        trial.removable = draft.pair.puzzle.clue_count().saturating_sub(draft.floor);
        self.started += 1;
        Some(())
    }
}

impl Driver for Thinning<'_> {
    fn is_hasty(&self) -> bool {
        self.is_easy
    }

    fn branching(&self, _: usize, planned: Branching) -> Branching {
        if self.is_easy { Branching::ReadingOrderOnTrial } else { planned }
    }

    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        match last {
            None => self.begin_draft(slot)?,
            Some(report) => match report.ending {
                Ending::Exhausted => self.trials[slot].remove_clue(),
                Ending::Satisfied => self.trials[slot].keep_orbit(),
                // A shared search cannot get itself off a cliff, so it is done again alone.
                Ending::OutOfGuesses => return Some(self.trials[slot].search(root, false)),
            },
        }
        loop {
            let trial = &mut self.trials[slot];
            let (draft, orbits) = (&mut self.drafts[trial.draft], &self.orbits.all);
            if dispatch!(self.simd, simd => trial.advance(simd, draft, orbits)) {
                return Some(trial.search(root, true));
            }
            draft.pair.puzzle.digits_mut().copy_from_slice(trial.clues.puzzle());
            self.begin_draft(slot)?;
        }
    }

    fn found(&mut self, _: usize, _: Solution<'_>) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
