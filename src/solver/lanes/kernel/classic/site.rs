//! Where a box finds its cells and its neighbours.
//!
//! Boxes are visited by diagonal. Those of one diagonal share no line, so they need not wait for each other, and the
//! next diagonal hears from all of them. When there are few boards, each is *folded* into three lanes, one for each
//! band, and one visit serves a whole diagonal. The result is the same, in a third of the time.
//!
//! ```text
//!   diagonal of each box     folded
//!         0 1 2              lane 0:  0 1 2      Neighbours in a band share a lane.
//!         2 0 1              lane 1:  0 1 2      Neighbours in a stack are one and two lanes on.
//!         1 2 0              lane 2:  0 1 2
//! ```

use std::{array, cell::Cell};

use super::{Cells, square::three, vector::Vector};

/// The three triads of a box that lie in one direction.
pub(super) struct Triads<V> {
    /// The digits that may lie in each.
    pub may: [Cell<V>; 3],
    /// The digits not yet known to lie in each: the complement of "must", which saves a negation in every rule.
    pub free: [Cell<V>; 3],
}

/// The triads of every box, by diagonal and then by band. Folded boards use only the first band.
pub(super) struct TriadTable<V> {
    rows: [[Triads<V>; 3]; 3],
    columns: [[Triads<V>; 3]; 3],
}

/// A box's triads in one direction, and those of the two boxes that share their lines.
#[derive(Clone, Copy)]
pub(super) struct TriadLines<'a, V, const ACROSS_LANES: bool> {
    pub own: &'a Triads<V>,
    others: [&'a Triads<V>; 2],
}

/// All that a visit to one box touches. With these references made once a round, it does no index arithmetic.
#[derive(Clone, Copy)]
pub(super) struct Site<'a, V, const FOLDED: bool> {
    /// From the box's first cell to its last, in reading order.
    cells: &'a [Cell<V>; 21],
    pub rows: TriadLines<'a, V, false>,
    pub columns: TriadLines<'a, V, FOLDED>,
}

impl<V: Vector> TriadTable<V> {
    pub fn new(zero: V) -> TriadTable<V> {
        let blank = || Triads { may: [zero; 3].map(Cell::new), free: [zero; 3].map(Cell::new) };
        let table = || array::from_fn(|_| array::from_fn(|_| blank()));
        TriadTable { rows: table(), columns: table() }
    }
}

impl<V: Vector, const ACROSS_LANES: bool> TriadLines<'_, V, ACROSS_LANES> {
    /// The digits that may lie in the rest of the line of triad `i`.
    #[inline(always)]
    pub fn possible_elsewhere(self, i: usize) -> V {
        Self::read(&self.others[0].may[i], 1) | Self::read(&self.others[1].may[i], 2)
    }

    /// The digits that the rest of the line leaves to triad `i`.
    #[inline(always)]
    pub fn left_to(self, i: usize) -> V {
        Self::read(&self.others[0].free[i], 1) & Self::read(&self.others[1].free[i], 2)
    }

    #[inline(always)]
    fn read(value: &Cell<V>, bands_on: usize) -> V {
        if ACROSS_LANES { value.get().of_later_band(bands_on) } else { value.get() }
    }
}

impl<'a, V: Vector, const FOLDED: bool> Site<'a, V, FOLDED> {
    /// The box that a band has on a diagonal.
    #[inline(always)]
    pub fn new(cells: &'a Cell<Cells<V>>, triads: &'a TriadTable<V>, diagonal: usize, band: usize) -> Self {
        let cells = &Cell::<[V]>::as_slice_of_cells(cells)[band * 27 + (band + diagonal) % 3 * 3..];
        let rows = three!(i => &triads.rows[(diagonal + i) % 3][band]);
        let columns = three!(i => &triads.columns[(diagonal + 3 - i) % 3][if FOLDED { 0 } else { (band + i) % 3 }]);
        Site {
            cells: cells.first_chunk().expect("a box lies within the board"),
            rows: TriadLines { own: rows[0], others: [rows[1], rows[2]] },
            columns: TriadLines { own: columns[0], others: [columns[1], columns[2]] },
        }
    }

    #[inline(always)]
    pub fn cell(self, row: usize, column: usize) -> &'a Cell<V> {
        &self.cells[row * 9 + column]
    }
}
