//! Between a grid's digits and a board's sets of digits, by table lookups in a vector.

use fearless_simd::{prelude::*, u8x16, u8x32, u16x16};

/// Three runs of 32 cells cover the grid. The last two overlap.
const RUNS: [usize; 3] = [0, 32, 81 - 32];

/// The two bytes of the set for each digit, and for a blank.
pub(super) const LOW_BYTE_OF_DIGIT: [u8; 16] = [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
pub(super) const HIGH_BYTE_OF_DIGIT: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

/// A de Bruijn sequence: times each single bit, it leaves another value in the top four bits.
pub(super) const HASH: u16 = 0x09af;

pub(super) const DIGIT_OF_HASH: [u8; 16] = {
    let (mut digits, mut bit) = ([0; 16], 0);
    while bit < 9 {
        digits[(HASH << bit >> 12) as usize] = bit + 1;
        bit += 1;
    }
    digits
};

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: [u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::from_slice(simd, &table)).swizzle_dyn_within_blocks(indices)
}

#[inline(always)]
pub(super) fn decode<S: Simd>(simd: S, grid: &[u8; 81], board: &mut [u16; 81]) {
    for start in RUNS {
        let digits = u8x32::from_slice(simd, &grid[start..][..32]);
        let low_bytes = look_up(simd, LOW_BYTE_OF_DIGIT, digits);
        let high_bytes = look_up(simd, HIGH_BYTE_OF_DIGIT, digits);
        let (front, back) = low_bytes.interleave(high_bytes);
        front.bitcast::<u16x16<S>>().store_slice(&mut board[start..][..16]);
        back.bitcast::<u16x16<S>>().store_slice(&mut board[start + 16..][..16]);
    }
}

#[inline(always)]
pub(super) fn encode<S: Simd>(simd: S, board: &[u16; 81], grid: &mut [u8; 81]) {
    for start in RUNS {
        let front = (u16x16::from_slice(simd, &board[start..][..16]) * HASH) >> 12;
        let back = (u16x16::from_slice(simd, &board[start + 16..][..16]) * HASH) >> 12;
        look_up(simd, DIGIT_OF_HASH, front.relaxed_narrow(back)).store_slice(&mut grid[start..][..32]);
    }
}
