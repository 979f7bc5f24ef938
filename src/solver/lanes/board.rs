//! One puzzle's candidates.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u16x8};

use crate::{Grid, grid::ALL_DIGITS};

/// The 81 cells, padded to whole vectors of any width.
pub(super) const PADDED_CELLS: usize = 96;

/// The set of digits that each cell may still hold. The padding means nothing.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Board(pub [u16; PADDED_CELLS]);

/// Five vectors of 16 cells; the last cell is done alone.
const VECTOR_STARTS: [usize; 5] = [0, 16, 32, 48, 64];

impl Board {
    pub const OPEN: Board = Board([ALL_DIGITS; PADDED_CELLS]);

    /// The candidates of a cell that holds `digit`, or all nine for a blank.
    #[inline(always)]
    pub fn candidates_of(digit: u8) -> u16 {
        if digit == 0 { ALL_DIGITS } else { 1 << (digit - 1) }
    }

    #[inline]
    pub(super) fn decode(&mut self, level: Level, grid: &Grid) {
        dispatch!(level, simd => decode(simd, grid, self));
    }

    /// Writes a solved board as a grid.
    #[inline]
    pub(super) fn encode(&self, level: Level, grid: &mut Grid) {
        dispatch!(level, simd => encode(simd, self, grid));
    }

    pub(super) fn first_open_cell(&self) -> usize {
        self.open_cells().next().expect("an unsolved board has an open cell").0
    }

    /// The cells with more than one candidate, and how many each has.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = (usize, u32)> {
        let is_open = |&(_, &set): &(usize, &u16)| set & set.wrapping_sub(1) != 0;
        self.0[..81].iter().enumerate().filter(is_open).map(|(cell, set)| (cell, set.count_ones()))
    }
}

#[inline(always)]
fn decode<S: Simd>(simd: S, grid: &Grid, board: &mut Board) {
    let low_byte = u8x16::from_slice(simd, &[255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
    let high_byte = u8x16::from_slice(simd, &[1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
    for start in VECTOR_STARTS {
        let digits = u8x16::from_slice(simd, &grid.0[start..start + 16]);
        let (front, back) = low_byte.swizzle_dyn(digits).interleave(high_byte.swizzle_dyn(digits));
        front.bitcast::<u16x8<S>>().store_slice(&mut board.0[start..start + 8]);
        back.bitcast::<u16x8<S>>().store_slice(&mut board.0[start + 8..start + 16]);
    }
    board.0[80] = Board::candidates_of(grid.0[80]);
}

#[inline(always)]
fn encode<S: Simd>(simd: S, board: &Board, grid: &mut Grid) {
    let low_nibble = u8x16::from_slice(simd, &[0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0]);
    // A 9 has no bit in either nibble, so it is the entry for 0 here, and loses to the entry above for 1 to 4.
    let high_nibble = u8x16::from_slice(simd, &[9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0]);
    for start in VECTOR_STARTS {
        let front: u8x16<S> = u16x8::from_slice(simd, &board.0[start..start + 8]).bitcast();
        let bytes = front.unzip_low(u16x8::from_slice(simd, &board.0[start + 8..start + 16]).bitcast::<u8x16<S>>());
        let (low, high) = (low_nibble.swizzle_dyn(bytes & 15), high_nibble.swizzle_dyn(bytes >> 4));
        low.simd_eq(0).select(high, low).store_slice(&mut grid.0[start..start + 16]);
    }
    grid.0[80] = board.0[80].trailing_zeros() as u8 + 1;
}
