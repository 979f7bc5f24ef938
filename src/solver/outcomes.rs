//! What the solvers write.

use super::{Outcome, Puzzles, Status};
use crate::grid::{Grid, Grids};

/// A solver's answers for a batch of any shape, as columns. Using one again saves allocating.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    statuses: Vec<Status>,
    solutions: Grids,
    guesses: Vec<u64>,
}

impl Outcomes {
    /// The number of answers.
    pub fn len(&self) -> usize {
        self.statuses.len()
    }

    /// Whether there are no answers.
    pub fn is_empty(&self) -> bool {
        self.statuses.is_empty()
    }

    /// What the solver found for each puzzle.
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    /// A grid for each puzzle: its solution, as for [`Outcome::solution`], or all blanks.
    pub fn solutions(&self) -> &Grids {
        &self.solutions
    }

    /// The cells of one puzzle's solution.
    ///
    /// # Panics
    /// If there is no such puzzle.
    #[inline]
    pub fn solution(&self, index: usize) -> Option<&[u8]> {
        self.statuses[index].has_solution().then(|| &self.solutions[index])
    }

    /// The guesses that each puzzle took, as for [`Outcome::guesses`].
    pub fn guesses(&self) -> &[u64] {
        &self.guesses
    }

    pub(crate) fn append(&mut self, later: &Outcomes) {
        self.statuses.extend_from_slice(&later.statuses);
        self.solutions.shape = later.solutions.shape;
        self.solutions.cells.extend_from_slice(&later.solutions.cells);
        self.guesses.extend_from_slice(&later.guesses);
    }

    /// Has `solve` answer every puzzle. If it fails, no answer is left, so none is stale.
    pub(super) fn refill<E>(
        &mut self,
        puzzles: Puzzles,
        solve: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        self.solutions.shape = puzzles.shape();
        self.resize(puzzles.len());
        solve(self).inspect_err(|_| self.resize(0))
    }

    fn resize(&mut self, len: usize) {
        self.statuses.resize(len, Status::Undecided);
        self.solutions.cells.resize(len * self.solutions.shape.cells(), 0);
        self.guesses.resize(len, 0);
    }
}

/// A place for each puzzle's answer, in rows or in columns.
pub(super) trait Answers {
    fn solution_mut(&mut self, index: usize) -> &mut [u8];

    /// Completes an answer, and blanks its solution if the status has none.
    fn conclude(&mut self, index: usize, status: Status, guesses: u64);
}

impl Answers for Outcomes {
    #[inline(always)]
    fn solution_mut(&mut self, index: usize) -> &mut [u8] {
        let cells = self.solutions.shape.cells();
        &mut self.solutions.cells[index * cells..][..cells]
    }

    #[inline(always)]
    fn conclude(&mut self, index: usize, status: Status, guesses: u64) {
        (self.statuses[index], self.guesses[index]) = (status, guesses);
        if !status.has_solution() {
            self.solution_mut(index).fill(0);
        }
    }
}

impl Answers for [Outcome] {
    #[inline(always)]
    fn solution_mut(&mut self, index: usize) -> &mut [u8] {
        &mut self[index].grid.0
    }

    #[inline(always)]
    fn conclude(&mut self, index: usize, status: Status, guesses: u64) {
        let outcome = &mut self[index];
        (outcome.status, outcome.guesses) = (status, guesses);
        if !status.has_solution() {
            outcome.grid = Grid::EMPTY;
        }
    }
}
