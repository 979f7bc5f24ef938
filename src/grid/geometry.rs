//! Cells, and the rows, columns and boxes that hold them.

use std::{fmt, iter};

/// The set of all nine digits. In a set of digits, bit `d - 1` stands for `d`.
pub(crate) const ALL_DIGITS: u16 = 0x1ff;

/// The cell indices of a row, column or box, in reading order.
pub(crate) type Unit = [u8; 9];

/// The nine rows, then the nine columns, then the nine boxes.
pub(crate) const UNITS: [Unit; 27] = {
    let mut units = [[0; 9]; 27];
    let mut index = 0;
    while index < 81 {
        let cell = Cell(index);
        units[cell.row()][cell.column()] = index;
        units[9 + cell.column()][cell.row()] = index;
        units[18 + cell.box_index()][cell.row() % 3 * 3 + cell.column() % 3] = index;
        index += 1;
    }
    units
};

/// One of the 81 positions of a grid. It prints as `r1c1` to `r9c9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The position in reading order, from 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0 to 8.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, from 0 to 8.
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    pub(crate) const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mask: impl Into<u32>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
