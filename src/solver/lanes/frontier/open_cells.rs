//! What is left to do on a board, which is all that its number of solutions depends on.

use fearless_simd::{prelude::*, u16x32};

use super::{Board, PADDED_CELLS, order::Order};

/// Odd numbers without a pattern, one for each cell.
const FACTORS: [u16; PADDED_CELLS] = {
    let (mut factors, mut state, mut cell) = ([0; PADDED_CELLS], 1u32, 0);
    while cell < PADDED_CELLS {
        state = state.wrapping_mul(0x9e37_79b1).wrapping_add(1);
        factors[cell] = (state >> 16) as u16 | 1;
        cell += 1;
    }
    factors
};

/// A board with 0 in its solved cells, as in its padding.
pub(super) struct OpenCells<S: Simd>([u16x32<S>; 3]);

#[inline(always)]
fn run_of<S: Simd>(simd: S, values: &[u16; PADDED_CELLS], run: usize) -> u16x32<S> {
    u16x32::from_slice(simd, &values[run * 32..][..32])
}

impl<S: Simd> OpenCells<S> {
    #[inline(always)]
    pub fn of(simd: S, board: &Board) -> Self {
        let mut runs = [u16x32::splat(simd, 0); 3];
        for (i, run) in runs.iter_mut().enumerate() {
            let sets = run_of(simd, &board.0, i);
            *run = (sets & (sets - 1)).simd_eq(0).select(*run, sets);
        }
        OpenCells(runs)
    }

    /// The number of cells that are not among them.
    #[inline(always)]
    pub fn solved(&self) -> usize {
        let mut zeros = 0;
        for run in &self.0 {
            zeros += run.simd_eq(0).to_bitmask().count_ones() as usize;
        }
        zeros - (PADDED_CELLS - 81)
    }

    #[inline(always)]
    pub fn first_in(&self, simd: S, order: &Order) -> u8 {
        let last = u16x32::splat(simd, u16::MAX);
        let mut first = last;
        for (i, run) in self.0.iter().enumerate() {
            first = first.min(run.simd_eq(0).select(last, run_of(simd, &order.0, i)));
        }
        first.reduce_min() as u8
    }

    #[inline(always)]
    pub fn equals(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])).simd_eq(0).all_true()
    }

    /// A sum of products, whose high bits are the best.
    #[inline(always)]
    pub fn hash(&self, simd: S) -> u16 {
        let mut sums = u16x32::splat(simd, 0);
        for (i, &run) in self.0.iter().enumerate() {
            sums += run * run_of(simd, &FACTORS, i);
        }
        sums.reduce_sum()
    }
}
