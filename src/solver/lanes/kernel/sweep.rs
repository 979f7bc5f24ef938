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

use super::{
    Cells,
    vector::{
        Square, Vector, if_single, read_square, three, transposed, union, unions, where_at_most, where_equal,
        write_square,
    },
};
use crate::grid::ALL_DIGITS;

/// What a sweep does besides singles and locked candidates, a bit for each.
pub(super) type Rules = u8;
pub(super) const SINGLES: Rules = 0;
/// The triads are newly built, so a box has yet to hear of its own solved cells.
pub(super) const FIRST: Rules = 1;
/// A triad with only three candidates must hold them all.
pub(super) const NAKED_TRIPLES: Rules = 2;
/// A triad that must hold three digits holds no other.
pub(super) const HIDDEN_TRIPLES: Rules = 4;
/// No cell or triad takes too many digits, or too few.
pub(super) const CAPACITY: Rules = 8;

/// The three triads of a box that lie in one direction.
#[derive(Clone, Copy)]
pub(super) struct Three<V> {
    /// The digits that may lie in each.
    pub may: [V; 3],
    /// The digits not yet known to lie in each: the complement of "must", which saves a negation in every rule.
    free: [V; 3],
}

/// The triads of every box, by band and then by stack.
pub(super) struct Triads<V> {
    pub rows: [[Three<V>; 3]; 3],
    pub columns: [[Three<V>; 3]; 3],
}

impl<V: Vector> Triads<V> {
    pub fn new(zero: V) -> Triads<V> {
        let all = [[Three { may: [zero; 3], free: [zero; 3] }; 3]; 3];
        Triads { rows: all, columns: all }
    }

    /// Starts a round. Rebuilding the triads is cheaper than keeping them on each lane's stack.
    #[inline(always)]
    pub fn rebuild(&mut self, cells: &Cells<V>) {
        for band in 0..3 {
            for stack in 0..3 {
                let square = read_square(cells, band, stack);
                let solved = three!(r => three!(c => if_single(square[r][c])));
                self.rows[band][stack] = Three::from_solved(&square, &solved);
                self.columns[band][stack] = Three::from_solved(&transposed(&square), &transposed(&solved));
            }
        }
    }

    /// Visits each box once, and returns the number that had news for their neighbours. If none had, the rules
    /// are spent.
    #[inline(always)]
    pub fn sweep<const RULES: Rules>(&mut self, simd: V::Simd, cells: &mut Cells<V>) -> V {
        let mut with_news = V::splat(simd, 9);
        // The boxes of a diagonal do not wait for each other, and the next diagonal hears from all of them.
        for diagonal in 0..3 {
            for band in 0..3 {
                // All ones is minus one.
                with_news += where_equal(self.visit::<RULES>(cells, band, (band + diagonal) % 3), 0);
            }
        }
        with_news
    }

    /// Narrows one box, and returns a vector that is 0 where its triads are as they were.
    #[inline(always)]
    fn visit<const RULES: Rules>(&mut self, cells: &mut Cells<V>, band: usize, stack: usize) -> V {
        let (rows, columns) = (&self.rows[band][stack], &self.columns[band][stack]);
        let beside = [&self.rows[band][(stack + 1) % 3], &self.rows[band][(stack + 2) % 3]];
        let above = [&self.columns[(band + 1) % 3][stack], &self.columns[(band + 2) % 3][stack]];

        let square = read_square(cells, band, stack);
        let square = strike(&square, &rows.left_by::<RULES>(beside), &columns.left_by::<RULES>(above));
        let solved = three!(r => three!(c => if_single(square[r][c])));
        let row_free = deduce::<V, RULES>(&square, &solved, beside);
        let column_free = deduce::<V, RULES>(&transposed(&square), &transposed(&solved), above);

        let row_allows = allowed::<V, RULES>(&square, &row_free);
        let column_allows = allowed::<V, RULES>(&transposed(&square), &column_free);
        let square = strike(&square, &row_allows, &column_allows);
        let square = three!(r => three!(c => pin::<V, RULES>(square[r][c], row_free[r] | column_free[c])));
        write_square(cells, band, stack, &square);

        self.rows[band][stack].update(&square, row_free)
            | self.columns[band][stack].update(&transposed(&square), column_free)
    }
}

impl<V: Vector> Three<V> {
    #[inline(always)]
    fn from_solved(triads: &Square<V>, solved: &Square<V>) -> Three<V> {
        Three { may: unions(triads), free: three!(i => union(solved[i]) ^ ALL_DIGITS) }
    }

    /// The digits that the two neighbouring boxes leave to each triad.
    #[inline(always)]
    fn left_by<const RULES: Rules>(&self, [a, b]: [&Three<V>; 2]) -> [V; 3] {
        let left = three!(i => a.free[i] & b.free[i]);
        if RULES & FIRST == 0 { left } else { three!(i => left[i] & of_other_two(&self.free, i)) }
    }

    /// Returns a vector that is 0 where nothing changed.
    #[inline(always)]
    fn update(&mut self, triads: &Square<V>, free: [V; 3]) -> V {
        let old = std::mem::replace(self, Three { may: unions(triads), free });
        union(three!(i => (old.may[i] ^ self.may[i]) | (old.free[i] ^ self.free[i])))
    }
}

/// Keeps in each cell only what its row and its column allow.
#[inline(always)]
fn strike<V: Vector>(cells: &Square<V>, rows: &[V; 3], columns: &[V; 3]) -> Square<V> {
    three!(r => three!(c => cells[r][c] & rows[r] & columns[c]))
}

/// The digits that the two parallel triads of the box leave to triad `i`.
#[inline(always)]
fn of_other_two<V: Vector>(free: &[V; 3], i: usize) -> V {
    free[(i + 1) % 3] & free[(i + 2) % 3]
}

/// The `free` sets of three triads. A digit must lie in a triad if it is solved there, or has no other place in the
/// line or in the box.
#[inline(always)]
fn deduce<V: Vector, const RULES: Rules>(triads: &Square<V>, solved: &Square<V>, [a, b]: [&Three<V>; 2]) -> [V; 3] {
    let may = unions(triads);
    three!(i => {
        let mut held = union(solved[i]);
        if RULES & NAKED_TRIPLES != 0 {
            held |= may[i] & where_at_most(3, may[i]);
        }
        (a.may[i] | b.may[i]) & (may[(i + 1) % 3] | may[(i + 2) % 3]) & !held
    })
}

/// The digits that each of three triads may keep.
#[inline(always)]
fn allowed<V: Vector, const RULES: Rules>(triads: &Square<V>, free: &[V; 3]) -> [V; 3] {
    three!(i => {
        let (mut allowed, must) = (of_other_two(free, i), free[i] ^ ALL_DIGITS);
        if RULES & HIDDEN_TRIPLES != 0 {
            allowed &= must | where_at_most(2, must);
        }
        if RULES & CAPACITY != 0 {
            allowed &= where_at_most(3, must) & !where_at_most(2, union(triads[i]));
        }
        allowed
    })
}

/// A digit that is free in neither of a cell's triads lies in that cell: a hidden single.
#[inline(always)]
fn pin<V: Vector, const RULES: Rules>(cell: V, free: V) -> V {
    let pinned = if RULES & CAPACITY == 0 { !free } else { if_single(free ^ ALL_DIGITS) };
    cell & (pinned | where_equal(free, ALL_DIGITS))
}
