//! Sets of cells.

use std::{
    iter,
    ops::{BitAnd, BitOr, BitOrAssign, Sub},
};

use crate::{Cell, Grid, grid::UNITS};

/// A set of cells, with a bit for each in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cells(u128);

/// The cells of each row, column and box.
pub(super) static UNIT_CELLS: [Cells; 27] = {
    let mut units = [Cells::NONE; 27];
    let mut i = 0;
    while i < 27 * 9 {
        units[i / 9].0 |= 1 << UNITS[i / 9][i % 9];
        i += 1;
    }
    units
};

/// The 20 others that share a unit with each cell.
pub(super) static PEERS: [Cells; 81] = {
    let mut peers = [Cells::NONE; 81];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, square] = Cell(cell as u8).units();
        peers[cell].0 = (UNIT_CELLS[row].0 | UNIT_CELLS[column].0 | UNIT_CELLS[square].0) ^ 1 << cell;
        cell += 1;
    }
    peers
};

impl Cells {
    pub const NONE: Cells = Cells(0);

    pub fn only(cell: usize) -> Cells {
        Cells(1 << cell)
    }

    pub fn clues_of(puzzle: &Grid) -> Cells {
        Cells(puzzle.0.iter().rev().fold(0, |cells, &digit| cells << 1 | u128::from(digit != 0)))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn meets(self, other: Cells) -> bool {
        self.0 & other.0 != 0
    }

    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    pub fn pop(&mut self) -> Option<usize> {
        let first = self.first()?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        iter::from_fn(move || self.pop())
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Cells {
        cells.into_iter().map(Cells::only).fold(Cells::NONE, Cells::bitor)
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    fn bitand(self, other: Cells) -> Cells {
        Cells(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Cells;

    fn bitor(self, other: Cells) -> Cells {
        Cells(self.0 | other.0)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Cells) {
        self.0 |= other.0;
    }
}

impl Sub for Cells {
    type Output = Cells;

    fn sub(self, other: Cells) -> Cells {
        Cells(self.0 & !other.0)
    }
}
