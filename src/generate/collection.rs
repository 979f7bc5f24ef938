//! Where new puzzles go.

use super::Pair;
use crate::{
    error::Error,
    grid::{Grid, Grids, Shape},
};

/// What [`generate`](super::generate) can fill: [`Packed`] at any size, or a `Vec` of [`Puzzle`] at 9x9.
pub trait Collection: Send {
    /// Adds some puzzles at the end.
    ///
    /// # Errors
    /// If it cannot hold their shape.
    fn add(&mut self, more: Packed) -> Result<(), Error>;
}

/// Puzzles of any one shape, and their solutions, as two columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packed {
    /// The clues of each.
    pub puzzles: Grids,
    /// The only solution of each.
    pub solutions: Grids,
}

impl Packed {
    pub(super) fn new(shape: Shape) -> Packed {
        Packed { puzzles: Grids::new(shape), solutions: Grids::new(shape) }
    }

    pub(super) fn push(&mut self, pair: &Pair) {
        self.puzzles.cells.extend_from_slice(pair.puzzle.digits());
        self.solutions.cells.extend_from_slice(pair.solution.digits());
    }
}

impl Collection for Packed {
    fn add(&mut self, more: Packed) -> Result<(), Error> {
        let (held, added) = (self.puzzles.shape(), more.puzzles.shape());
        if self.puzzles.is_empty() {
            *self = more;
        } else if held == added {
            self.puzzles.cells.extend(more.puzzles.cells);
            self.solutions.cells.extend(more.solutions.cells);
        } else {
            let (held, added) = (held.boxes(), added.boxes());
            return Err(Error::usage(format_args!("puzzles with boxes of {added} cannot join those with {held}")));
        }
        Ok(())
    }
}

/// A 9x9 puzzle and its only solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    puzzle: Grid,
    solution: Grid,
}

impl Puzzle {
    /// The clues.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The full grid.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }
}

impl Collection for Vec<Puzzle> {
    fn add(&mut self, more: Packed) -> Result<(), Error> {
        let shape = more.puzzles.shape();
        if shape != Shape::CLASSIC {
            return Err(Error::usage(format_args!("a Puzzle is 9x9, so collect {shape} puzzles in a Packed")));
        }
        let pairs = more.puzzles.cells().as_chunks().0.iter().zip(more.solutions.cells().as_chunks().0);
        self.extend(pairs.map(|(&puzzle, &solution)| Puzzle { puzzle: Grid(puzzle), solution: Grid(solution) }));
        Ok(())
    }
}
