//! What the three scalar solvers share: a partly filled grid, and the tally of a search.

use std::ops::ControlFlow;

use super::{Limits, Outcome, Status};
use crate::{Cell, Grid, grid::ALL_DIGITS};

/// A grid with no clash, and the set of digits in each of its units.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub grid: Grid,
    pub used: [u16; 27],
}

impl Placed {
    /// `None` if the clues clash.
    pub fn new(puzzle: &Grid) -> Option<Placed> {
        let mut placed = Placed { grid: Grid::EMPTY, used: [0; 27] };
        for (cell, &digit) in puzzle.0.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let bit = placed.candidates(cell) & 1 << (digit - 1);
            if bit == 0 {
                return None;
            }
            placed.place(cell, bit);
        }
        Some(placed)
    }

    pub fn is_blank(&self, cell: usize) -> bool {
        self.grid.0[cell] == 0
    }

    pub fn first_blank(&self, from: usize) -> Option<usize> {
        (from..81).find(|&cell| self.is_blank(cell))
    }

    /// The digits that no peer of `cell` holds.
    pub fn candidates(&self, cell: usize) -> u16 {
        let [row, column, square] = CELL_UNITS[cell];
        ALL_DIGITS & !(self.used[row] | self.used[column] | self.used[square])
    }

    pub fn place(&mut self, cell: usize, bit: u16) {
        self.grid.0[cell] = bit.trailing_zeros() as u8 + 1;
        CELL_UNITS[cell].iter().for_each(|&unit| self.used[unit] |= bit);
    }

    pub fn erase(&mut self, cell: usize, bit: u16) {
        self.grid.0[cell] = 0;
        CELL_UNITS[cell].iter().for_each(|&unit| self.used[unit] &= !bit);
    }
}

const CELL_UNITS: [[usize; 3]; 81] = {
    let mut units = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        units[cell] = Cell(cell as u8).units();
        cell += 1;
    }
    units
};

/// The solutions and guesses of a search. `Break` means that the search must stop.
pub(super) struct Tally {
    limits: Limits,
    pub solutions: u64,
    first: Grid,
    guesses: u64,
    gave_up: bool,
}

impl Tally {
    pub fn new(limits: Limits) -> Tally {
        Tally { limits, solutions: 0, first: Grid::EMPTY, guesses: 0, gave_up: false }
    }

    pub fn record(&mut self, solution: &Grid) -> ControlFlow<()> {
        if self.solutions == 0 || *solution < self.first {
            self.first = *solution;
        }
        self.solutions += 1;
        if self.solutions < self.limits.solutions_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Takes the lowest digit out of `candidates`. Unless it was the last, that is a guess.
    pub fn take_lowest(&mut self, candidates: &mut u16) -> ControlFlow<(), u16> {
        let bit = *candidates & candidates.wrapping_neg();
        *candidates ^= bit;
        if *candidates != 0 {
            if self.guesses == self.limits.guess_limit() {
                self.gave_up = true;
                return ControlFlow::Break(());
            }
            self.guesses += 1;
        }
        ControlFlow::Continue(bit)
    }

    pub fn outcome(&self) -> Outcome {
        let status = if self.gave_up { Status::Undecided } else { self.limits.status(self.solutions) };
        Outcome::new(status, self.first, self.guesses)
    }
}
