//! The lane solver: one puzzle in each SIMD lane, all going through the same straight-line code.
//!
//! The [`kernel`] infers, the [`engine`] guesses and backtracks, and a [`Driver`] says what to search for.

mod board;
mod count;
mod driver;
mod effort;
mod engine;
mod kernel;
mod learner;
mod solve;
mod stacks;
#[cfg(test)]
mod tests;

use std::{fmt, ops::ControlFlow};

pub(crate) use driver::{Driver, Ending, Plan, Report, Root, SLOTS, Solution};
pub(crate) use effort::VIEWS;

use super::{InstructionSet, Limits, Outcome, Solver};
use crate::Grid;
use count::{Count, List};
use effort::Effort;
use engine::Engine;
use solve::Solve;

/// The default solver: one puzzle in each SIMD lane. It is fastest on batches of a few hundred or more.
///
/// It allocates only when it is made. Its outcomes, guesses included, depend on neither the instruction set nor the
/// other puzzles in the batch.
pub struct Lanes {
    simd: InstructionSet,
    engine: Box<Engine>,
}

impl Lanes {
    /// A solver that uses the given instruction set. [`Lanes::default`] uses the widest.
    pub fn new(simd: InstructionSet) -> Lanes {
        Lanes { simd, engine: Engine::new(kernel::native(simd.level)) }
    }

    /// Writes the number of solutions of `puzzles[i]`, or `limit` if it has at least that many, into `counts[i]`.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn count_batch(&mut self, puzzles: &[Grid], limit: u64, counts: &mut [u64]) {
        self.count_batch_until(puzzles, limit, counts, || false);
    }

    /// [`Lanes::count_batch`], for limits that may take hours to reach. `cancelled` is asked many times a second
    /// whether to stop. If it says so, the counts are incomplete.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn count_batch_until(
        &mut self,
        puzzles: &[Grid],
        limit: u64,
        counts: &mut [u64],
        cancelled: impl Fn() -> bool,
    ) {
        assert_eq!(puzzles.len(), counts.len(), "one count for each puzzle");
        self.run(&mut Count::new(puzzles, limit, counts, &cancelled));
    }

    /// Shows each solution of a puzzle to `visit`, in no particular order, until it breaks.
    pub fn for_each_solution(&mut self, puzzle: &Grid, visit: impl FnMut(&Grid) -> ControlFlow<()>) {
        self.run(&mut List { puzzle: Some(puzzle), visit });
    }

    /// The effort of each puzzle. None may have more than one solution, since the whole tree is searched.
    pub(crate) fn efforts(&mut self, puzzles: &[Grid], efforts: &mut [u64]) {
        self.plain_guesses(puzzles, VIEWS, efforts);
        efforts.iter_mut().for_each(|total| *total = (*total + VIEWS as u64 / 2) / VIEWS as u64);
    }

    /// The guesses behind each puzzle's effort, added up over the first `views` symmetries.
    pub(crate) fn plain_guesses(&mut self, puzzles: &[Grid], views: usize, totals: &mut [u64]) {
        self.run(&mut Effort::new(puzzles, views, totals));
    }

    pub(crate) fn run(&mut self, driver: &mut impl Driver) {
        self.engine.run(driver);
    }
}

impl Solver for Lanes {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        assert_eq!(puzzles.len(), outcomes.len(), "one outcome for each puzzle");
        self.run(&mut Solve::new(puzzles, limits, outcomes));
    }
}

impl Default for Lanes {
    fn default() -> Lanes {
        Lanes::new(InstructionSet::default())
    }
}

impl fmt::Debug for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lanes").field("simd", &self.simd.name()).finish_non_exhaustive()
    }
}
