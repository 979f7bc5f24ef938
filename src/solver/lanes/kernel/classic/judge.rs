//! Which lanes are solved, and which are dead.

use fearless_simd::prelude::*;

use super::{
    FOLD, LaneSet, MAX_LANES, NEARLY_SETTLED, Verdicts,
    site::Site,
    square::{least, sum, three, union},
    vector::{Vector, where_equal},
};
use crate::grid::ALL_DIGITS;

/// A board is alive if every cell has a digit and every unit has all nine. It is then solved if no digit has two
/// places in a box, which is when the cells add up to no more than nine full sets. So a solution is checked against
/// the rules themselves, and owes nothing to the inference that led to it.
#[inline(always)]
pub(super) fn verdicts<V: Vector, const FOLDED: bool>(
    simd: V::Simd,
    sites: &[Site<V, FOLDED>],
    mut with_news: V,
) -> Verdicts {
    let everything = V::splat(simd, ALL_DIGITS);
    let (mut emptiest, mut total, mut in_every_unit) = (everything, V::splat(simd, 0), everything);
    for site in sites {
        let square = three!(r => three!(c => site.cell(r, c).get()));
        emptiest = emptiest.min(least(three!(r => least(square[r]))));
        total += sum(three!(r => sum(square[r])));
        in_every_unit &= union(three!(r => site.rows.own.may[r].get()));
    }
    // One diagonal meets every row and every column.
    for Site { rows, columns, .. } in &sites[..sites.len() / 3] {
        three!(i => {
            in_every_unit &= rows.own.may[i].get() | rows.possible_elsewhere(i);
            in_every_unit &= columns.own.may[i].get() | columns.possible_elsewhere(i);
        });
    }
    let mut dead = where_equal(emptiest, 0) | in_every_unit ^ ALL_DIGITS;
    if FOLDED {
        dead = union(three!(band => dead.of_later_band(band)));
        total = sum(three!(band => total.of_later_band(band)));
        with_news = sum(three!(band => with_news.of_later_band(band)));
    }
    let dead = boards::<FOLDED>(dead.simd_ne(0).to_bitmask());
    Verdicts {
        dead,
        solved: boards::<FOLDED>(total.simd_eq(9 * ALL_DIGITS).to_bitmask()) & !dead,
        settled: boards::<FOLDED>(with_news.simd_eq(0).to_bitmask()),
        nearly_settled: boards::<FOLDED>(with_news.simd_le(NEARLY_SETTLED).to_bitmask()),
    }
}

/// From a bit for each lane to a bit for each board.
#[inline(always)]
fn boards<const FOLDED: bool>(lanes: u64) -> LaneSet {
    let lanes = lanes as LaneSet;
    if FOLDED { (0..MAX_LANES / FOLD).fold(0, |set, i| set | (lanes >> (i * FOLD) & 1) << i) } else { lanes }
}
