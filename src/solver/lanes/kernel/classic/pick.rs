//! Where to guess.
//!
//! Among the open cells with the fewest candidates, the best is the one whose guess is felt furthest, whichever way
//! it goes. The weights of its score were fitted to hard puzzles under random symmetries.

use super::{
    Cells,
    square::{Square, in_two_of, least, read_square, sum, three, transposed, union, unions, write_square},
    vector::{Vector, align_spills, where_equal},
};

/// For each candidate in the cell's box. One in its row or column counts 1.
const BOX_WEIGHT: u16 = 2;
/// Against each candidate in the cell's two triads. The fewer they have, the sooner a guess locks them.
const TRIAD_WEIGHT: u16 = 4;
/// If each of its digits is also in a *pair*, a cell with two candidates, that it sees. Either guess then solves a
/// second cell at once.
const CHAIN_BONUS: u16 = 12;
/// If none of its digits is confined to a triad yet, so that either guess strikes a row and a column.
const SPREAD_BONUS: u16 = 24;

/// The lowest key wins. From the top, its bits are four for the candidates less two (which wraps round in a solved
/// cell), eight for this number less the score, and four for the column. There is no room for the row.
const HIGHEST_SCORE: u16 = 204;
const SCORE_UNIT: u16 = 1 << 4;
const CANDIDATE_UNIT: u16 = 1 << 12;

/// What a cell's score needs to know of a triad or of a whole unit.
#[derive(Clone, Copy)]
struct Census<V> {
    candidates: V,
    /// The digits that are in at least one pair.
    in_a_pair: V,
    /// The digits that are in at least two.
    in_two_pairs: V,
}

impl<V: Vector> Census<V> {
    #[inline(always)]
    fn of_triads(counts: &Square<V>, pairs: &Square<V>) -> [Census<V>; 3] {
        three!(i => Census { candidates: sum(counts[i]), in_a_pair: union(pairs[i]), in_two_pairs: in_two_of(pairs[i]) })
    }

    #[inline(always)]
    fn of_unit(triads: [Census<V>; 3]) -> Census<V> {
        let in_a_pair = three!(i => triads[i].in_a_pair);
        Census {
            candidates: sum(three!(i => triads[i].candidates)),
            in_a_pair: union(in_a_pair),
            in_two_pairs: in_two_of(in_a_pair) | union(three!(i => triads[i].in_two_pairs)),
        }
    }
}

/// `bonus`, in the units of a key, where all of `digits` are in `set`.
#[inline(always)]
fn bonus_if_within<V: Vector>(digits: V, set: V, bonus: u16) -> V {
    where_equal(digits & !set, 0) & (bonus * SCORE_UNIT)
}

/// What each box can tell by itself. Boxes go by band and then by stack.
pub(super) struct Picker<V> {
    /// Each cell's key, but for its row, its column and its chains.
    keys: [V; 81],
    row_triads: [[[Census<V>; 3]; 3]; 3],
    column_triads: [[[Census<V>; 3]; 3]; 3],
    in_two_pairs: [[V; 3]; 3],
}

impl<V: Vector> Picker<V> {
    pub fn new(zero: V) -> Picker<V> {
        let triads = [[[Census { candidates: zero, in_a_pair: zero, in_two_pairs: zero }; 3]; 3]; 3];
        Picker { keys: [zero; 81], row_triads: triads, column_triads: triads, in_two_pairs: [[zero; 3]; 3] }
    }

    #[inline(always)]
    pub fn most_promising(&mut self, simd: V::Simd, cells: &Cells<V>) -> V {
        align_spills::<V>(simd);
        for band in 0..3 {
            for stack in 0..3 {
                self.survey(cells, band, stack);
            }
        }
        let columns = three!(stack => three!(c => {
            let column = Census::of_unit(three!(band => self.column_triads[band][stack][c]));
            (column.candidates * SCORE_UNIT - (stack * 3 + c) as u16, column.in_two_pairs)
        }));
        let worst = V::splat(simd, u16::MAX);
        let (mut best, mut best_row) = (worst, worst);
        for r in 0..9 {
            let row = Census::of_unit(three!(stack => self.row_triads[r / 3][stack][r % 3]));
            let keys = three!(stack => three!(c => {
                let (cell, (column_score, in_column)) = (r * 9 + stack * 3 + c, columns[stack][c]);
                let chained = row.in_two_pairs | self.in_two_pairs[r / 3][stack] | in_column;
                self.keys[cell] - column_score - bonus_if_within(cells[cell], chained, CHAIN_BONUS)
            }));
            let key = least(three!(stack => least(keys[stack]))) - row.candidates * SCORE_UNIT;
            best_row = fearless_simd::Select::select(key.simd_lt(best), V::splat(simd, r as u16 * 9), best_row);
            best = best.min(key);
        }
        best_row + (best & (SCORE_UNIT - 1))
    }

    #[inline(always)]
    fn survey(&mut self, cells: &Cells<V>, band: usize, stack: usize) {
        let square = read_square(cells, band, stack);
        let counts = three!(r => three!(c => square[r][c].count_ones()));
        let pairs = three!(r => three!(c => square[r][c] & where_equal(counts[r][c], 2)));
        let rows = Census::of_triads(&counts, &pairs);
        let columns = Census::of_triads(&transposed(&counts), &transposed(&pairs));
        let whole = Census::of_unit(rows);
        (self.row_triads[band][stack], self.column_triads[band][stack]) = (rows, columns);
        self.in_two_pairs[band][stack] = whole.in_two_pairs;

        let spread = in_two_of(unions(&square)) & in_two_of(unions(&transposed(&square)));
        let base = whole.candidates * (BOX_WEIGHT * SCORE_UNIT) + (2 * CANDIDATE_UNIT - HIGHEST_SCORE * SCORE_UNIT);
        let row_keys = three!(r => rows[r].candidates * (TRIAD_WEIGHT * SCORE_UNIT) - base);
        let column_keys = three!(c => columns[c].candidates * (TRIAD_WEIGHT * SCORE_UNIT));
        let keys = three!(r => three!(c => {
            let bonus = bonus_if_within(square[r][c], spread, SPREAD_BONUS);
            counts[r][c] * CANDIDATE_UNIT + row_keys[r] + column_keys[c] - bonus
        }));
        write_square(&mut self.keys, band, stack, &keys);
    }
}

/// The first open cell, in reading order, among those with the fewest candidates.
#[inline(always)]
pub(super) fn first_with_fewest<V: Vector>(simd: V::Simd, cells: &Cells<V>) -> V {
    let mut best = V::splat(simd, u16::MAX);
    for (index, cell) in cells[..81].iter().enumerate() {
        best = best.min((cell.count_ones() - 2) << 7 | index as u16);
    }
    best & 127
}
