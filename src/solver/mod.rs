//! One batch interface and the solvers behind it. No threads and no I/O.

mod isa;
mod kind;
pub(crate) mod lanes;
mod outcome;
mod outcomes;
mod puzzles;
mod scalar;

pub use isa::InstructionSet;
pub use kind::SolverKind;
pub use lanes::Lanes;
pub use outcome::{Limits, Outcome, Status};
pub use outcomes::Outcomes;
pub use puzzles::Puzzles;
pub use scalar::{bitmask::Bitmask, naive::Naive, singles::Singles};

use crate::grid::Grid;

/// A way to solve puzzles. Each thread has a solver of its own, so it may keep scratch space.
pub trait Solver: Send {
    /// Writes the answer to `puzzles[i]` into `outcomes[i]`. The two slices must be equally long.
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]);

    /// Solves one puzzle.
    fn solve(&mut self, puzzle: &Grid, limits: Limits) -> Outcome {
        let mut outcome = [Outcome::default()];
        self.solve_batch(std::slice::from_ref(puzzle), limits, &mut outcome);
        outcome[0]
    }
}
