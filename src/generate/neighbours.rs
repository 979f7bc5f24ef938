//! The puzzles that are one exchange of clues away from a given one.
//!
//! Take an orbit of clues away, which leaves a [`Gap`], and list the solutions. Any orbit whose digits occur in just one
//! of them can go in, and makes that solution unique. So one listing gives many neighbours.
//!
//! Where there are too many solutions to list, each candidate that has not been seen in two is asked for more. Either
//! way, the neighbours are a fact about the gap, whichever solutions the solver happened to meet.

use std::ops::ControlFlow;

use super::{
    Pair,
    gap::Gap,
    pattern::{Orbit, Orbits},
};
use crate::{
    error::Result,
    grid::AnyGrid,
    solver::lanes::{Driver, Ending, Plan, Report, Root, SLOTS, Solution},
    workers::Workers,
};

/// The most solutions of a gap that are listed, if that is all that is done, and if questions follow.
const MOST_LISTED: usize = 64;
const MOST_LISTED_BEFORE_ASKING: usize = 4;

/// A solution of a gap, and the orbits that single it out.
pub(super) struct Neighbours<'a> {
    clues: &'a AnyGrid,
    pub solution: &'a AnyGrid,
    pub orbits: Vec<&'a Orbit>,
}

impl Neighbours<'_> {
    pub fn with(&self, orbit: &Orbit) -> Pair {
        let mut puzzle = *self.clues;
        for cell in orbit.cells() {
            puzzle.digits_mut()[cell] = self.solution.digits()[cell];
        }
        Pair { puzzle, solution: *self.solution }
    }
}

/// Finds the neighbours that fill these gaps. Unless it is thorough, it passes over the gaps that cannot be listed. It
/// can be thorough only where orbits are cells.
pub(super) fn neighbours<'a>(
    gaps: &'a mut Vec<Gap>,
    orbits: &'a Orbits,
    is_thorough: bool,
    workers: &Workers<'_>,
) -> Result<Vec<Neighbours<'a>>> {
    let (mut lanes, has_stopped) = (workers.lanes(), || workers.has_stopped());
    let most = if is_thorough { MOST_LISTED_BEFORE_ASKING } else { MOST_LISTED };
    lanes.run(orbits.shape, &mut Listing { gaps, most, started: 0, gap_in: [0; _] }, has_stopped)?;
    if is_thorough {
        let unlisted = (0..gaps.len()).filter(|&index| gaps[index].solutions.len() > most);
        let waiting = unlisted.map(|gap| Question { gap, ..Question::default() }).collect();
        lanes.run(
            orbits.shape,
            &mut Asking { gaps, waiting, turn: 0, question_in: [Question::default(); _] },
            has_stopped,
        )?;
    } else {
        gaps.retain(|gap| gap.solutions.len() <= most);
    }
    let mut all = Vec::new();
    for gap in gaps.iter() {
        let first = all.len();
        for solution in &gap.solutions {
            let orbits = gap.singling_out(solution, orbits);
            if !orbits.is_empty() {
                all.push(Neighbours { clues: &gap.clues, solution, orbits });
            }
        }
        // The order in which they were found may change from release to release.
        all[first..].sort_unstable_by_key(|each| each.solution);
    }
    Ok(all)
}

/// Sets a board to what is left to search.
fn give<'a>(gap: &Gap, root: Root<'a>) -> &'a mut [u16] {
    let sets = root.set(gap.clues.digits());
    sets[..gap.open().len()].copy_from_slice(gap.open());
    sets
}

fn record(gap: &mut Gap, solution: Solution<'_>) {
    let mut grid = gap.clues;
    solution.write_to(grid.digits_mut());
    gap.record(&grid);
}

/// Lists the solutions of each gap, and stops at one too many.
struct Listing<'a> {
    gaps: &'a mut [Gap],
    most: usize,
    started: usize,
    gap_in: [usize; SLOTS],
}

impl Driver for Listing<'_> {
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        // A shared search cannot get itself off a cliff, so it is done again alone.
        let again = last.is_some_and(|report| report.ending == Ending::OutOfGuesses);
        if !again {
            self.gap_in[slot] = self.started;
            self.started += 1;
        }
        give(self.gaps.get(self.gap_in[slot])?, root);
        Some(Plan { may_share: !again, ..Plan::default() })
    }

    fn found(&mut self, slot: usize, solution: Solution<'_>) -> ControlFlow<()> {
        let gap = &mut self.gaps[self.gap_in[slot]];
        record(gap, solution);
        if gap.solutions.len() <= self.most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Whether a candidate of a gap lies in two solutions.
#[derive(Clone, Copy, Default)]
struct Question {
    gap: usize,
    cell: usize,
    digit: u16,
}

impl Question {
    /// The next in reading order that has no answer yet.
    fn next(self, gap: &Gap) -> Option<Question> {
        let mut passed = (self.digit << 1).saturating_sub(1);
        for cell in self.cell..gap.open().len() {
            let digits = gap.in_doubt(cell) & !passed;
            if digits != 0 {
                return Some(Question { cell, digit: 1 << digits.trailing_zeros(), ..self });
            }
            passed = 0;
        }
        None
    }
}

/// Searches under each candidate, until it has been seen twice or has no more solutions.
struct Asking<'a> {
    gaps: &'a mut [Gap],
    /// The latest question of each gap that may have more. The gaps take turns, so that most questions can use the
    /// answers to those before.
    waiting: Vec<Question>,
    turn: usize,
    question_in: [Question; SLOTS],
}

impl Asking<'_> {
    fn next_question(&mut self) -> Option<Question> {
        while !self.waiting.is_empty() {
            self.turn = (self.turn + 1) % self.waiting.len();
            let latest = self.waiting[self.turn];
            match latest.next(&self.gaps[latest.gap]) {
                Some(question) => {
                    self.waiting[self.turn] = question;
                    return Some(question);
                }
                None => _ = self.waiting.swap_remove(self.turn),
            }
        }
        None
    }
}

impl Driver for Asking<'_> {
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        if last.is_some_and(|report| report.ending == Ending::Exhausted) {
            let Question { gap, cell, digit } = self.question_in[slot];
            self.gaps[gap].close(cell, digit);
        }
        let question = self.next_question()?;
        self.question_in[slot] = question;
        give(&self.gaps[question.gap], root)[question.cell] = question.digit;
        Some(Plan::default())
    }

    fn found(&mut self, slot: usize, solution: Solution<'_>) -> ControlFlow<()> {
        let Question { gap, cell, digit } = self.question_in[slot];
        record(&mut self.gaps[gap], solution);
        if self.gaps[gap].in_doubt(cell) & digit != 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
