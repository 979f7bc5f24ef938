//! Between one board for each lane and one vector for each cell.

use std::array;

use fearless_simd::{prelude::*, u16x8};

use super::{Board, Cells, MAX_LANES, Seating};
use crate::{
    grid::Shape,
    solver::lanes::kernel::vector::{Vector, transpose_tiles, vectorized},
};

pub(super) fn load<V: Vector, const N: usize>(
    simd: V::Simd,
    shape: Shape,
    boards: &[Board<N>],
    seating: &Seating,
    cells: &mut Cells<V>,
) {
    vectorized!(simd, {
        let mut rows = [&boards[0].0; MAX_LANES];
        for lane in 0..V::LEN {
            rows[lane] = &boards[usize::from(seating.positions[lane])].0;
        }
        for (tile, cells) in cells.as_chunks_mut().0[..shape.cells().min(N).div_ceil(8)].iter_mut().enumerate() {
            *cells = transpose_tiles(
                simd,
                #[inline(always)]
                |lane| u16x8::from_slice(simd, &rows[lane][tile * 8..][..8]),
            );
        }
    });
}

pub(super) fn store<V: Vector, const N: usize>(
    simd: V::Simd,
    shape: Shape,
    cells: &Cells<V>,
    boards: &mut [Board<N>],
    seating: &Seating,
) {
    vectorized!(simd, {
        for block in 0..seating.len.min(V::LEN).div_ceil(8) {
            let positions: [usize; 8] = array::from_fn(|i| seating.positions[block * 8 + i].into());
            for run in 0..shape.cells().min(N).div_ceil(V::LEN) {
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
    });
}
