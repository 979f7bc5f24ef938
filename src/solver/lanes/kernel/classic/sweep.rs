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

use std::cell::Cell;

use super::{
    site::{Site, TriadLines, Triads},
    square::three,
    vector::{Vector, if_single, where_at_most, where_equal},
};
use crate::grid::ALL_DIGITS;

/// What a sweep does besides singles and locked candidates, a bit for each.
pub(super) type Rules = u8;
pub(super) const PLAIN: Rules = 0;
/// The triads are newly built, so a box has yet to hear of its own solved cells.
pub(super) const FIRST: Rules = 1;
/// A triad that must hold three digits holds no other.
pub(super) const HIDDEN_TRIPLES: Rules = 2;
/// Counts the boxes that learn of a digit that must lie in a triad.
pub(super) const NEWS: Rules = 4;
/// A triad with only three candidates must hold them all, no cell or triad takes too many digits or too few, and
/// every change is news. None of these pays for itself in a search.
const TRIAD_COUNTS: Rules = 8;
/// Half a visit, which only tells the neighbours of solved cells.
pub(super) const NAKED_SINGLES_ONLY: Rules = 16;
/// If this sweep brings no news, no rule has anything left to do.
pub(super) const EVERY_RULE: Rules = HIDDEN_TRIPLES | NEWS | TRIAD_COUNTS;

/// Starts a round. Rebuilding the triads is cheaper than keeping them on each lane's stack.
#[inline(always)]
pub(super) fn rebuild<V: Vector, const FOLDED: bool>(simd: V::Simd, sites: &[Site<V, FOLDED>]) {
    for &site in sites {
        let (mut may, mut solved) = (Unions::new(simd), Unions::new(simd));
        three!(r => {
            three!(c => {
                may.add(r, c, site.cell(r, c).get());
                solved.add(r, c, if_single(site.cell(r, c).get()));
            });
            site.rows.own.may[r].set(may.rows[r]);
            site.rows.own.free[r].set(solved.rows[r] ^ ALL_DIGITS);
        });
        three!(c => {
            site.columns.own.may[c].set(may.columns[c]);
            site.columns.own.free[c].set(solved.columns[c] ^ ALL_DIGITS);
        });
    }
}

/// Visits each box once, and returns the number that had [`NEWS`] for their neighbours.
#[inline(always)]
pub(super) fn sweep<V: Vector, const RULES: Rules, const FOLDED: bool>(simd: V::Simd, sites: &[Site<V, FOLDED>]) -> V {
    let mut with_news = V::splat(simd, sites.len() as u16);
    for &site in sites {
        // All ones is minus one.
        with_news += where_equal(visit::<V, RULES, FOLDED>(simd, site), 0);
    }
    with_news
}

/// Narrows one box, and returns a vector that is 0 where there is no news.
///
/// The cells wait in memory between the two passes, so that nearly all the rest fits in 16 registers.
#[inline(always)]
fn visit<V: Vector, const RULES: Rules, const FOLDED: bool>(simd: V::Simd, site: Site<V, FOLDED>) -> V {
    let Site { rows, columns, .. } = site;
    let (mut may, mut solved) = (Unions::new(simd), Unions::new(simd));
    let left_to_column = three!(c => columns.left_to(c) & left_by_own_box::<V, RULES>(columns.own, c));
    three!(r => {
        let left_to_row = rows.left_to(r) & left_by_own_box::<V, RULES>(rows.own, r);
        three!(c => {
            let cell = site.cell(r, c).get() & left_to_row & left_to_column[c];
            site.cell(r, c).set(cell);
            may.add(r, c, cell);
            solved.add(r, c, if_single(cell));
        });
    });

    let mut news = V::splat(simd, 0);
    if RULES & NAKED_SINGLES_ONLY != 0 {
        three!(i => {
            rows.own.free[i].set(rows.own.free[i].get() & !solved.rows[i]);
            columns.own.free[i].set(columns.own.free[i].get() & !solved.columns[i]);
            rows.own.may[i].set(may.rows[i]);
            columns.own.may[i].set(may.columns[i]);
        });
        return news;
    }
    let column_free = deduce::<V, RULES, FOLDED>(columns, may.columns, solved.columns, &mut news);
    let row_free = deduce::<V, RULES, false>(rows, may.rows, solved.rows, &mut news);

    let mut kept = Unions::new(simd);
    let column_allows = three!(c => allowed::<V, RULES>(&may.columns, &column_free, c));
    three!(r => {
        let row_allows = allowed::<V, RULES>(&may.rows, &row_free, r);
        three!(c => {
            let cell = site.cell(r, c).get() & row_allows & column_allows[c];
            let cell = pin::<V, RULES>(cell, row_free[r] | column_free[c]);
            site.cell(r, c).set(cell);
            kept.add(r, c, cell);
        });
        publish(&rows.own.may[r], kept.rows[r], RULES & TRIAD_COUNTS != 0, &mut news);
    });
    three!(c => publish(&columns.own.may[c], kept.columns[c], RULES & TRIAD_COUNTS != 0, &mut news));
    news
}

/// The union of some value over each row and each column of a box, gathered a cell at a time.
struct Unions<V> {
    rows: [V; 3],
    columns: [V; 3],
}

impl<V: Vector> Unions<V> {
    #[inline(always)]
    fn new(simd: V::Simd) -> Unions<V> {
        Unions { rows: [V::splat(simd, 0); 3], columns: [V::splat(simd, 0); 3] }
    }

    #[inline(always)]
    fn add(&mut self, r: usize, c: usize, value: V) {
        self.rows[r] |= value;
        self.columns[c] |= value;
    }
}

#[inline(always)]
fn publish<V: Vector>(place: &Cell<V>, value: V, is_news: bool, news: &mut V) {
    if is_news {
        *news |= place.get() ^ value;
    }
    place.set(value);
}

/// The digits that the two parallel triads of the box leave to triad `i`.
#[inline(always)]
fn of_other_two<V: Vector>(free: &[V; 3], i: usize) -> V {
    free[(i + 1) % 3] & free[(i + 2) % 3]
}

/// The same from the last visit, if it has not struck them yet.
#[inline(always)]
fn left_by_own_box<V: Vector, const RULES: Rules>(own: &Triads<V>, i: usize) -> V {
    let free = three!(j => own.free[j].get());
    if RULES & FIRST == 0 { V::splat(free[i].token(), u16::MAX) } else { of_other_two(&free, i) }
}

/// The new `free` sets of three triads. A digit must lie in a triad if it is solved there, or has no other place in
/// the line or in the box.
#[inline(always)]
fn deduce<V: Vector, const RULES: Rules, const ACROSS_LANES: bool>(
    lines: TriadLines<V, ACROSS_LANES>,
    may: [V; 3],
    solved: [V; 3],
    news: &mut V,
) -> [V; 3] {
    three!(i => {
        let mut free = lines.possible_elsewhere(i) & (may[(i + 1) % 3] | may[(i + 2) % 3]) & !solved[i];
        if RULES & TRIAD_COUNTS != 0 {
            free &= !(may[i] & where_at_most(3, may[i]));
        }
        publish(&lines.own.free[i], free, RULES & NEWS != 0, news);
        free
    })
}

/// The digits that triad `i` may keep.
#[inline(always)]
fn allowed<V: Vector, const RULES: Rules>(may: &[V; 3], free: &[V; 3], i: usize) -> V {
    let (mut allowed, must) = (of_other_two(free, i), free[i] ^ ALL_DIGITS);
    if RULES & HIDDEN_TRIPLES != 0 {
        allowed &= must | where_at_most(2, must);
    }
    if RULES & TRIAD_COUNTS != 0 {
        allowed &= where_at_most(3, must) & !where_at_most(2, may[i]);
    }
    allowed
}

/// A digit that is free in neither of a cell's triads lies in that cell: a hidden single.
#[inline(always)]
fn pin<V: Vector, const RULES: Rules>(cell: V, free: V) -> V {
    // Where all nine are free, the difference is 0 and nothing is struck. Elsewhere it wraps round, and `free` is less.
    let cell = cell & !free.min(free - ALL_DIGITS);
    if RULES & TRIAD_COUNTS == 0 { cell } else { cell & where_at_most(1, free ^ ALL_DIGITS) }
}
