//! Between a grid's digits and a board's sets of digits, by table lookups in a vector.

use fearless_simd::{prelude::*, u8x16, u16x8};

/// A de Bruijn sequence: times each single bit, it leaves another value in the top four bits.
const HASH: u16 = 0x09af;

const DIGIT_OF_HASH: [u8; 16] = {
    let (mut digits, mut bit) = ([0; 16], 0);
    while bit < 16 {
        digits[(HASH << bit >> 12) as usize] = bit + 1;
        bit += 1;
    }
    digits
};

/// The starts of the runs of 16 that cover so many cells. The last two may overlap.
#[inline(always)]
fn runs(cells: usize) -> impl Iterator<Item = usize> {
    (0..cells.div_ceil(16)).map(move |run| (16 * run).min(cells - 16))
}

#[inline(always)]
pub(super) fn decode<S: Simd>(simd: S, all: u16, digits: &[u8], board: &mut [u16]) {
    // The two bytes of each digit's bit, by the digit's low four bits. So 16 comes first, with a blank.
    let low_bytes = u8x16::load_array(simd, [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
    let high_bytes = u8x16::load_array(simd, [128, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64]);
    let [all_low, all_high] = all.to_le_bytes();
    for start in runs(digits.len()) {
        let digits = u8x16::from_slice(simd, &digits[start..][..16]);
        let (is_blank, indices) = (digits.simd_eq(0), digits & 15);
        let low = is_blank.select(u8x16::splat(simd, all_low), low_bytes.swizzle_dyn_within_blocks(indices));
        let high = is_blank.select(u8x16::splat(simd, all_high), high_bytes.swizzle_dyn_within_blocks(indices));
        let (front, back) = low.interleave(high);
        front.bitcast::<u16x8<S>>().store_slice(&mut board[start..][..8]);
        back.bitcast::<u16x8<S>>().store_slice(&mut board[start + 8..][..8]);
    }
}

#[inline(always)]
pub(super) fn encode<S: Simd>(simd: S, board: &[u16], digits: &mut [u8]) {
    let digit_of_hash = u8x16::load_array(simd, DIGIT_OF_HASH);
    for start in runs(digits.len()) {
        let front = (u16x8::from_slice(simd, &board[start..][..8]) * HASH) >> 12;
        let back = (u16x8::from_slice(simd, &board[start + 8..][..8]) * HASH) >> 12;
        digit_of_hash.swizzle_dyn_within_blocks(front.relaxed_narrow(back)).store_slice(&mut digits[start..][..16]);
    }
}
