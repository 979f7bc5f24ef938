//! Many grids of one shape.

use std::{
    ops::{Index, Range},
    slice::ChunksExact,
};

use super::{Grid, Shape};

/// Grids of one shape, end to end: a byte for each cell in reading order, with 0 for a blank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grids {
    pub(crate) shape: Shape,
    /// Whole grids, with no digit above the side.
    pub(crate) cells: Vec<u8>,
}

impl Grids {
    /// No grids yet.
    pub fn new(shape: Shape) -> Grids {
        Grids { shape, cells: Vec::new() }
    }

    /// The grids with these cells, unless the last is incomplete or a digit is too large for the shape.
    pub fn from_cells(shape: Shape, cells: Vec<u8>) -> Option<Grids> {
        let highest = cells.iter().fold(0, |highest, &digit| digit.max(highest));
        (cells.len().is_multiple_of(shape.cells()) && usize::from(highest) <= shape.side())
            .then_some(Grids { shape, cells })
    }

    /// The shape of every grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of grids.
    pub fn len(&self) -> usize {
        self.cells.len() / self.shape.cells()
    }

    /// Whether there are no grids.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The cells of all the grids.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// A copy of some of the grids.
    pub(crate) fn part(&self, rows: Range<usize>) -> Grids {
        let cells = self.shape.cells();
        Grids { shape: self.shape, cells: self.cells[rows.start * cells..rows.end * cells].to_vec() }
    }

    /// Other boxes of the same size, if these grids clash in their own and fit those.
    pub fn better_shape(&self) -> Option<Shape> {
        super::better_shape(self.shape, self.iter())
    }

    /// The cells of each grid.
    pub fn iter(&self) -> ChunksExact<'_, u8> {
        self.cells.chunks_exact(self.shape.cells())
    }
}

impl Index<usize> for Grids {
    type Output = [u8];

    #[inline]
    fn index(&self, index: usize) -> &[u8] {
        &self.cells[index * self.shape.cells()..][..self.shape.cells()]
    }
}

impl FromIterator<Grid> for Grids {
    fn from_iter<I: IntoIterator<Item = Grid>>(grids: I) -> Grids {
        let digits: Vec<[u8; 81]> = grids.into_iter().map(|grid| grid.0).collect();
        Grids { shape: Shape::CLASSIC, cells: digits.into_flattened() }
    }
}
