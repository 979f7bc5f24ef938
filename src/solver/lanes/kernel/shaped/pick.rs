//! Where to guess.
//!
//! Among the open cells with the fewest candidates, the best is in the part of the board that is nearest to being
//! decided: where it sees the most *pairs*, or cells with two candidates. A dead end then shows soon, and the search
//! does not wander between parts that have little to do with each other.

use fearless_simd::prelude::*;

use super::Cells;
use crate::{
    grid::Shape,
    solver::lanes::kernel::vector::{Vector, where_equal},
};

/// For each pair in the cell's row, column and box.
const PAIR_WEIGHT: u16 = 8;
/// For each cell there with three candidates.
const TRIPLE_WEIGHT: u16 = 3;
/// If each of the cell's digits is in two pairs of one of its units. Either guess then solves a second cell at once.
const CHAIN_BONUS: u16 = 24;

/// What a cell's score needs to know of a row, column or box.
#[derive(Clone, Copy)]
struct Unit<V> {
    weight: V,
    /// The digits that are in at least one pair, and in at least two.
    in_a_pair: V,
    in_two_pairs: V,
}

impl<V: Vector> Unit<V> {
    #[inline(always)]
    fn add(&mut self, weight: V, pair: V) {
        self.weight += weight;
        self.in_two_pairs |= self.in_a_pair & pair;
        self.in_a_pair |= pair;
    }
}

#[inline(always)]
pub(super) fn most_promising<V: Vector>(simd: V::Simd, shape: Shape, cells: &Cells<V>) -> V {
    let (zero, side, width) = (V::splat(simd, 0), shape.side(), shape.box_columns());
    let [mut rows, mut columns, mut boxes] =
        [[Unit { weight: zero, in_a_pair: zero, in_two_pairs: zero }; Shape::MAX_SIDE]; 3];
    for r in 0..side {
        let first_box = shape.box_of(r, 0);
        for stack in 0..shape.box_rows() {
            for c in stack * width..(stack + 1) * width {
                let (cell, count) = (cells[r * side + c], cells[r * side + c].count_ones());
                let is_pair = where_equal(count, 2);
                let weight = is_pair & PAIR_WEIGHT | where_equal(count, 3) & TRIPLE_WEIGHT;
                rows[r].add(weight, cell & is_pair);
                columns[c].add(weight, cell & is_pair);
                boxes[first_box + stack].add(weight, cell & is_pair);
            }
        }
    }
    let (mut best_key, mut best) = (V::splat(simd, u16::MAX), zero);
    for r in 0..side {
        let first_box = shape.box_of(r, 0);
        for stack in 0..shape.box_rows() {
            for c in stack * width..(stack + 1) * width {
                let (cell, row, column, square) = (cells[r * side + c], rows[r], columns[c], boxes[first_box + stack]);
                let chained = row.in_two_pairs | column.in_two_pairs | square.in_two_pairs;
                let score =
                    row.weight + column.weight + square.weight + (where_equal(cell & !chained, 0) & CHAIN_BONUS);
                // The lowest key wins. Its top four bits wrap round in a solved cell.
                let key = ((cell.count_ones() - 2) << 12) | score ^ 0xfff;
                best = key.simd_lt(best_key).select(V::splat(simd, (r * side + c) as u16), best);
                best_key = best_key.min(key);
            }
        }
    }
    best
}

/// The first open cell, in reading order, among those with the fewest candidates.
#[inline(always)]
pub(super) fn first_with_fewest<V: Vector>(simd: V::Simd, cells: &[V]) -> V {
    let mut best = V::splat(simd, u16::MAX);
    for (index, cell) in cells.iter().enumerate() {
        // The count wraps round in a solved cell.
        best = best.min((cell.count_ones() - 2) << 8 | index as u16);
    }
    best & 255
}
