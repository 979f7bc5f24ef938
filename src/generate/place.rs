//! The units of each cell.

use crate::Shape;

/// Where a cell lies.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub cell: u8,
    /// Its row, column and box.
    units: [u8; 3],
    /// The rows of its band, and the columns of its stack.
    pub near: [u16; 2],
}

/// The kinds of unit.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;
pub(super) const BOX: usize = 2;

impl Place {
    fn new(shape: Shape, row: usize, column: usize) -> Place {
        let near = |line: usize, count: usize| ((1 << count) - 1) << (line - line % count);
        Place {
            cell: (row * shape.side() + column) as u8,
            units: [row, column, shape.box_of(row, column)].map(|unit| unit as u8),
            near: [near(row, shape.box_rows()), near(column, shape.box_columns())],
        }
    }

    /// Every cell, in reading order.
    pub fn all(shape: Shape) -> Vec<Place> {
        (0..shape.cells()).map(|cell| Place::new(shape, cell / shape.side(), cell % shape.side())).collect()
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.cell.into()
    }

    #[inline(always)]
    pub fn unit(self, kind: usize) -> usize {
        usize::from(self.units[kind]) % Shape::MAX_SIDE
    }
}
