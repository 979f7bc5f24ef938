//! Puzzles that exist already.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    error::{Error, Result},
    generate::Pair,
    grid::{Grid, Grids, Shape},
    solver::{Limits, Outcomes, Status},
    symmetry::solution_invariant,
    workers::{Grain, Workers},
};

/// Puzzles of which no twin is to be mined, and among them those to start from. By default there are none.
///
/// It takes up to about 30 bytes for each puzzle, and 160 more for each to start from.
#[derive(Clone, Debug, Default)]
pub struct Known {
    /// Each puzzle to start from, and its solution.
    starts: Vec<[Grid; 2]>,
    classes: HashSet<u64>,
    /// It differs for any two that could give different puzzles.
    digest: u64,
}

impl Known {
    /// Adds puzzles to start from, and returns the status of each. Only the unique count.
    ///
    /// # Errors
    /// [`Usage`](crate::ErrorKind::Usage) unless they are 9x9, or [`Interrupted`](crate::ErrorKind::Interrupted).
    pub fn start_from<'w>(&mut self, puzzles: &Grids, workers: impl Into<Workers<'w>>) -> Result<Vec<Status>, Error> {
        Ok(self.add(&Solved::all(puzzles, &workers.into())?, true))
    }

    /// Adds puzzles that are only to be avoided, and returns the status of each. Only the unique count.
    ///
    /// # Errors
    /// As for [`Known::start_from`].
    pub fn avoid<'w>(&mut self, puzzles: &Grids, workers: impl Into<Workers<'w>>) -> Result<Vec<Status>, Error> {
        Ok(self.add(&Solved::all(puzzles, &workers.into())?, false))
    }

    pub(crate) fn add(&mut self, rows: &[Solved], are_starts: bool) -> Vec<Status> {
        for row in rows.iter().filter(|row| row.status == Status::Unique) {
            self.classes.insert(row.class);
            if are_starts {
                self.starts.push([row.puzzle, row.solution]);
            }
            self.digest = xxh3_64_with_seed(row.puzzle.digits(), self.digest ^ u64::from(are_starts));
        }
        rows.iter().map(|row| row.status).collect()
    }

    pub(crate) fn start_count(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn start(&self, index: usize) -> Pair {
        let [puzzle, solution] = self.starts[index];
        Pair { puzzle: puzzle.into(), solution: solution.into() }
    }

    pub(super) fn holds(&self, class: u64) -> bool {
        self.classes.contains(&class)
    }

    pub(crate) fn digest(&self) -> u64 {
        self.digest
    }
}

/// What there is to know about a given puzzle.
pub(crate) struct Solved {
    pub status: Status,
    puzzle: Grid,
    solution: Grid,
    class: u64,
}

impl Solved {
    pub fn all(puzzles: &Grids, workers: &Workers<'_>) -> Result<Vec<Solved>> {
        if puzzles.shape() != Shape::CLASSIC && !puzzles.is_empty() {
            return Err(Error::usage(format_args!("these puzzles are {}, and mine takes only 9x9", puzzles.shape())));
        }
        workers.collect(puzzles.len(), Grain { least: 64, most: 1024 }, |rows, workers| {
            let part: Vec<_> = puzzles.cells().as_chunks().0[rows].iter().copied().map(Grid).collect();
            let mut outcomes = Outcomes::default();
            workers.lanes().solve_all(&part[..], Limits::default(), &mut outcomes, || workers.has_stopped())?;
            let solutions = outcomes.solutions().cells().as_chunks().0.iter().copied().map(Grid);
            let row = |((puzzle, solution), &status)| {
                let class = if status == Status::Unique { class_of(&solution) } else { 0 };
                Solved { status, puzzle, solution, class }
            };
            Ok(part.into_iter().zip(solutions).zip(outcomes.statuses()).map(row).collect())
        })
    }
}

/// The same for every disguise of a solution. Another seldom has the same, which only costs a puzzle.
pub(super) fn class_of(grid: &Grid) -> u64 {
    solution_invariant(Shape::CLASSIC, grid.digits())
}
