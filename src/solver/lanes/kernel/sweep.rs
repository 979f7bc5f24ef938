//! Inference, a box at a time.
//!
//! A *triad* is the three cells that a box shares with a row or a column:
//!
//! ```text
//!   a a a | b b b | c c c     A digit that b and c cannot hold must lie in a, and so must one
//!   d d d |       |           that d and e cannot hold. A digit that must lie in a is struck
//!   e e e |       |           from b, c, d and e.
//! ```
//!
//! Singles, locked candidates and triples all fall out of what may, and what must, lie in each triad.

use fearless_simd::prelude::*;

use super::vector::{
    Slot, Square, Vector, if_single, read_square, three, transposed, union, where_at_most, where_equal, write_square,
};
use crate::grid::ALL_DIGITS;

/// Naked and hidden singles, and locked candidates.
pub(super) const SINGLES: u8 = 0;
/// Also: a triad with only three candidates must hold them all.
pub(super) const TRIPLES: u8 = 1;
/// Also: a triad that must hold three digits holds no other, and no cell or triad takes too many or too few.
pub(super) const EXHAUSTIVE: u8 = 2;

/// Each box shares a band or a stack with the one before, so that news travels far in one sweep.
const BOX_ORDER: [usize; 9] = [0, 1, 2, 5, 3, 4, 7, 8, 6];

/// The three triads of a box that lie in one direction.
#[derive(Clone, Copy)]
pub(super) struct Three {
    /// The digits that may lie in each.
    pub may: [Slot; 3],
    /// The digits not yet known to lie in each: the complement of "must", which saves a negation in every rule.
    free: [Slot; 3],
}

/// The triads of every box.
pub(super) struct Triads {
    pub rows: [Three; 9],
    pub columns: [Three; 9],
}

impl Triads {
    pub const ZERO: Triads = {
        let three = Three { may: [Slot::ZERO; 3], free: [Slot::ZERO; 3] };
        Triads { rows: [three; 9], columns: [three; 9] }
    };

    /// Starts a round. Rebuilding the triads is cheaper than keeping them on each lane's stack.
    #[inline(always)]
    pub fn rebuild<S: Simd>(&mut self, simd: S, cells: &mut [Slot; 96]) {
        for square in 0..9 {
            let old = read_square(simd, cells, square);
            let solved = three!(r => three!(c => if_single::<S>(old[r][c])));
            let row_free = three!(r => union::<S>(solved[r]) ^ ALL_DIGITS);
            let column_free = three!(c => union::<S>(transposed::<S>(&solved)[c]) ^ ALL_DIGITS);
            let new = strike::<S>(&old, &of_other_two::<S>(&row_free), &of_other_two::<S>(&column_free));
            self.write::<S>(cells, square, &new, row_free, column_free);
        }
    }

    /// Visits each box once, and returns the number that changed.
    #[inline(always)]
    pub fn sweep<S: Simd, const RULES: u8>(&mut self, simd: S, cells: &mut [Slot; 96]) -> Vector<S> {
        let mut changed_boxes = Vector::<S>::splat(simd, 9);
        for square in BOX_ORDER {
            // All ones is minus one.
            changed_boxes += where_equal::<S>(self.visit::<S, RULES>(simd, cells, square), 0);
        }
        changed_boxes
    }

    /// Narrows one box, and returns a vector that is 0 where nothing changed.
    #[inline(always)]
    fn visit<S: Simd, const RULES: u8>(&mut self, simd: S, cells: &mut [Slot; 96], square: usize) -> Vector<S> {
        let (band, stack) = NEIGHBOURS[square];
        let (band, stack) =
            ([&self.rows[band[0]], &self.rows[band[1]]], [&self.columns[stack[0]], &self.columns[stack[1]]]);

        let old = read_square(simd, cells, square);
        let open = strike::<S>(&old, &left_by(simd, band), &left_by(simd, stack));
        let solved = three!(r => three!(c => if_single::<S>(open[r][c])));
        let row_free = deduce::<S, RULES>(simd, &open, &solved, band);
        let column_free = deduce::<S, RULES>(simd, &transposed::<S>(&open), &transposed::<S>(&solved), stack);

        let row_allows = allowed::<S, RULES>(&open, &row_free);
        let column_allows = allowed::<S, RULES>(&transposed::<S>(&open), &column_free);
        let open = strike::<S>(&open, &row_allows, &column_allows);
        let new = three!(r => three!(c => pin::<S, RULES>(open[r][c], row_free[r] | column_free[c])));

        let mut changes = union::<S>(three!(r => union::<S>(three!(c => old[r][c] ^ new[r][c]))));
        if RULES == EXHAUSTIVE {
            // Boxes visited earlier have not heard what this one has just learnt.
            changes |= union::<S>(three!(i => self.rows[square].free[i].get(simd) ^ row_free[i]));
            changes |= union::<S>(three!(i => self.columns[square].free[i].get(simd) ^ column_free[i]));
        }
        self.write::<S>(cells, square, &new, row_free, column_free);
        changes
    }

    #[inline(always)]
    fn write<S: Simd>(
        &mut self,
        cells: &mut [Slot; 96],
        square: usize,
        new: &Square<S>,
        row_free: [Vector<S>; 3],
        column_free: [Vector<S>; 3],
    ) {
        write_square::<S>(cells, square, new);
        three!(i => {
            self.rows[square].may[i].set::<S>(union::<S>(new[i]));
            self.rows[square].free[i].set::<S>(row_free[i]);
            self.columns[square].may[i].set::<S>(union::<S>(transposed::<S>(new)[i]));
            self.columns[square].free[i].set::<S>(column_free[i]);
        });
    }
}

/// For each box, the other two of its band and of its stack.
const NEIGHBOURS: [([usize; 2], [usize; 2]); 9] = {
    let mut neighbours = [([0; 2], [0; 2]); 9];
    let mut b = 0;
    while b < 9 {
        neighbours[b] = ([b / 3 * 3 + (b + 1) % 3, b / 3 * 3 + (b + 2) % 3], [(b + 3) % 9, (b + 6) % 9]);
        b += 1;
    }
    neighbours
};

/// Keeps in each cell only what its row and its column allow.
#[inline(always)]
fn strike<S: Simd>(cells: &Square<S>, rows: &[Vector<S>; 3], columns: &[Vector<S>; 3]) -> Square<S> {
    three!(r => three!(c => cells[r][c] & rows[r] & columns[c]))
}

/// The digits that the two neighbouring boxes leave to each line of this one.
#[inline(always)]
fn left_by<S: Simd>(simd: S, [a, b]: [&Three; 2]) -> [Vector<S>; 3] {
    three!(i => a.free[i].get(simd) & b.free[i].get(simd))
}

/// The digits that the two parallel triads of the box leave to each triad.
#[inline(always)]
fn of_other_two<S: Simd>(free: &[Vector<S>; 3]) -> [Vector<S>; 3] {
    three!(i => free[(i + 1) % 3] & free[(i + 2) % 3])
}

/// The `free` sets of three triads. A digit must lie in a triad if it is solved there, or has no other place in the
/// line or in the box.
#[inline(always)]
fn deduce<S: Simd, const RULES: u8>(
    simd: S,
    triads: &Square<S>,
    solved: &Square<S>,
    [a, b]: [&Three; 2],
) -> [Vector<S>; 3] {
    let may = three!(i => union::<S>(triads[i]));
    three!(i => {
        let mut held = union::<S>(solved[i]);
        if RULES >= TRIPLES {
            held |= may[i] & where_at_most::<S, 3>(may[i]);
        }
        (a.may[i].get(simd) | b.may[i].get(simd)) & (may[(i + 1) % 3] | may[(i + 2) % 3]) & !held
    })
}

/// The digits that each of three triads may keep.
#[inline(always)]
fn allowed<S: Simd, const RULES: u8>(triads: &Square<S>, free: &[Vector<S>; 3]) -> [Vector<S>; 3] {
    let left = of_other_two::<S>(free);
    if RULES < EXHAUSTIVE {
        return left;
    }
    three!(i => {
        let must = free[i] ^ ALL_DIGITS;
        let possible = where_at_most::<S, 3>(must) & !where_at_most::<S, 2>(union::<S>(triads[i]));
        left[i] & (must | where_at_most::<S, 2>(must)) & possible
    })
}

/// A digit that must lie in both of a cell's triads lies in that cell: a hidden single.
#[inline(always)]
fn pin<S: Simd, const RULES: u8>(cell: Vector<S>, free: Vector<S>) -> Vector<S> {
    let pinned = cell & !free;
    let kept = if RULES == EXHAUSTIVE { if_single::<S>(pinned) } else { pinned };
    kept | (cell & where_equal::<S>(pinned, 0))
}
