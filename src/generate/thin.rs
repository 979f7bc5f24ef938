//! Removing clues while the solution stays unique, with one puzzle in each lane.
//!
//! Each orbit of clues is tried once. One that is needed now is needed all the more later, so that leaves the puzzle
//! minimal. A clue is needed if the puzzle without it has a solution with a *different* digit in its cell.

use std::ops::ControlFlow;

use super::{
    Pair,
    clues::Clues,
    pattern::{Orbit, Orbits},
    place::Place,
};
use crate::{
    Lanes, Shape,
    error::Result,
    random::Random,
    solver::lanes::{Driver, Ending, Plan, Report, Root, SLOTS, Solution},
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
        let mut draft = Draft { pair, order: [0; _], untried: 0, floor };
        for (index, orbit) in orbits.all.iter().enumerate() {
            draft.order[draft.untried] = index as u8;
            draft.untried += usize::from(orbit.is_given_in(&draft.pair.puzzle));
        }
        random.shuffle(&mut draft.order[..draft.untried]);
        draft
    }
}

/// Thins every draft's puzzle in place.
pub(super) fn thin(
    lanes: &mut Lanes,
    orbits: &Orbits,
    drafts: &mut [Draft],
    cancelled: &dyn Fn() -> bool,
) -> Result<()> {
    let tasks = Vec::with_capacity(SLOTS.min(drafts.len()));
    lanes.run(orbits.shape, &mut Thinning { orbits, drafts, started: 0, tasks }, cancelled)
}

struct Task<'a> {
    draft: usize,
    clues: Clues<'a>,
    /// How many more clues may go.
    removable: usize,
    /// The orbit on trial. Its cells go one at a time, and all come back if any is needed.
    orbit: &'a [Place],
    removed: usize,
}

impl<'a> Task<'a> {
    /// Removes clues until the latest needs a search. False means that the puzzle is done.
    fn advance(&mut self, draft: &mut Draft, orbits: &'a [Orbit]) -> bool {
        loop {
            while let Some(&place) = self.orbit.get(self.removed) {
                self.clues.remove(place);
                self.removed += 1;
                self.removable -= 1;
                match self.clues.is_forced(place) {
                    Some(true) => {}
                    Some(false) => self.keep_orbit(),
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
        let in_doubt = self.orbit[self.removed - 1];
        root.set(self.clues.puzzle.digits())[in_doubt.index()] ^= 1 << self.clues.digit(in_doubt);
        Plan { may_share, ..Plan::default() }
    }

    fn keep_orbit(&mut self) {
        self.orbit[..self.removed].iter().for_each(|&place| self.clues.restore(place));
        self.removable += self.removed;
        self.orbit = &[];
    }
}

struct Thinning<'a> {
    orbits: &'a Orbits,
    drafts: &'a mut [Draft],
    started: usize,
    /// One for each slot that has been used.
    tasks: Vec<Task<'a>>,
}

impl Thinning<'_> {
    fn begin_draft(&mut self, slot: usize) -> Option<()> {
        let draft = self.drafts.get(self.started)?;
        while self.tasks.len() <= slot {
            let clues = Clues::new(self.orbits.shape, &self.orbits.places);
            self.tasks.push(Task { draft: 0, clues, removable: 0, orbit: &[], removed: 0 });
        }
        let task = &mut self.tasks[slot];
        task.clues.reset(&draft.pair);
        (task.draft, task.removable) = (self.started, draft.pair.puzzle.clue_count().saturating_sub(draft.floor));
        self.started += 1;
        Some(())
    }
}

impl Driver for Thinning<'_> {
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        match last {
            None => self.begin_draft(slot)?,
            Some(report) => match report.ending {
                Ending::Exhausted => {}
                Ending::Satisfied => self.tasks[slot].keep_orbit(),
                // A shared search cannot get itself off a cliff, so it is done again alone.
                Ending::OutOfGuesses => return Some(self.tasks[slot].search(root, false)),
            },
        }
        loop {
            let task = &mut self.tasks[slot];
            let draft = &mut self.drafts[task.draft];
            if task.advance(draft, &self.orbits.all) {
                return Some(task.search(root, true));
            }
            draft.pair.puzzle = task.clues.puzzle;
            self.begin_draft(slot)?;
        }
    }

    fn found(&mut self, _: usize, _: Solution<'_>) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
