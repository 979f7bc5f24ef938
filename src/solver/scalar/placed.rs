//! A partly filled grid of any shape.

use crate::{grid::Shape, solver::puzzles::Givens};

const MAX_SIDE: usize = Shape::MAX_SIDE;
pub(super) const MAX_CELLS: usize = Shape::MAX_CELLS;

/// Rows, columns and boxes, rounded up to a power of two so that an index needs no check.
const UNITS: usize = 64;

/// What stays the same throughout a search.
pub(super) struct Rules {
    side: usize,
    pub all_digits: u16,
    units: [[u8; MAX_SIDE]; UNITS],
    units_of: [[u8; 3]; MAX_CELLS],
    /// The digits that the puzzle allows in each blank.
    allowed: [u16; MAX_CELLS],
}

impl Rules {
    pub fn new(shape: Shape) -> Rules {
        let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
        let (mut units, mut units_of) = ([[0; MAX_SIDE]; UNITS], [[0; 3]; MAX_CELLS]);
        for (cell, units_of) in units_of[..shape.cells()].iter_mut().enumerate() {
            let (row, column) = (cell / side, cell % side);
            let in_box = (2 * side + shape.box_of(row, column), row % height * width + column % width);
            *units_of = [(row, column), (side + column, row), in_box].map(|(unit, place)| {
                units[unit][place] = cell as u8;
                unit as u8
            });
        }
        let all_digits = u16::MAX >> (MAX_SIDE - side);
        Rules { side, all_digits, units, units_of, allowed: [all_digits; MAX_CELLS] }
    }

    /// The cells of each row, column and box.
    pub fn units(&self) -> impl Iterator<Item = &[u8]> {
        self.units[..3 * self.side].iter().map(|unit| &unit[..self.side])
    }
}

/// A grid with no clash, and the set of digits in each of its units.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Placed<'a> {
    pub(super) rules: &'a Rules,
    digits: [u8; MAX_CELLS],
    pub used: [u16; UNITS],
}

impl<'a> Placed<'a> {
    /// `None` if the clues clash.
    pub(super) fn new(rules: &'a mut Rules, givens: Givens) -> Option<Placed<'a>> {
        let clues = match givens {
            Givens::Digits(digits) => digits,
            Givens::Candidates(sets) => {
                rules.allowed[..sets.len()].copy_from_slice(sets);
                &[]
            }
        };
        let mut placed = Placed { rules, digits: [0; MAX_CELLS], used: [0; UNITS] };
        for (cell, &digit) in clues.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let bit = placed.candidates(cell) & 1 << (digit - 1);
            if bit == 0 {
                return None;
            }
            placed.place(cell, bit);
        }
        Some(placed)
    }

    pub fn digits(&self) -> &[u8] {
        &self.digits[..self.rules.side.pow(2).min(MAX_CELLS)]
    }

    pub fn is_blank(&self, cell: usize) -> bool {
        self.digits[cell] == 0
    }

    pub fn first_blank(&self, from: usize) -> Option<usize> {
        (from..self.digits().len()).find(|&cell| self.is_blank(cell))
    }

    /// The digits that `cell` allows and no peer holds.
    pub fn candidates(&self, cell: usize) -> u16 {
        let [row, column, square] = self.units_of(cell);
        self.rules.allowed[cell] & !(self.used[row] | self.used[column] | self.used[square])
    }

    pub fn place(&mut self, cell: usize, bit: u16) {
        self.digits[cell] = bit.trailing_zeros() as u8 + 1;
        for &unit in self.units_of(cell).iter() {
            self.used[unit] |= bit;
        }
    }

    pub fn erase(&mut self, cell: usize, bit: u16) {
        self.digits[cell] = 0;
        for &unit in self.units_of(cell).iter() {
            self.used[unit] &= !bit;
        }
    }

    fn units_of(&self, cell: usize) -> [usize; 3] {
        self.rules.units_of[cell].map(|unit| usize::from(unit) % UNITS)
    }
}
