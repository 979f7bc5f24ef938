//! Which lanes are solved, and which are dead.

use fearless_simd::prelude::*;

use super::{
    LaneSet, NEARLY_SETTLED, Verdicts,
    sweep::Triads,
    vector::{Slot, Vector, three, union},
};
use crate::grid::ALL_DIGITS;

/// A board is alive if every cell has a digit and every unit has all nine. It is then solved if no digit has two
/// places in a box, which is when the cells add up to no more than nine full sets. So a solution is checked against
/// the rules themselves, and owes nothing to the inference that led to it.
#[inline(always)]
pub(super) fn verdicts<S: Simd>(simd: S, cells: &[Slot; 96], triads: &Triads, changed_boxes: Vector<S>) -> Verdicts {
    let everything = Vector::<S>::splat(simd, ALL_DIGITS);
    let (mut emptiest, mut total, mut in_every_unit) = (everything, Vector::<S>::splat(simd, 0), everything);
    for cells in cells[..81].as_chunks::<3>().0 {
        let [a, b, c] = three!(i => cells[i].get(simd));
        emptiest = emptiest.min(a.min(b).min(c));
        total += a + b + c;
    }
    for group in 0..3 {
        for line in 0..3 {
            let row = union::<S>(three!(i => triads.rows[group * 3 + i].may[line].get(simd)));
            let column = union::<S>(three!(i => triads.columns[i * 3 + group].may[line].get(simd)));
            let square = union::<S>(three!(i => triads.rows[group * 3 + line].may[i].get(simd)));
            in_every_unit &= row & column & square;
        }
    }
    let dead = (emptiest.simd_eq(0) | in_every_unit.simd_ne(ALL_DIGITS)).to_bitmask() as LaneSet;
    Verdicts {
        dead,
        solved: total.simd_eq(9 * ALL_DIGITS).to_bitmask() as LaneSet & !dead,
        settled: changed_boxes.simd_eq(0).to_bitmask() as LaneSet,
        nearly_settled: changed_boxes.simd_le(NEARLY_SETTLED).to_bitmask() as LaneSet,
    }
}
