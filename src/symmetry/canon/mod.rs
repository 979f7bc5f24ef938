//! The minimal lexicographic form of a grid.
//!
//! The form is built a row at a time. A *arrangement* is an arrangement decided only as far as the rows so far demand:
//! columns that they cannot tell apart stay unordered, and digits that they lack stay unnamed. Every arrangement offers
//! each row that may come next, and only the offers that tie for the smallest row go on. An offer becomes several
//! arrangements when new digits fall in unordered columns, since any of them may take the next name.
//!
//! A puzzle is down to one arrangement within a few rows, but a nearly full or symmetric grid has thousands of ties. So each
//! row has room for a fixed number of offers, and when that is full they are followed up at once. Should a smaller
//! row turn up later, all that was found below it is dropped. A [`solved`] grid has a search of its own, and
//! so has a [`small`] one. A [`large`] one has a form of another kind.

mod arrangement;
mod large;
mod lines;
mod small;
mod solved;

use std::mem;

use self::{
    arrangement::{Arrangement, Key, UNNAMED},
    lines::Lines,
};
use crate::grid::{AnyGrid, Grid, Shape, set_bits};

/// Writes the [canonical form](AnyGrid::canonical) of a grid.
pub(crate) fn canonical(shape: Shape, cells: &[u8], form: &mut [u8]) {
    match cells.try_into() {
        Ok(digits) => form.copy_from_slice(&Grid(digits).canonical().0),
        Err(_) if shape.side() < 9 => small::canonical(shape, cells, form),
        Err(_) => large::canonical(shape, cells, form),
    }
}

impl AnyGrid {
    /// The one disguise of this grid that all its disguises lead to, the same in every release. Up to 9x9 it is
    /// [the smallest](Grid::canonical). Only square boxes allow a transposition.
    #[must_use]
    pub fn canonical(&self) -> AnyGrid {
        let mut form = *self;
        canonical(self.shape(), self.digits(), form.digits_mut());
        form
    }
}

impl Grid {
    /// The smallest grid, with a blank before 1, that any [`Symmetry`](crate::Symmetry) turns this one into.
    ///
    /// Two grids have the same canonical form exactly when one is the other in disguise. Every grid has one,
    /// whatever its number of solutions, and even if its clues clash.
    ///
    /// ```
    /// use sudolane::{Grid, Symmetry};
    ///
    /// let grid: Grid = format!("75{}", ".".repeat(79)).parse()?;
    /// assert_eq!(grid.canonical().to_string(), format!("{}12", ".".repeat(79)));
    /// assert_eq!(Symmetry::random(1, 0).apply(&grid).canonical(), grid.canonical());
    /// # Ok::<(), sudolane::ParseError>(())
    /// ```
    pub fn canonical(&self) -> Grid {
        let lines = Lines::of(self);
        if self.clue_count() == 81 && self.is_valid_and_full() {
            return solved::canonical(&lines);
        }
        let mut search =
            Minimizer { lines: &lines, best: [Key::MAX; 9], offers: [[Offer::default(); ROOM]; 9], waiting: [0; 9] };
        lines.for_each_opening(|line, stacks| search.offer(0, &Arrangement::new(stacks), line));
        for row in 0..8 {
            search.follow_up(row);
        }
        spell(search.best)
    }
}

/// The number of offers that can wait at each row.
const ROOM: usize = 16;

/// An arrangement, and the line that is to be its next row.
#[derive(Clone, Copy, Default)]
struct Offer {
    arrangement: Arrangement,
    line: u8,
}

struct Minimizer<'a> {
    lines: &'a Lines,
    /// The smallest rows so far.
    best: [Key; 9],
    /// For each row, the offers that match `best` down to that row and have not been followed up.
    offers: [[Offer; ROOM]; 9],
    waiting: [usize; 9],
}

impl Minimizer<'_> {
    /// Tries `line` as row number `row` of `arrangement`.
    #[inline(always)]
    fn offer(&mut self, row: usize, arrangement: &Arrangement, line: usize) {
        let cells = self.lines.cells(line);
        if self.lines.repeat_a_digit() {
            // `1 2 1` and `1 2 3` look alike until their digits have names.
            let limit = self.best[row];
            let hopeful = |partial: &Arrangement| partial.might_reach(limit, cells);
            arrangement.for_each_naming(cells, hopeful, |named| self.keep_if_smallest(row, named, line));
        } else {
            self.keep_if_smallest(row, arrangement, line);
        }
    }

    #[inline(always)]
    fn keep_if_smallest(&mut self, row: usize, arrangement: &Arrangement, line: usize) {
        if let Some(key) = arrangement.key_up_to(self.best[row], self.lines.cells(line)) {
            self.keep(row, key, Offer { arrangement: *arrangement, line: line as u8 });
        }
    }

    fn keep(&mut self, row: usize, key: Key, offer: Offer) {
        if key < self.best[row] {
            self.best[row..].fill(Key::MAX);
            self.waiting[row..].fill(0);
            self.best[row] = key;
        }
        if row < 8 {
            self.offers[row][self.waiting[row]] = offer;
            self.waiting[row] += 1;
            if self.waiting[row] == ROOM {
                self.follow_up(row);
            }
        }
    }

    /// Turns the offers that wait at `row` into offers for the row below.
    fn follow_up(&mut self, row: usize) {
        for index in 0..mem::take(&mut self.waiting[row]) {
            let Offer { mut arrangement, line } = self.offers[row][index];
            let line = usize::from(line);
            arrangement.used |= 1 << line;
            let successors = self.lines.successors(line, arrangement.used);
            // A full line has 216 namings, and the row below rules out most before they are complete.
            let (lines, limit) = (self.lines, self.best[row + 1]);
            let hopeful =
                |partial: &Arrangement| set_bits(successors).any(|next| partial.might_reach(limit, lines.cells(next)));
            arrangement.for_each_naming(lines.cells(line), hopeful, |named| {
                for next in set_bits(successors) {
                    self.offer(row + 1, named, next);
                }
            });
        }
    }
}

/// The grid with these rows, in which each unnamed digit takes the next name.
fn spell(rows: [Key; 9]) -> Grid {
    let (mut grid, mut named) = (Grid::EMPTY, 0);
    for (cells, key) in grid.0.chunks_exact_mut(9).zip(rows) {
        for (cell, value) in cells.iter_mut().zip(arrangement::values(key)) {
            named += u8::from(value == UNNAMED);
            *cell = if value == UNNAMED { named } else { value };
        }
    }
    grid
}
