//! Naked pairs, hidden pairs and X-wings, on sixteen 9x9 boards at once.
//!
//! Sudoku Explainer uses these within its forcing chains before it nests them. So where probing needs them, a puzzle is
//! rated about 9.9, and where they do not help either, about 10.6.

use fearless_simd::{dispatch, prelude::*, u16x16};

use crate::{grid::UNITS, solver::InstructionSet};

const LANES: usize = 16;

/// The sets of digits of each cell, a board in each lane.
type Cells<S> = [u16x16<S>; 81];

/// Applies each rule once to each board, and returns the boards that have changed.
pub(super) fn strike_pairs(boards: Vec<&mut [u16]>, simd: InstructionSet) -> Vec<&mut [u16]> {
    let (mut changed, mut boards) = (Vec::new(), boards.into_iter());
    while boards.len() > 0 {
        let mut columns = [[0; LANES]; 81];
        let group: Vec<_> = boards.by_ref().take(LANES).collect();
        for (lane, board) in group.iter().enumerate() {
            for (column, &set) in columns.iter_mut().zip(&**board) {
                column[lane] = set;
            }
        }
        let changes = dispatch!(simd.level, simd => strike(simd, &mut columns));
        for (lane, board) in group.into_iter().enumerate().filter(|(lane, _)| changes[*lane] != 0) {
            for (set, column) in board.iter_mut().zip(&columns) {
                *set = column[lane];
            }
            changed.push(board);
        }
    }
    changed
}

/// Returns a value for each lane that is 0 if nothing was struck.
#[inline(always)]
fn strike<S: Simd>(simd: S, columns: &mut [[u16; LANES]; 81]) -> [u16; LANES] {
    let mut cells = [u16x16::splat(simd, 0); 81];
    for (cell, column) in cells.iter_mut().zip(&*columns) {
        *cell = u16x16::from_slice(simd, column);
    }
    let mut struck = [u16x16::splat(simd, 0); 81];
    let mut in_two_places = [u16x16::splat(simd, 0); 27];
    for (unit, in_two_places) in UNITS.iter().zip(&mut in_two_places) {
        *in_two_places = digits_in_two_places(simd, &cells, unit);
        find_pairs(simd, &cells, unit, *in_two_places, &mut struck);
    }
    for first in [0, 9] {
        find_x_wings(&cells, &UNITS[first..first + 9], &in_two_places[first..first + 9], &mut struck);
    }
    let mut changes = u16x16::splat(simd, 0);
    for ((column, cell), struck) in columns.iter_mut().zip(cells).zip(struck) {
        changes |= cell & struck;
        (cell & !struck).store_slice(column);
    }
    changes.into()
}

#[inline(always)]
fn digits_in_two_places<S: Simd>(simd: S, cells: &Cells<S>, unit: &[u8; 9]) -> u16x16<S> {
    let [mut once, mut twice, mut thrice] = [u16x16::splat(simd, 0); 3];
    for &cell in unit {
        let set = cells[usize::from(cell)];
        thrice |= twice & set;
        twice |= once & set;
        once |= set;
    }
    twice & !thrice
}

#[inline(always)]
fn find_pairs<S: Simd>(simd: S, cells: &Cells<S>, unit: &[u8; 9], in_two_places: u16x16<S>, struck: &mut Cells<S>) {
    let (none, unit) = (u16x16::splat(simd, 0), unit.map(usize::from));
    for (place, &a) in unit.iter().enumerate() {
        let but_lowest = cells[a] & (cells[a] - 1);
        let if_at_most_two = (but_lowest & (but_lowest - 1)).simd_eq(0).select(cells[a], none);
        for &b in &unit[place + 1..] {
            let hidden = cells[a] & cells[b] & in_two_places;
            let is_not_hidden_pair = (hidden & (hidden - 1)).simd_eq(0);
            let naked = cells[a].simd_eq(cells[b]).select(if_at_most_two, none);
            let others = is_not_hidden_pair.select(none, !hidden);
            if (naked | others).simd_eq(0).all_true() {
                continue;
            }
            for cell in unit {
                struck[cell] |= if cell == a || cell == b { others } else { naked };
            }
        }
    }
}

/// The lines are the rows, or the columns.
#[inline(always)]
fn find_x_wings<S: Simd>(cells: &Cells<S>, lines: &[[u8; 9]], in_two_places: &[u16x16<S>], struck: &mut Cells<S>) {
    for a in 0..9 {
        for b in a + 1..9 {
            let mut wings = in_two_places[a] & in_two_places[b];
            for (&in_a, &in_b) in lines[a].iter().zip(&lines[b]) {
                wings &= !(cells[usize::from(in_a)] ^ cells[usize::from(in_b)]);
            }
            if wings.simd_eq(0).all_true() {
                continue;
            }
            for other in (0..9).filter(|&other| other != a && other != b) {
                for (&in_a, &in_other) in lines[a].iter().zip(&lines[other]) {
                    struck[usize::from(in_other)] |= wings & cells[usize::from(in_a)];
                }
            }
        }
    }
}
