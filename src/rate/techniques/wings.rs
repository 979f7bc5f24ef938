//! Wings: a pivot sees two cells with candidates xz and yz. If the pivot can only be x, y or z, one of the three is z.

use crate::{
    grid::{Cell, set_bits},
    rate::{
        Rating, Technique,
        board::{Board, Changes},
        finding::{Finding, Reason, Removals},
        sets::{Cells, common_peers, each_cell, lowest, only, peers},
    },
};

pub(in crate::rate) fn xy(board: &Board, changes: Changes) -> Option<Finding> {
    let bivalue = board.cells_with::<2>();
    each_cell(bivalue & pivots(changes, bivalue)).find_map(|pivot| {
        let [one, two] = sharing_with(board, pivot);
        around(board, pivot, bivalue & one & !two, Technique::XyWing, Rating(42))
    })
}

pub(in crate::rate) fn xyz(board: &Board, changes: Changes) -> Option<Finding> {
    let bivalue = board.cells_with::<2>();
    each_cell(board.cells_with::<3>() & pivots(changes, bivalue)).find_map(|pivot| {
        let [_, two] = sharing_with(board, pivot);
        around(board, pivot, bivalue & two, Technique::XyzWing, Rating(44))
    })
}

/// In a new wing, the pivot or one of the other two has lost a candidate.
fn pivots(changes: Changes, bivalue: Cells) -> Cells {
    each_cell(changes.cells & bivalue).fold(changes.cells, |pivots, pincer| pivots | peers(pincer))
}

/// The cells that see `pivot` and have at least one of its candidates, and those that have at least two.
fn sharing_with(board: &Board, pivot: Cell) -> [Cells; 2] {
    let places = set_bits(board.options(pivot)).map(|digit| board.places[digit] & peers(pivot));
    places.fold([0, 0], |[one, two], places| [one | places, two | one & places])
}

fn around(board: &Board, pivot: Cell, mut pincers: Cells, technique: Technique, rating: Rating) -> Option<Finding> {
    each_cell(pincers).find_map(|first| {
        pincers &= !only(first);
        let xz = board.options(first);
        let xyz = board.options(pivot) | xz;
        each_cell(pincers & board.places[lowest(xyz & !xz)]).find_map(|second| {
            let yz = board.options(second);
            if xz | yz != xyz {
                return None;
            }
            let (cells, digit) = (only(pivot) | only(first) | only(second), lowest(xz & yz));
            let holders = cells & board.places[digit];
            let effect = Removals::of(board, 1 << digit, common_peers(holders)).effect()?;
            Some(Finding { technique, rating, cells, reason: Reason::Wing { pivot, digit, holders }, effect })
        })
    })
}
