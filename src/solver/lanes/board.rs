//! One puzzle's candidates.

use crate::grid::ALL_DIGITS;

/// The 81 cells, padded to whole vectors of any width.
pub(super) const PADDED_CELLS: usize = 96;

/// The set of digits that each cell may still hold. The padding means nothing.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Board(pub [u16; PADDED_CELLS]);

impl Board {
    pub const OPEN: Board = Board([ALL_DIGITS; PADDED_CELLS]);

    /// The candidates of a cell that holds `digit`, or all nine for a blank.
    #[inline(always)]
    pub fn candidates_of(digit: u8) -> u16 {
        if digit == 0 { ALL_DIGITS } else { 1 << (digit - 1) }
    }

    /// The first cell with more than one candidate. No cell may be empty, or its borrow would spoil the next.
    pub(super) fn first_open_cell(&self) -> usize {
        let in_four = |(i, cells): (usize, &[u16; 4])| {
            let sets = cells.iter().rev().fold(0, |sets, &set| sets << 16 | u64::from(set));
            let beyond_lowest = sets & sets.wrapping_sub(0x0001_0001_0001_0001);
            (beyond_lowest != 0).then(|| i * 4 + beyond_lowest.trailing_zeros() as usize / 16)
        };
        self.0.as_chunks().0.iter().enumerate().find_map(in_four).expect("an unsolved board has an open cell")
    }

    /// The cells with more than one candidate, and how many each has.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = (usize, u32)> {
        let is_open = |&(_, &set): &(usize, &u16)| set & set.wrapping_sub(1) != 0;
        self.0[..81].iter().enumerate().filter(is_open).map(|(cell, set)| (cell, set.count_ones()))
    }
}
