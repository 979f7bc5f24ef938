//! Which lanes are solved, and which are dead.

use fearless_simd::prelude::*;

use super::{
    Cells, LaneSet, NEARLY_SETTLED, Verdicts,
    sweep::Triads,
    vector::{Vector, least, read_square, sum, three, union},
};
use crate::grid::ALL_DIGITS;

/// A board is alive if every cell has a digit and every unit has all nine. It is then solved if no digit has two
/// places in a box, which is when the cells add up to no more than nine full sets. So a solution is checked against
/// the rules themselves, and owes nothing to the inference that led to it.
#[inline(always)]
pub(super) fn verdicts<V: Vector>(simd: V::Simd, cells: &Cells<V>, triads: &Triads<V>, with_news: V) -> Verdicts {
    let everything = V::splat(simd, ALL_DIGITS);
    let (mut emptiest, mut total, mut in_every_unit) = (everything, V::splat(simd, 0), everything);
    for i in 0..3 {
        for j in 0..3 {
            let square = read_square(cells, i, j);
            emptiest = emptiest.min(least(three!(r => least(square[r]))));
            total += sum(three!(r => sum(square[r])));
            let row = union(three!(stack => triads.rows[i][stack].may[j]));
            let column = union(three!(band => triads.columns[band][i].may[j]));
            in_every_unit &= row & column & union(triads.rows[i][j].may);
        }
    }
    let dead = (emptiest.simd_eq(0) | in_every_unit.simd_ne(ALL_DIGITS)).to_bitmask() as LaneSet;
    Verdicts {
        dead,
        solved: total.simd_eq(9 * ALL_DIGITS).to_bitmask() as LaneSet & !dead,
        settled: with_news.simd_eq(0).to_bitmask() as LaneSet,
        nearly_settled: with_news.simd_le(NEARLY_SETTLED).to_bitmask() as LaneSet,
    }
}
