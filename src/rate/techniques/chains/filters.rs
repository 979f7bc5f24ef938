//! Quick tests that spare the search of pure chains nearly all of its starts.

use super::links::Links;
use crate::{
    grid::{Cell, set_bits},
    rate::{
        board::Board,
        sets::{Cells, cell_at, each_cell, only, peers},
    },
};

/// The cells from which a chain on `digit` alone removes a candidate.
pub(super) fn x_starts(board: &Board, digit: usize) -> Cells {
    // For each cell, those that cannot take the digit if it does not, one strong link on.
    let (mut fall_with, mut linked) = ([0; 81], 0);
    for unit in set_bits(board.units_with_two(digit)) {
        let slots = board.slots[unit][digit];
        let (one, other) = (cell_at(unit, slots), cell_at(unit, slots & (slots - 1)));
        fall_with[one.index()] |= peers(other);
        fall_with[other.index()] |= peers(one);
        linked |= only(one) | only(other);
    }
    let removes = |&start: &Cell| {
        let (mut fallen, mut followed) = (fall_with[start.index()], only(start));
        while fallen & linked & !followed != 0 {
            let fresh = fallen & linked & !followed;
            fallen = each_cell(fresh).fold(fallen, |fallen, cell| fallen | fall_with[cell.index()]);
            followed |= fresh;
        }
        fallen & peers(start) & board.places[digit] != 0
    };
    each_cell(linked).filter(removes).fold(0, |starts, start| starts | only(start))
}

/// Drops the cells that can be on no Y-cycle: each cell of one shares each of its candidates with another that it sees.
pub(super) fn keep_y_rings(links: &mut Links) {
    let board = links.board;
    let mut kept = links.linked.iter().fold(0, |kept, cells| kept | cells);
    loop {
        let before = kept;
        for cell in each_cell(before) {
            if set_bits(board.options(cell)).any(|digit| kept & peers(cell) & board.places[digit] == 0) {
                kept &= !only(cell);
            }
        }
        if kept == before {
            for cells in &mut links.linked {
                *cells &= kept;
            }
            return;
        }
    }
}

/// Whether a cycle on which `digit` passes from `start` to one of `ends` could remove that digit there. Each pair of
/// cells is counted once, since a cycle is the same from either side.
pub(super) fn may_close(board: &Board, digit: usize, start: Cell, ends: Cells) -> bool {
    let later = ends & peers(start) & !(only(start) - 1);
    each_cell(later).any(|end| board.places[digit] & peers(start) & peers(end) != 0)
}
