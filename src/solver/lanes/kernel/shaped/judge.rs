//! Which lanes are solved, and which are dead.

use fearless_simd::prelude::*;

use super::{Cells, Verdicts};
use crate::{
    grid::Shape,
    solver::lanes::kernel::{
        LaneSet,
        vector::{Vector, where_equal},
    },
};

/// The last sweep of a round may bring news from this many boxes, and a guess is still a better bet than another round.
const NEARLY_SETTLED: u16 = 2;

/// A board is alive if every cell has a digit and every unit has them all. It is then solved if no cell has two. So a
/// solution is checked against the rules themselves, and owes nothing to the inference that led to it.
#[inline(always)]
pub(super) fn verdicts<V: Vector>(simd: V::Simd, shape: Shape, cells: &Cells<V>, with_news: V) -> Verdicts {
    let (zero, all, side) = (V::splat(simd, 0), V::splat(simd, shape.all_digits()), shape.side());
    let (mut emptiest, mut undecided, mut in_every_unit) = (all, zero, all);
    for unit in 0..side {
        let corner = unit / shape.box_rows() * shape.box_rows() * side + unit % shape.box_rows() * shape.box_columns();
        let (mut in_row, mut in_column, mut in_box) = (zero, zero, zero);
        for r in 0..shape.box_rows() {
            for c in 0..shape.box_columns() {
                let (cell, place) = (cells[corner + r * side + c], r * shape.box_columns() + c);
                emptiest = emptiest.min(cell);
                undecided |= cell & (cell - 1);
                in_box |= cell;
                in_row |= cells[unit * side + place];
                in_column |= cells[place * side + unit];
            }
        }
        in_every_unit &= in_row & in_column & in_box;
    }
    let dead = (where_equal(emptiest, 0) | in_every_unit ^ all).simd_ne(0).to_bitmask() as LaneSet;
    Verdicts {
        dead,
        solved: undecided.simd_eq(0).to_bitmask() as LaneSet & !dead,
        settled: with_news.simd_eq(0).to_bitmask() as LaneSet,
        nearly_settled: with_news.simd_le(NEARLY_SETTLED).to_bitmask() as LaneSet,
    }
}
