//! Inference, a box at a time.
//!
//! A *segment* is the cells that a box shares with a row or a column: the 9x9 kernel's triad, at any length.
//!
//! ```text
//!   a a a a | b b b b | c c c c     A digit that b and c cannot hold must lie in a, and so must one
//!   d d d d |         |             that d and e cannot hold. A digit that must lie in a is struck
//!   e e e e |         |             from b, c, d and e.
//! ```
//!
//! Here the rules that count a segment's digits pay for themselves, so a search applies all those that define effort.
#![allow(clippy::needless_range_loop, reason = "plain counted loops are sure to unroll, and keep arrays in registers")]

use super::Cells;
use crate::{
    grid::Shape,
    solver::lanes::kernel::vector::{Vector, if_single, where_at_most, where_equal},
};

/// The most rows or columns that a box has.
const LONGEST: usize = Shape::MAX_SIDE / 2;

#[derive(Clone, Copy)]
struct Segment<V> {
    /// The digits that may lie in it.
    may: V,
    /// The digits not yet known to lie in it: the complement of "must", which saves a negation in every rule.
    free: V,
}

/// The segments of one direction, line by line.
type Table<V> = [Segment<V>; Shape::MAX_SIDE * LONGEST];

pub(super) struct Segments<V> {
    rows: Table<V>,
    columns: Table<V>,
}

/// One box's segments in one direction.
struct SegmentLines<'a, V> {
    /// All the segments of the lines that cross the box. Each line has `count`, as many as there are lines.
    segments: &'a mut [Segment<V>],
    count: usize,
    /// The box's place along each line.
    place: usize,
    /// The cells in a segment.
    length: u16,
}

/// A value for each row of a box, or for each column.
type PerLine<V> = [V; LONGEST];

impl<V: Vector> Segments<V> {
    pub fn new(zero: V) -> Segments<V> {
        let table = [Segment { may: zero, free: zero }; _];
        Segments { rows: table, columns: table }
    }

    /// Starts a round. Rebuilding the segments is cheaper than keeping them on each lane's stack.
    #[inline(always)]
    pub fn rebuild(&mut self, simd: V::Simd, shape: Shape, cells: &Cells<V>) {
        let (height, width, zero) = (shape.box_rows(), shape.box_columns(), V::splat(simd, 0));
        let empty = Segment { may: zero, free: V::splat(simd, shape.all_digits()) };
        for band in 0..width {
            for stack in 0..height {
                let (mut rows, mut columns) = self.lines(shape, band, stack);
                let cells = &cells[corner(shape, band, stack)..][..(height - 1) * shape.side() + width];
                let mut in_columns = [empty; LONGEST];
                for r in 0..height {
                    let mut in_row = empty;
                    for c in 0..width {
                        let cell = cells[r * shape.side() + c];
                        in_row = Segment { may: in_row.may | cell, free: in_row.free & !if_single(cell) };
                        in_columns[c].may |= cell;
                        in_columns[c].free &= !if_single(cell);
                    }
                    *rows.own(r) = in_row;
                }
                for c in 0..width {
                    *columns.own(c) = in_columns[c];
                }
            }
        }
    }

    /// Visits each box once, and returns the number that had news for their neighbours. If none had, no rule has
    /// anything left to do.
    #[inline(always)]
    pub fn sweep(&mut self, simd: V::Simd, shape: Shape, cells: &mut Cells<V>) -> V {
        let mut with_news = V::splat(simd, shape.side() as u16);
        // By diagonals, whose boxes share few lines and so need not wait for each other.
        for diagonal in 0..shape.box_rows() {
            let mut stack = diagonal;
            for band in 0..shape.box_columns() {
                let (rows, columns) = self.lines(shape, band, stack);
                let news = visit(simd, shape, &mut cells[corner(shape, band, stack)..], rows, columns);
                // All ones is minus one.
                with_news += where_equal(news, 0);
                stack = if stack + 1 == shape.box_rows() { 0 } else { stack + 1 };
            }
        }
        with_news
    }

    #[inline(always)]
    fn lines(&mut self, shape: Shape, band: usize, stack: usize) -> (SegmentLines<'_, V>, SegmentLines<'_, V>) {
        let (height, width) = (shape.box_rows(), shape.box_columns());
        (
            SegmentLines::new(&mut self.rows, band, height, stack, width),
            SegmentLines::new(&mut self.columns, stack, width, band, height),
        )
    }
}

#[inline(always)]
fn corner(shape: Shape, band: usize, stack: usize) -> usize {
    band * shape.box_rows() * shape.side() + stack * shape.box_columns()
}

/// Narrows one box, whose first cell starts `cells`, and returns a vector that is 0 where there is no news.
#[inline(always)]
fn visit<V: Vector>(
    simd: V::Simd,
    shape: Shape,
    cells: &mut [V],
    mut rows: SegmentLines<V>,
    mut columns: SegmentLines<V>,
) -> V {
    let (height, width, side) = (shape.box_rows(), shape.box_columns(), shape.side());
    let (zero, all) = (V::splat(simd, 0), V::splat(simd, shape.all_digits()));
    let cells = &mut cells[..(height - 1) * side + width];

    let mut left_to_column = [zero; LONGEST];
    for c in 0..width {
        left_to_column[c] = columns.elsewhere(c, all).free;
    }
    let [mut row_may, mut row_solved, mut column_may, mut column_solved] = [[zero; LONGEST]; 4];
    for r in 0..height {
        let left_to_row = rows.elsewhere(r, all).free;
        for c in 0..width {
            let cell = cells[r * side + c] & left_to_row & left_to_column[c];
            cells[r * side + c] = cell;
            row_may[r] |= cell;
            column_may[c] |= cell;
            row_solved[r] |= if_single(cell);
            column_solved[c] |= if_single(cell);
        }
    }

    let mut news = zero;
    let (row_free, row_allows) = rows.deduce(&row_may, &row_solved, all, &mut news);
    let (column_free, column_allows) = columns.deduce(&column_may, &column_solved, all, &mut news);

    let mut column_kept = [zero; LONGEST];
    for r in 0..height {
        let mut row_kept = zero;
        for c in 0..width {
            let cell = cells[r * side + c] & row_allows[r] & column_allows[c];
            let cell = pin(cell, row_free[r] | column_free[c], all);
            cells[r * side + c] = cell;
            row_kept |= cell;
            column_kept[c] |= cell;
        }
        publish(&mut rows.own(r).may, row_kept, &mut news);
    }
    for c in 0..width {
        publish(&mut columns.own(c).may, column_kept[c], &mut news);
    }
    news
}

impl<'a, V: Vector> SegmentLines<'a, V> {
    #[inline(always)]
    fn new(table: &'a mut Table<V>, band: usize, count: usize, place: usize, length: usize) -> Self {
        SegmentLines {
            segments: &mut table[band * count * count..][..count * count],
            count,
            place,
            length: length as u16,
        }
    }

    #[inline(always)]
    fn own(&mut self, line: usize) -> &mut Segment<V> {
        &mut self.segments[line * self.count + self.place]
    }

    /// The rest of a line, taken as one segment.
    #[inline(always)]
    fn elsewhere(&self, line: usize, all: V) -> Segment<V> {
        let mut rest = Segment { may: V::splat(all.token(), 0), free: all };
        for step in 1..self.count {
            let place = if self.place + step < self.count { self.place + step } else { self.place + step - self.count };
            let other = self.segments[line * self.count + place];
            rest = Segment { may: rest.may | other.may, free: rest.free & other.free };
        }
        rest
    }

    /// The new `free` set of each segment, and the digits that each may keep. A digit must lie in a segment if it is
    /// solved there, or has no other place in the line or in the box.
    #[inline(always)]
    fn deduce(&mut self, may: &PerLine<V>, solved: &PerLine<V>, all: V, news: &mut V) -> (PerLine<V>, PerLine<V>) {
        let (mut free, mut allowed) = ([all; LONGEST], [all; LONGEST]);
        for line in 0..self.count {
            let mut in_rest_of_box = V::splat(all.token(), 0);
            for other in 0..self.count {
                if other != line {
                    in_rest_of_box |= may[other];
                }
            }
            free[line] = self.elsewhere(line, all).may & in_rest_of_box & !solved[line];
            // A segment with as many candidates as cells must hold them all. With fewer, it is a dead end.
            free[line] &= !(may[line] & where_at_most(self.length, may[line]));
            allowed[line] &= !where_at_most(self.length - 1, may[line]);
            // One that must hold as many digits as it has cells holds no other, and cannot hold more.
            let must = free[line] ^ all;
            allowed[line] &= (must | where_at_most(self.length - 1, must)) & where_at_most(self.length, must);
            for other in 0..self.count {
                if other != line {
                    allowed[other] &= free[line];
                }
            }
            publish(&mut self.own(line).free, free[line], news);
        }
        (free, allowed)
    }
}

#[inline(always)]
fn publish<V: Vector>(place: &mut V, value: V, news: &mut V) {
    *news |= *place ^ value;
    *place = value;
}

/// A digit that is free in neither of a cell's segments lies in that cell: a hidden single. Two are a dead end.
#[inline(always)]
fn pin<V: Vector>(cell: V, free: V, all: V) -> V {
    cell & (if_single(free ^ all) | where_equal(free, all))
}
