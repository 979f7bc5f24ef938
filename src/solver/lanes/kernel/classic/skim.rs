//! Grids straight into lanes and out again, with no boards between. Two cells' digits are transposed as one value.

use fearless_simd::{prelude::*, u8x16};

use super::{
    Cells, MAX_LANES,
    codec::{DIGIT_OF_HASH, HASH, HIGH_BYTE_OF_DIGIT, LOW_BYTE_OF_DIGIT},
    vector::{Vector, transpose_blocks, transpose_tiles},
};

/// The cells in a block of digits. Five blocks hold all but the last cell.
const BLOCK: usize = 16;

#[inline(always)]
pub(super) fn read<V: Vector>(simd: V::Simd, puzzles: &[&[u8; 81]; MAX_LANES], cells: &mut Cells<V>) {
    for (block, cells) in cells.as_chunks_mut::<BLOCK>().0[..5].iter_mut().enumerate() {
        let pairs = pairs_from::<V>(simd, puzzles, block * BLOCK);
        for i in 0..8 {
            [cells[2 * i], cells[2 * i + 1]] = decode(pairs[i]);
        }
    }
    cells[80] = decode(pairs_from::<V>(simd, puzzles, 81 - BLOCK)[7])[1];
}

/// Writes every lane as if it were solved.
#[inline(always)]
pub(super) fn write<V: Vector>(simd: V::Simd, cells: &Cells<V>, solutions: &mut [[u8; 81]; MAX_LANES]) {
    for (block, cells) in cells.as_chunks::<BLOCK>().0[..5].iter().enumerate() {
        let mut pairs = [V::splat(simd, 0); 8];
        for i in 0..8 {
            pairs[i] = encode([cells[2 * i], cells[2 * i + 1]]);
        }
        for (i, rows) in transpose_blocks(pairs).iter().enumerate() {
            for first in 0..V::LEN / 8 {
                let bytes = rows.to_bytes();
                solutions[first * 8 + i][block * BLOCK..][..BLOCK]
                    .copy_from_slice(&bytes.as_slice()[first * BLOCK..][..BLOCK]);
            }
        }
    }
    let last = encode([cells[80]; 2]);
    for lane in 0..V::LEN {
        solutions[lane][80] = last[lane] as u8;
    }
}

/// The eight pairs of digits from this cell on.
#[inline(always)]
fn pairs_from<V: Vector>(simd: V::Simd, puzzles: &[&[u8; 81]; MAX_LANES], first: usize) -> [V; 8] {
    transpose_tiles(
        simd,
        #[inline(always)]
        |lane| u8x16::from_slice(simd, &puzzles[lane][first..][..BLOCK]).bitcast(),
    )
}

#[inline(always)]
fn decode<V: Vector>(pair: V) -> [V; 2] {
    let (low, high) = (pair.look_up(LOW_BYTE_OF_DIGIT), pair.look_up(HIGH_BYTE_OF_DIGIT));
    [low & 0x00ff | high << 8, low >> 8 | high & 0xff00]
}

#[inline(always)]
fn encode<V: Vector>([first, second]: [V; 2]) -> V {
    ((first * HASH) >> 12 | (second * HASH) >> 4 & 0x0f00).look_up(DIGIT_OF_HASH)
}
