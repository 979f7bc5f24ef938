//! Where to guess.

use fearless_simd::prelude::*;

use super::vector::{Slot, Square, Vector, read_square, sum, three, transposed, union, where_equal, write_square};

/// What a cell gains, in candidates among its peers, if each of its digits is also in another two-candidate cell
/// that it sees. Either guess then solves a second cell at once.
const CHAIN_BONUS: u16 = 12;

/// What a cell's score needs to know of a triad or of a whole unit.
#[derive(Clone, Copy)]
struct Census<T> {
    candidates: T,
    /// The digits that are in at least one cell with two candidates.
    in_a_pair: T,
    /// The digits that are in at least two such cells.
    in_two_pairs: T,
}

pub(super) struct Scratch {
    counts: [Slot; 81],
    /// By box.
    row_triads: [[Census<Slot>; 3]; 9],
    column_triads: [[Census<Slot>; 3]; 9],
    boxes: [Census<Slot>; 9],
    columns: [Census<Slot>; 9],
}

impl Scratch {
    pub const ZERO: Scratch = {
        let census = Census { candidates: Slot::ZERO, in_a_pair: Slot::ZERO, in_two_pairs: Slot::ZERO };
        Scratch {
            counts: [Slot::ZERO; 81],
            row_triads: [[census; 3]; 9],
            column_triads: [[census; 3]; 9],
            boxes: [census; 9],
            columns: [census; 9],
        }
    };
}

impl Census<Slot> {
    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> Census<Vector<S>> {
        Census {
            candidates: self.candidates.get(simd),
            in_a_pair: self.in_a_pair.get(simd),
            in_two_pairs: self.in_two_pairs.get(simd),
        }
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, census: Census<Vector<S>>) {
        self.candidates.set::<S>(census.candidates);
        self.in_a_pair.set::<S>(census.in_a_pair);
        self.in_two_pairs.set::<S>(census.in_two_pairs);
    }
}

#[inline(always)]
fn in_two_of<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    a & b | c & (a | b)
}

#[inline(always)]
fn triad_censuses<S: Simd>(counts: &Square<S>, pairs: &Square<S>) -> [Census<Vector<S>>; 3] {
    three!(i => Census {
        candidates: sum::<S>(counts[i]),
        in_a_pair: union::<S>(pairs[i]),
        in_two_pairs: in_two_of::<S>(pairs[i]),
    })
}

#[inline(always)]
fn unit_census<S: Simd>(triads: [Census<Vector<S>>; 3]) -> Census<Vector<S>> {
    let in_a_pair = three!(i => triads[i].in_a_pair);
    Census {
        candidates: sum::<S>(three!(i => triads[i].candidates)),
        in_a_pair: union::<S>(in_a_pair),
        in_two_pairs: in_two_of::<S>(in_a_pair) | union::<S>(three!(i => triads[i].in_two_pairs)),
    }
}

#[inline(always)]
fn take_census<S: Simd>(simd: S, cells: &[Slot; 96], scratch: &mut Scratch) {
    for square in 0..9 {
        let cells = read_square(simd, cells, square);
        let counts = three!(r => three!(c => cells[r][c].count_ones()));
        let pairs = three!(r => three!(c => cells[r][c] & where_equal::<S>(counts[r][c], 2)));
        write_square::<S>(&mut scratch.counts, square, &counts);
        let rows = triad_censuses::<S>(&counts, &pairs);
        let columns = triad_censuses::<S>(&transposed::<S>(&counts), &transposed::<S>(&pairs));
        three!(i => scratch.row_triads[square][i].set::<S>(rows[i]));
        three!(i => scratch.column_triads[square][i].set::<S>(columns[i]));
        scratch.boxes[square].set::<S>(unit_census::<S>(rows));
    }
    for column in 0..9 {
        let triads = three!(band => scratch.column_triads[band * 3 + column / 3][column % 3].get(simd));
        scratch.columns[column].set::<S>(unit_census::<S>(triads));
    }
}

/// Among the open cells with the fewest candidates, the one whose guess is likely to do the most.
///
/// The lowest key wins. From the top, its bits are: candidates less two (which wraps round in a solved cell), 255
/// less the score, and the column. There is no room for the row.
#[inline(always)]
pub(super) fn promising_cell<S: Simd>(simd: S, cells: &[Slot; 96], scratch: &mut Scratch) -> Slot {
    take_census(simd, cells, scratch);
    let worst = Vector::<S>::splat(simd, u16::MAX);
    let (mut best, mut best_row) = (worst, worst);
    for r in 0..9 {
        let row = unit_census::<S>(three!(stack => scratch.row_triads[r / 3 * 3 + stack][r % 3].get(simd)));
        let keys = three!(stack => {
            let square = scratch.boxes[r / 3 * 3 + stack].get(simd);
            let base = (row.candidates + square.candidates) ^ u16::MAX;
            three!(i => {
                let (c, column) = (stack * 3 + i, scratch.columns[stack * 3 + i].get(simd));
                let unchained = cells[r * 9 + c].get(simd) & !(row.in_two_pairs | square.in_two_pairs | column.in_two_pairs);
                let bonus = where_equal::<S>(unchained, 0) & CHAIN_BONUS;
                let rank = (scratch.counts[r * 9 + c].get(simd) << 8) + (base - 256) - column.candidates - bonus;
                rank << 4 | c as u16
            })
        });
        let [a, b, c] = three!(stack => keys[stack][0].min(keys[stack][1]).min(keys[stack][2]));
        let key = a.min(b).min(c);
        best_row = key.simd_lt(best).select(Vector::<S>::splat(simd, r as u16 * 9), best_row);
        best = best.min(key);
    }
    let mut picked = Slot::ZERO;
    picked.set::<S>(best_row + (best & 15));
    picked
}

/// The first open cell, in reading order, among those with the fewest candidates.
#[inline(always)]
pub(super) fn first_with_fewest<S: Simd>(simd: S, cells: &[Slot; 96]) -> Slot {
    let mut best = Vector::<S>::splat(simd, u16::MAX);
    for (index, cell) in cells[..81].iter().enumerate() {
        best = best.min((cell.get(simd).count_ones() - 2) << 7 | index as u16);
    }
    let mut picked = Slot::ZERO;
    picked.set::<S>(best & 127);
    picked
}
