//! Between one board for each lane and one vector for each cell.
//!
//! Shuffles are cheap only within a 128-bit *block* of eight values. So eight vectors are gathered from blocks, and
//! each column of blocks is transposed as an 8x8 tile of its own.

use fearless_simd::prelude::*;

use super::{
    Board, MAX_LANES, PADDED_CELLS,
    vector::{Slot, Vector},
};

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, boards: &[Board], tops: &[usize; MAX_LANES], cells: &mut [Slot; PADDED_CELLS]) {
    let mut rows = [&boards[0].0; MAX_LANES];
    for lane in 0..Vector::<S>::LEN {
        rows[lane] = &boards[tops[lane]].0;
    }
    for first_cell in (0..81).step_by(8) {
        let tiles = transpose_tiles(
            simd,
            #[inline(always)]
            |lane| &rows[lane][first_cell..first_cell + 8],
        );
        for (cell, vector) in cells[first_cell..first_cell + 8].iter_mut().zip(tiles) {
            cell.set::<S>(vector);
        }
    }
}

#[inline(always)]
pub(super) fn store<S: Simd>(simd: S, cells: &[Slot; PADDED_CELLS], boards: &mut [Board], tops: &[usize; MAX_LANES]) {
    let width = Vector::<S>::LEN;
    for first_lane in (0..width).step_by(8) {
        for first_cell in (0..81).step_by(width) {
            let tiles = transpose_tiles(
                simd,
                #[inline(always)]
                |cell| &cells[first_cell + cell].0[first_lane..first_lane + 8],
            );
            for (&top, vector) in tops[first_lane..first_lane + 8].iter().zip(tiles) {
                vector.store_slice(&mut boards[top].0[first_cell..first_cell + width]);
            }
        }
    }
}

/// Turns one row of eight values for each lane into eight vectors.
#[inline(always)]
fn transpose_tiles<'a, S: Simd>(simd: S, row: impl Fn(usize) -> &'a [u16]) -> [Vector<S>; 8] {
    let mut v = [Vector::<S>::splat(simd, 0); 8];
    for (i, vector) in v.iter_mut().enumerate() {
        for (block, values) in vector.as_mut_slice().chunks_exact_mut(8).enumerate() {
            values.copy_from_slice(row(block * 8 + i));
        }
    }
    let [a, b, c, d] =
        [zip::<S, 1>(v[0], v[1]), zip::<S, 1>(v[2], v[3]), zip::<S, 1>(v[4], v[5]), zip::<S, 1>(v[6], v[7])];
    let [a, b, c, d] = [zip::<S, 2>(a.0, b.0), zip::<S, 2>(a.1, b.1), zip::<S, 2>(c.0, d.0), zip::<S, 2>(c.1, d.1)];
    let [a, b, c, d] = [zip::<S, 4>(a.0, c.0), zip::<S, 4>(a.1, c.1), zip::<S, 4>(b.0, d.0), zip::<S, 4>(b.1, d.1)];
    [a.0, a.1, b.0, b.1, c.0, c.1, d.0, d.1]
}

/// Within each block, interleaves runs of `RUN` values from the low halves of `a` and `b`, and from the high halves.
#[inline(always)]
fn zip<S: Simd, const RUN: usize>(a: Vector<S>, b: Vector<S>) -> (Vector<S>, Vector<S>) {
    let (mut low, mut high) = (a, a);
    for i in 0..Vector::<S>::LEN {
        let run = i % 8 / RUN;
        let (source, from) = (if run % 2 == 0 { &a } else { &b }, i / 8 * 8 + run / 2 * RUN + i % RUN);
        (low[i], high[i]) = (source[from], source[from + 4]);
    }
    (low, high)
}
