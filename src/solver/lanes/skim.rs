//! The short way for easy 9x9 puzzles: one light round, from digits to digits, that leaves the rest to the engine.
//!
//! That round finds nothing that the engine's first would not, so no outcome tells which way a puzzle went.

use std::{mem, ops::Range};

use super::{
    Lanes,
    kernel::{LaneSet, MAX_LANES},
    solve::Solve,
};
use crate::{
    error::{Error, Result},
    grid::set_bits,
    solver::{Limits, Puzzles, outcomes::Answers, puzzles::Givens},
};

/// The most puzzles that are skimmed before the engine gets those that are left, and the caller a chance to stop.
const STRETCH: usize = 4096;
const MOST_LEFT: usize = 256;

/// The puzzles of a stretch that skimming did not finish.
struct Leftovers {
    indices: [usize; MOST_LEFT],
    len: usize,
}

impl Lanes {
    pub(super) fn solve_classic<A: Answers + ?Sized>(
        &mut self,
        puzzles: Puzzles,
        limits: Limits,
        answers: &mut A,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<()> {
        let mut untouched = 0..puzzles.len();
        if untouched.len() < self.classic.kernel.lane_count() || matches!(puzzles, Puzzles::Pencilmarks(_)) {
            return self.classic.run(&mut Solve::new(puzzles, &[], untouched, limits, answers), cancelled);
        }
        while !untouched.is_empty() {
            if cancelled() {
                return Err(Error::interrupted());
            }
            let mut left = Leftovers { indices: [0; _], len: 0 };
            let goes_on = self.skim(puzzles, limits, answers, &mut untouched, &mut left);
            // The rest goes along with the last leftovers, to keep the lanes full.
            let rest = if goes_on { 0..0 } else { mem::take(&mut untouched) };
            self.classic.run(&mut Solve::new(puzzles, &left.indices[..left.len], rest, limits, answers), cancelled)?;
        }
        Ok(())
    }

    /// Skims a stretch from the front of `untouched`. False if too few were solved to pay for more, or too few
    /// remain.
    fn skim<A: Answers + ?Sized>(
        &mut self,
        puzzles: Puzzles,
        limits: Limits,
        answers: &mut A,
        untouched: &mut Range<usize>,
        left: &mut Leftovers,
    ) -> bool {
        let (kernel, status) = (&mut *self.classic.kernel, limits.status(1));
        let (lane_count, end) = (kernel.lane_count(), untouched.end.min(untouched.start + STRETCH));
        let (mut grids, mut solutions) = ([&[0; 81]; MAX_LANES], [[0; 81]; MAX_LANES]);
        while untouched.start + lane_count <= end && left.len + lane_count <= MOST_LEFT {
            let first = untouched.start;
            untouched.start += lane_count;
            for (grid, index) in grids.iter_mut().zip(first..untouched.start) {
                let Givens::Digits(digits) = puzzles.givens(index) else { unreachable!("pencilmarks are not skimmed") };
                *grid = digits.first_chunk().expect("a 9x9 grid");
            }
            let solved = kernel.skim(&grids, &mut solutions);
            for lane in set_bits(solved) {
                answers.solution_mut(first + lane)[..81].copy_from_slice(&solutions[lane]);
                answers.conclude(first + lane, status, 0);
            }
            for lane in set_bits(!solved & LaneSet::MAX >> (MAX_LANES - lane_count)) {
                left.indices[left.len] = first + lane;
                left.len += 1;
            }
            if (solved.count_ones() as usize) < lane_count / 2 {
                return false;
            }
        }
        untouched.len() >= lane_count
    }
}
