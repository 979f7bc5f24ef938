//! Aligned pair exclusion. Two cells cannot take both candidates of a two-candidate cell that they both see, nor the
//! same digit if they see each other. A candidate of one that so goes with no candidate of the other is false.

use crate::{
    grid::Cell,
    rate::{
        Rating, Technique,
        board::{Board, Changes},
        finding::{Finding, Reason, Removals},
        sets::{Cells, each_cell, lowest, only, peers, seen_once_and_twice},
    },
};

pub(in crate::rate) fn find(board: &Board, changes: Changes) -> Option<Finding> {
    let bivalue = board.cells_with::<2>();
    // In a new pattern, the partner or a witness has lost a candidate.
    let near_changes = changes.cells | seen_once_and_twice(changes.cells & board.blanks).0;
    (0..9).find_map(|digit| {
        // With only one witness, the pattern is a naked pair.
        let witnesses = bivalue & board.places[digit];
        let witnessed = seen_once_and_twice(witnesses).1 & seen_once_and_twice(witnesses & near_changes).0;
        each_cell(board.places[digit] & witnessed).find_map(|cell| {
            // With `digit` in `cell`, each of these is forced to its other candidate.
            let forced = witnesses & peers(cell);
            let partner = emptied_cell(board, cell, digit, forced)?;
            let witnesses = each_cell(forced & peers(partner))
                .filter(|&witness| board.options(witness) & board.options(partner) & !(1 << digit) != 0);
            Some(Finding {
                technique: Technique::AlignedPairExclusion,
                rating: Rating(62),
                cells: witnesses.fold(only(cell) | only(partner), |cells, witness| cells | only(witness)),
                reason: Reason::AlignedPair { cell, partner },
                effect: Removals::of(board, 1 << digit, only(cell)).effect()?,
            })
        })
    })
}

/// A cell that has no candidate left once `cell` takes `digit` and the `forced` cells take their other one.
fn emptied_cell(board: &Board, cell: Cell, digit: usize, forced: Cells) -> Option<Cell> {
    let mut left = board.places;
    left[digit] &= !peers(cell);
    for witness in each_cell(forced) {
        left[lowest(board.options(witness) & !(1 << digit))] &= !peers(witness);
    }
    each_cell(left.iter().fold(board.blanks & !only(cell) & !forced, |emptied, places| emptied & !places)).next()
}
