//! Between one board for each lane and one vector for each cell.
//!
//! Shuffles are cheap only within a 128-bit block of eight values. So eight vectors are gathered from blocks, and
//! each column of blocks is transposed as an 8x8 tile of its own.

use std::array;

use fearless_simd::{prelude::*, u16x8};

use super::{
    Board, Cells, FOLD, Seating,
    square::three,
    vector::{Vector, transpose_tiles},
};

#[inline(always)]
pub(super) fn load<V: Vector>(simd: V::Simd, boards: &[Board], seating: &Seating, cells: &mut Cells<V>) {
    // One board needs no transposing.
    if seating.len == 1 {
        for (cell, &set) in cells.iter_mut().zip(&boards[usize::from(seating.positions[0])].0[..81]) {
            *cell = V::splat(simd, set);
        }
        return;
    }
    let mut rows = [&boards[0].0; super::MAX_LANES];
    for lane in 0..V::LEN {
        rows[lane] = &boards[usize::from(seating.positions[lane])].0;
    }
    for (tile, cells) in cells.as_chunks_mut().0[..81usize.div_ceil(8)].iter_mut().enumerate() {
        *cells = transpose_tiles(
            simd,
            #[inline(always)]
            |lane| u16x8::from_slice(simd, &rows[lane][tile * 8..][..8]),
        );
    }
}

#[inline(always)]
pub(super) fn store<V: Vector>(simd: V::Simd, cells: &Cells<V>, boards: &mut [Board], seating: &Seating) {
    for block in 0..seating.len.min(V::LEN).div_ceil(8) {
        let positions: [usize; 8] = array::from_fn(|i| seating.positions[block * 8 + i].into());
        // The last cell is not worth a run of its own.
        if 80usize.is_multiple_of(V::LEN) {
            for i in 0..8 {
                boards[positions[i]].0[80] = cells[80][block * 8 + i];
            }
        }
        for run in 0..80usize.div_ceil(V::LEN) {
            let first = run * V::LEN;
            let tiles: [V; 8] = transpose_tiles(
                simd,
                #[inline(always)]
                |cell| u16x8::from_slice(simd, &cells[first + cell].as_slice()[block * 8..][..8]),
            );
            for i in 0..8 {
                tiles[i].store_slice(&mut boards[positions[i]].0[first..first + V::LEN]);
            }
        }
    }
}

/// The cell that a band of a folded board keeps in the vector for this row, diagonal and column of a box.
#[inline(always)]
fn unfolded(band: usize, r: usize, diagonal: usize, c: usize) -> usize {
    (band * 3 + r) * 9 + (band + diagonal) % 3 * 3 + c
}

#[inline(always)]
pub(super) fn load_folded<V: Vector>(boards: &[Board], seating: &Seating, cells: &mut Cells<V>) {
    for i in 0..seating.len.min(V::LEN / FOLD) {
        let board = &boards[usize::from(seating.positions[i])].0;
        for r in 0..3 {
            three!(d => three!(c => three!(band => {
                cells[r * 9 + d * 3 + c].as_mut_slice()[i * FOLD + band] = board[unfolded(band, r, d, c)];
            })));
        }
    }
}

#[inline(always)]
pub(super) fn store_folded<V: Vector>(cells: &Cells<V>, boards: &mut [Board], seating: &Seating) {
    for i in 0..seating.len.min(V::LEN / FOLD) {
        let board = &mut boards[usize::from(seating.positions[i])].0;
        for r in 0..3 {
            three!(d => three!(c => three!(band => {
                board[unfolded(band, r, d, c)] = cells[r * 9 + d * 3 + c].as_slice()[i * FOLD + band];
            })));
        }
    }
}
