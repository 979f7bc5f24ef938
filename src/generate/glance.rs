//! Whether a puzzle needs a clue, where that can be told without a search.
//!
//! These are shortcuts only: they say what a search would, so changing them changes no output.

use super::{
    Puzzle,
    cells::{Cells, PEERS, UNIT_CELLS},
};
use crate::{
    Cell, Grid,
    grid::{ALL_DIGITS, set_bits},
};

/// A puzzle that is losing clues, indexed for quick questions.
#[derive(Clone, Copy, Default)]
pub(super) struct Glance {
    pub puzzle: Grid,
    pub solution: Grid,
    clues: Cells,
    /// Where each digit lies in the solution.
    places: [Cells; 9],
    /// The digits that are clues in each unit.
    given: [u16; 27],
}

impl Glance {
    pub fn new(&Puzzle { puzzle, solution }: &Puzzle) -> Glance {
        let clues = Cells::clues_of(&solution);
        let mut glance = Glance { puzzle: solution, solution, clues, given: [ALL_DIGITS; 27], ..Glance::default() };
        for cell in 0..81 {
            glance.places[glance.digit(cell)] |= Cells::only(cell);
            if puzzle.0[cell] == 0 {
                glance.remove(cell);
            }
        }
        glance
    }

    #[inline]
    pub fn remove(&mut self, cell: usize) {
        self.puzzle.0[cell] = 0;
        self.clues = self.clues - Cells::only(cell);
        for unit in units(cell) {
            self.given[unit] &= !(1 << self.digit(cell));
        }
    }

    #[inline]
    pub fn restore(&mut self, cell: usize) {
        self.puzzle.0[cell] = self.solution.0[cell];
        self.clues |= Cells::only(cell);
        for unit in units(cell) {
            self.given[unit] |= 1 << self.digit(cell);
        }
    }

    /// Whether the blank `cell` has the same digit in every solution, if that is plain to see.
    #[inline]
    pub fn is_forced(&self, cell: usize) -> Option<bool> {
        let seen = units(cell).iter().fold(1 << self.digit(cell), |seen, &unit| seen | self.given[unit]);
        let rivals = ALL_DIGITS ^ seen;
        if rivals == 0 || self.is_hidden_single(cell) {
            return Some(true);
        }
        let can_swap = set_bits(rivals).any(|rival| self.can_swap_digits(cell, rival));
        (can_swap || self.can_swap_lines(cell, rivals, 9, 1) || self.can_swap_lines(cell, rivals, 1, 9))
            .then_some(false)
    }

    /// The digit that `cell` has in the solution, from 0 to 8.
    #[inline]
    pub fn digit(&self, cell: usize) -> usize {
        usize::from(self.solution.0[cell] - 1)
    }

    fn is_hidden_single(&self, cell: usize) -> bool {
        let twins = self.places[self.digit(cell)] & self.clues;
        let closed = twins.iter().fold(self.clues | Cells::only(cell), |closed, twin| closed | PEERS[twin]);
        units(cell).iter().any(|&unit| (UNIT_CELLS[unit] - closed).is_empty())
    }

    /// Whether `rival` can take `cell`, and the two digits trade places in every unit that this upsets, without
    /// touching a clue. That makes a second solution.
    fn can_swap_digits(&self, cell: usize, rival: usize) -> bool {
        let mut to_swap = Cells::only(cell);
        let mut untouched = (self.places[self.digit(cell)] | self.places[rival]) - to_swap;
        while let Some(swapped) = to_swap.pop() {
            let upset = PEERS[swapped] & untouched;
            if upset.meets(self.clues) {
                return false;
            }
            untouched = untouched - upset;
            to_swap |= upset;
        }
        true
    }

    /// Whether the line of `cell` can trade some digits with another line of its band or stack, without touching a
    /// clue. The steps lead `across` the lines and `along` them.
    #[inline(always)]
    fn can_swap_lines(&self, cell: usize, rivals: u16, across: usize, along: usize) -> bool {
        let (line, position) = (cell / across % 9, cell / along % 9);
        let start = line * across;
        for step in [1, 2] {
            let other_start = (line / 3 * 3 + (line + step) % 3) * across;
            let mut offset = position * along;
            if rivals >> self.digit(other_start + offset) & 1 == 0 {
                continue;
            }
            while self.puzzle.0[start + offset] | self.puzzle.0[other_start + offset] == 0 {
                let incoming = self.digit(other_start + offset);
                if incoming == self.digit(cell) {
                    return true;
                }
                let displaced = self.places[incoming] & UNIT_CELLS[if across == 9 { line } else { 9 + line }];
                offset = displaced.first().expect("a line holds every digit") - start;
            }
        }
        false
    }
}

#[inline]
fn units(cell: usize) -> [usize; 3] {
    static UNITS_OF: [[u8; 3]; 81] = {
        let mut units = [[0; 3]; 81];
        let mut cell = 0;
        while cell < 81 {
            let [row, column, square] = Cell(cell as u8).units();
            units[cell] = [row as u8, column as u8, square as u8];
            cell += 1;
        }
        units
    };
    UNITS_OF[cell].map(usize::from)
}
