//! The units of each cell.

use crate::grid::Shape;

/// Where a cell lies.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub cell: u8,
    /// Its row, column and box.
    units: [u8; 3],
    /// The rows of its band, and the columns of its stack.
    pub near: [u16; 2],
    /// Its band and its stack.
    chutes: [u8; 2],
    /// A bit for its position in its row, its column and its box.
    pub position: [u16; 3],
    /// The positions in its box that share its row, and those that share its column.
    pub line_in_box: [u16; 2],
}

/// The kinds of unit.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;
pub(super) const BOX: usize = 2;

/// The most bands, or stacks, of any shape.
pub(super) const MOST_CHUTES: usize = Shape::MAX_SIDE / 2;

impl Place {
    fn new(shape: Shape, row: usize, column: usize) -> Place {
        let near = |line: usize, count: usize| ((1 << count) - 1) << (line - line % count);
        let (height, width) = (shape.box_rows(), shape.box_columns());
        let in_box = |row: usize, column: usize| 1u16 << (row % height * width + column % width);
        Place {
            cell: (row * shape.side() + column) as u8,
            units: [row, column, shape.box_of(row, column)].map(|unit| unit as u8),
            near: [near(row, height), near(column, width)],
            chutes: [row / height, column / width].map(|chute| chute as u8),
            position: [1 << column, 1 << row, in_box(row, column)],
            line_in_box: [
                (0..width).map(|column| in_box(row, column)).sum(),
                (0..height).map(|row| in_box(row, column)).sum(),
            ],
        }
    }

    /// Every cell, in reading order.
    pub fn all(shape: Shape) -> Vec<Place> {
        (0..shape.cells()).map(|cell| Place::new(shape, cell / shape.side(), cell % shape.side())).collect()
    }

    #[inline(always)]
    pub fn index(&self) -> usize {
        self.cell.into()
    }

    #[inline(always)]
    pub fn chute(&self, line: usize) -> usize {
        usize::from(self.chutes[line]) % MOST_CHUTES
    }

    #[inline(always)]
    pub fn unit(&self, kind: usize) -> usize {
        usize::from(self.units[kind]) % Shape::MAX_SIDE
    }
}
