//! What the solvers read.

use std::ops::Range;

use crate::grid::{Grid, Grids, Pencilmarks, Shape};

/// A borrowed batch of puzzles, in any of the forms that the solvers take. Each of them converts into this.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Puzzles<'a> {
    /// 9x9 grids.
    Classic(&'a [Grid]),
    /// Grids of any one shape.
    Grids(&'a Grids),
    /// The candidates of 9x9 grids.
    Pencilmarks(&'a [Pencilmarks]),
}

/// What one puzzle says of each of its cells.
#[derive(Clone, Copy)]
pub(super) enum Givens<'a> {
    Digits(&'a [u8]),
    Candidates(&'a [u16]),
}

impl<'a> Puzzles<'a> {
    /// The shape of every puzzle.
    pub fn shape(self) -> Shape {
        match self {
            Puzzles::Grids(grids) => grids.shape(),
            Puzzles::Classic(_) | Puzzles::Pencilmarks(_) => Shape::CLASSIC,
        }
    }

    /// The number of puzzles.
    pub fn len(self) -> usize {
        match self {
            Puzzles::Classic(grids) => grids.len(),
            Puzzles::Grids(grids) => grids.len(),
            Puzzles::Pencilmarks(marks) => marks.len(),
        }
    }

    /// Whether there are no puzzles.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Shows some of the puzzles to `action`.
    pub(crate) fn with_rows<T>(self, rows: Range<usize>, action: impl FnOnce(Puzzles<'_>) -> T) -> T {
        let copy;
        action(match self {
            Puzzles::Classic(grids) => Puzzles::Classic(&grids[rows]),
            Puzzles::Pencilmarks(marks) => Puzzles::Pencilmarks(&marks[rows]),
            Puzzles::Grids(_) if rows.len() == self.len() => self,
            Puzzles::Grids(grids) => {
                copy = grids.part(rows);
                Puzzles::Grids(&copy)
            }
        })
    }

    #[inline(always)]
    pub(super) fn givens(self, index: usize) -> Givens<'a> {
        match self {
            Puzzles::Classic(grids) => Givens::Digits(&grids[index].0),
            Puzzles::Grids(grids) => Givens::Digits(&grids[index]),
            Puzzles::Pencilmarks(marks) => Givens::Candidates(&marks[index].0),
        }
    }
}

impl<'a> From<&'a [Grid]> for Puzzles<'a> {
    fn from(grids: &'a [Grid]) -> Puzzles<'a> {
        Puzzles::Classic(grids)
    }
}

impl<'a> From<&'a Grids> for Puzzles<'a> {
    fn from(grids: &'a Grids) -> Puzzles<'a> {
        Puzzles::Grids(grids)
    }
}

impl<'a> From<&'a [Pencilmarks]> for Puzzles<'a> {
    fn from(marks: &'a [Pencilmarks]) -> Puzzles<'a> {
        Puzzles::Pencilmarks(marks)
    }
}
