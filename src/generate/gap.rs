//! Some clues that may have any number of solutions, and what is known of those.

use xxhash_rust::xxh3::xxh3_64;

use super::{
    Pair,
    pattern::{Orbit, Orbits},
};
use crate::{
    grid::{AnyGrid, Shape},
    workers::Workers,
};

/// A set of digits for each cell.
type Sets = [u16; Shape::MAX_CELLS];

pub(super) struct Gap {
    pub clues: AnyGrid,
    /// The candidates that may lie in a solution that has not been seen.
    open: Sets,
    /// The candidates that have been seen in a solution, and in two.
    once: Sets,
    twice: Sets,
    /// The different solutions that have been seen, and their hashes.
    pub solutions: Vec<AnyGrid>,
    hashes: Vec<u64>,
}

impl Gap {
    pub fn new(clues: AnyGrid) -> Gap {
        let mut open = [0; _];
        for (set, &digit) in open.iter_mut().zip(clues.digits()) {
            *set = if digit == 0 { clues.shape().all_digits() } else { bit(digit) };
        }
        Gap { clues, open, once: [0; _], twice: [0; _], solutions: Vec::new(), hashes: Vec::new() }
    }

    /// A puzzle less one of its orbits.
    pub fn left_by(orbit: &Orbit, parent: &Pair) -> Gap {
        let mut clues = parent.puzzle;
        for cell in orbit.cells() {
            clues.digits_mut()[cell] = 0;
        }
        let mut gap = Gap::new(clues);
        gap.record(&parent.solution);
        // This spares solving the parent again.
        if let [place] = orbit.0[..] {
            gap.close(place.index(), bit(parent.solution.digits()[place.index()]));
        }
        gap
    }

    pub fn open(&self) -> &[u16] {
        &self.open[..self.clues.shape().cells()]
    }

    /// The number of open candidates. Where inference gets far, it is a fair sign of the number of solutions.
    pub fn openness(&self) -> u32 {
        self.open().iter().map(|set| set.count_ones()).sum()
    }

    /// The open digits of a cell that have not been seen in two solutions.
    #[inline]
    pub fn in_doubt(&self, cell: usize) -> u16 {
        self.open[cell] & !self.twice[cell]
    }

    /// Notes that every solution with this digit has been seen.
    pub fn close(&mut self, cell: usize, digit: u16) {
        self.open[cell] &= !digit;
    }

    pub fn record(&mut self, solution: &AnyGrid) {
        let hash = xxh3_64(solution.digits());
        if self.hashes.contains(&hash) {
            return;
        }
        for ((once, twice), &digit) in self.once.iter_mut().zip(&mut self.twice).zip(solution.digits()) {
            *twice |= *once & bit(digit);
            *once |= bit(digit);
        }
        self.solutions.push(*solution);
        self.hashes.push(hash);
    }

    /// The blank orbits whose digits in this solution are in no other that has been seen.
    pub fn singling_out<'a>(&self, solution: &AnyGrid, orbits: &'a Orbits) -> Vec<&'a Orbit> {
        let digits = solution.digits();
        let is_blank = |orbit: &&Orbit| !orbit.is_given_in(&self.clues);
        if orbits.are_cells() {
            let lone = (0..digits.len()).filter(|&cell| self.twice[cell] & bit(digits[cell]) == 0);
            return lone.map(|cell| &orbits.all[cell]).filter(is_blank).collect();
        }
        let is_lone = |orbit: &&Orbit| {
            let agrees = |other: &&AnyGrid| orbit.cells().all(|cell| other.digits()[cell] == digits[cell]);
            self.solutions.iter().filter(agrees).nth(1).is_none()
        };
        orbits.all.iter().filter(is_blank).filter(is_lone).collect()
    }
}

/// Closes the candidates that inference rules out.
pub(super) fn settle(gaps: &mut [Gap], shape: Shape, workers: &Workers<'_>) {
    workers.lanes().settle(shape, gaps.iter_mut().map(|gap| &mut gap.open[..shape.cells()]));
}

#[inline]
fn bit(digit: u8) -> u16 {
    1 << ((digit - 1) % 16)
}
