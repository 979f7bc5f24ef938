//! How well a puzzle resists probing. This is what a search for hard puzzles steers by: one that steers by a solver's
//! guesses finds that solver's blind spots instead.
//!
//! A *pass* assumes each false candidate and infers, and then removes together all that led to a contradiction. The
//! resistance has two terms, and no disguise changes either:
//!
//! - The share of the false candidates that are left, in thousandths, averaged over the start and ten passes. This leads
//!   from easy puzzles to those that probing cannot solve. A plain count would favour sparse puzzles, which have few
//!   neighbours, and strand the search there.
//! - Six for each that is left at the end. This leads on to the hardest.
//!
//! It is 0 if inference alone solves the puzzle, and about 2,000 for the hardest that are known.

use super::Pair;
use crate::{
    error::Result,
    grid::Shape,
    solver::lanes::{Boards, SLOTS},
    workers::Workers,
};

const PASSES: u32 = 10;
const WEIGHT_OF_SURVIVOR: u32 = 6;

/// A set of digits for each cell.
type Sets = [u16; Shape::MAX_CELLS];

/// A puzzle that is being probed.
struct Subject {
    index: usize,
    sets: Sets,
    truth: Sets,
    /// The false candidates that this pass has yet to decide.
    unprobed: Sets,
    /// Those that it has refuted.
    refuted: Sets,
    /// The false candidates at the start, and the sum of those and of the survivors so far.
    at_start: u32,
    total: u32,
}

/// The resistance of each puzzle. For one that is below `floor`, it may be too low. Adds the probes that this calls for
/// to `probes`.
pub(super) fn resistances(pairs: &[&Pair], floor: u32, probes: &mut u64, workers: &Workers<'_>) -> Result<Vec<u32>> {
    let Some(shape) = pairs.first().map(|pair| pair.puzzle.shape()) else { return Ok(Vec::new()) };
    let mut subjects: Vec<_> = pairs.iter().enumerate().map(|(index, pair)| Subject::new(index, pair)).collect();
    let (mut found, mut lanes) = (vec![0; pairs.len()], workers.lanes());
    for pass in 1..=PASSES {
        workers.check()?;
        lanes.settle_each(shape, subjects.iter_mut().map(|subject| &mut subject.sets[..shape.cells()]));
        subjects.retain_mut(|subject| {
            let suspects = subject.begin_pass(shape.cells());
            if pass == 1 {
                (subject.at_start, subject.total) = (suspects, suspects);
            }
            found[subject.index] = subject.resistance_with(0, pass);
            let is_open = suspects > 0 && subject.resistance_with(suspects, pass) >= floor;
            *probes += if is_open { u64::from(suspects) } else { 0 };
            is_open
        });
        lanes.settle(shape, &mut Probing { subjects: &mut subjects, subject: 0, cell: 0, probe_in: [Probe::NONE; _] });
        subjects.retain_mut(|subject| {
            let has_changed = subject.end_pass(shape.cells());
            let survivors = subject.begin_pass(shape.cells());
            // After a pass that removes nothing, the rest would be the same.
            found[subject.index] = subject.resistance_with(survivors, pass);
            subject.total += survivors;
            has_changed
        });
        if subjects.is_empty() {
            break;
        }
    }
    Ok(found)
}

impl Subject {
    fn new(index: usize, pair: &Pair) -> Subject {
        let mut subject =
            Subject { index, sets: [0; _], truth: [0; _], unprobed: [0; _], refuted: [0; _], at_start: 0, total: 0 };
        let all = pair.puzzle.shape().all_digits();
        for (cell, (&clue, &digit)) in pair.puzzle.digits().iter().zip(pair.solution.digits()).enumerate() {
            subject.truth[cell] = 1 << (digit - 1);
            subject.sets[cell] = if clue == 0 { all } else { subject.truth[cell] };
        }
        subject
    }

    /// The resistance, if this pass and all the rest have so many survivors.
    fn resistance_with(&self, survivors: u32, pass: u32) -> u32 {
        let total = self.total + survivors * (PASSES + 1 - pass);
        1000 * total / ((PASSES + 1) * self.at_start).max(1) + WEIGHT_OF_SURVIVOR * survivors
    }

    /// Returns the number of false candidates.
    fn begin_pass(&mut self, cells: usize) -> u32 {
        for cell in 0..cells {
            (self.unprobed[cell], self.refuted[cell]) = (self.sets[cell] & !self.truth[cell], 0);
        }
        self.unprobed[..cells].iter().map(|set| set.count_ones()).sum()
    }

    /// Removes what was refuted, and says whether there was any.
    fn end_pass(&mut self, cells: usize) -> bool {
        for cell in 0..cells {
            self.sets[cell] &= !self.refuted[cell];
        }
        self.refuted[..cells].iter().any(|&set| set != 0)
    }
}

#[derive(Clone, Copy)]
struct Probe {
    subject: usize,
    cell: usize,
    digit: u16,
}

impl Probe {
    const NONE: Probe = Probe { subject: 0, cell: 0, digit: 0 };
}

/// Makes one pass over each puzzle.
struct Probing<'a> {
    subjects: &'a mut [Subject],
    /// Where the next probe is looked for.
    subject: usize,
    cell: usize,
    probe_in: [Probe; SLOTS],
}

impl Boards for Probing<'_> {
    #[inline]
    fn next(&mut self, lane: usize, sets: &mut [u16]) -> bool {
        while let Some(subject) = self.subjects.get_mut(self.subject) {
            let Some(skipped) = subject.unprobed[self.cell..sets.len()].iter().position(|&set| set != 0) else {
                (self.subject, self.cell) = (self.subject + 1, 0);
                continue;
            };
            self.cell += skipped;
            let digit = 1 << subject.unprobed[self.cell].trailing_zeros();
            subject.unprobed[self.cell] ^= digit;
            sets.copy_from_slice(&subject.sets[..sets.len()]);
            sets[self.cell] = digit;
            self.probe_in[lane] = Probe { subject: self.subject, cell: self.cell, digit };
            return true;
        }
        false
    }

    #[inline]
    fn settled(&mut self, lane: usize, sets: Option<&[u16]>) {
        let Probe { subject, cell, digit } = self.probe_in[lane];
        let subject = &mut self.subjects[subject];
        match sets {
            None => subject.refuted[cell] |= digit,
            // Whatever a survivor implies would survive too.
            Some(sets) => {
                for (unprobed, &set) in subject.unprobed.iter_mut().zip(sets) {
                    *unprobed &= if set & set.wrapping_sub(1) == 0 { !set } else { u16::MAX };
                }
            }
        }
    }
}
