//! Removing clues while the solution stays unique, with one puzzle in each lane.
//!
//! Each orbit of clues is tried once. One that is needed now is needed all the more later, so that leaves the puzzle
//! minimal. A clue is needed if the puzzle without it has a solution with a *different* digit in its cell.

use std::ops::ControlFlow;

use super::{Puzzle, cells::Cells, glance::Glance};
use crate::{
    Lanes,
    random::Random,
    solver::lanes::{Driver, Ending, Plan, Report, Root, SLOTS, Solution},
};

/// A puzzle, and how it is to be thinned.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub puzzle: Puzzle,
    /// The orbits to try, last first.
    order: [u8; 81],
    untried: usize,
    /// The fewest clues to leave.
    floor: usize,
}

impl Draft {
    pub fn new(puzzle: Puzzle, orbits: &[Cells], floor: usize, random: &mut Random) -> Draft {
        let (mut order, mut untried) = ([0; 81], 0);
        let clues = Cells::clues_of(&puzzle.puzzle);
        for (index, orbit) in orbits.iter().enumerate() {
            order[untried] = index as u8;
            untried += usize::from(orbit.meets(clues));
        }
        random.shuffle(&mut order[..untried]);
        Draft { puzzle, order, untried, floor }
    }
}

/// Thins every draft's puzzle in place.
pub(super) fn thin(lanes: &mut Lanes, orbits: &[Cells], drafts: &mut [Draft]) {
    lanes.run_classic(&mut Thinning { orbits, drafts, started: 0, tasks: [Task::default(); SLOTS] });
}

#[derive(Clone, Copy, Default)]
struct Task {
    draft: usize,
    glance: Glance,
    /// How many more clues may go.
    spare: usize,
    /// The orbit on trial. Its cells go one at a time, and all come back if any is needed.
    orbit: Cells,
    still_given: Cells,
    /// The cell that the running search is about.
    in_doubt: usize,
}

impl Task {
    fn new(index: usize, draft: &Draft) -> Task {
        let spare = draft.puzzle.puzzle.clue_count().saturating_sub(draft.floor);
        Task { draft: index, glance: Glance::new(&draft.puzzle), spare, ..Task::default() }
    }

    /// Removes clues until one needs a search, and returns its cell. `None` means that the puzzle is done.
    fn advance(&mut self, draft: &mut Draft, orbits: &[Cells]) -> Option<usize> {
        loop {
            while let Some(cell) = self.still_given.pop() {
                self.glance.remove(cell);
                self.spare -= 1;
                match self.glance.is_forced(cell) {
                    Some(true) => {}
                    Some(false) => self.keep_orbit(),
                    None => return Some(cell),
                }
            }
            draft.untried = draft.untried.checked_sub(1).filter(|_| self.spare > 0)?;
            let orbit = orbits[usize::from(draft.order[draft.untried])];
            if self.spare >= LARGEST_ORBIT || self.spare >= orbit.len() {
                (self.orbit, self.still_given) = (orbit, orbit);
            }
        }
    }

    fn search(&self, root: Root<'_>, may_share: bool) -> Plan {
        root.set(&self.glance.puzzle.0)[self.in_doubt] ^= 1 << self.glance.digit(self.in_doubt);
        Plan { may_share, ..Plan::default() }
    }

    fn keep_orbit(&mut self) {
        for cell in (self.orbit - self.still_given).iter() {
            self.glance.restore(cell);
            self.spare += 1;
        }
        self.still_given = Cells::NONE;
    }
}

const LARGEST_ORBIT: usize = 8;

struct Thinning<'a> {
    orbits: &'a [Cells],
    drafts: &'a mut [Draft],
    started: usize,
    tasks: [Task; SLOTS],
}

impl Thinning<'_> {
    fn begin_draft(&mut self, slot: usize) -> Option<()> {
        self.tasks[slot] = Task::new(self.started, self.drafts.get(self.started)?);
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
            if let Some(cell) = task.advance(draft, self.orbits) {
                task.in_doubt = cell;
                return Some(task.search(root, true));
            }
            draft.puzzle.puzzle = task.glance.puzzle;
            self.begin_draft(slot)?;
        }
    }

    fn found(&mut self, _: usize, _: Solution<'_>) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
