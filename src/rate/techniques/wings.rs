//! Wings: a pivot sees two cells with candidates xz and yz. If the pivot can only be x, y or z, one of the three is z.

use crate::rate::{
    Rating, Technique,
    board::{Board, Changes},
    finding::{Finding, Reason, Removals},
    sets::{Cells, common_peers, each_cell, lowest, only, peers, size},
};

pub(in crate::rate) fn xy(board: &Board, _: Changes) -> Option<Finding> {
    find(board, board.cells_with::<2>(), Technique::XyWing, Rating(42))
}

pub(in crate::rate) fn xyz(board: &Board, _: Changes) -> Option<Finding> {
    find(board, board.cells_with::<3>(), Technique::XyzWing, Rating(44))
}

fn find(board: &Board, pivots: Cells, technique: Technique, rating: Rating) -> Option<Finding> {
    let bivalue = board.cells_with::<2>();
    for pivot in each_cell(pivots) {
        let mut pincers = bivalue & peers(pivot);
        for first in each_cell(pincers) {
            pincers &= !only(first);
            let (pivot_options, xz) = (board.options(pivot), board.options(first));
            let xyz = pivot_options | xz;
            if size(xyz) != 3 {
                continue;
            }
            for second in each_cell(pincers & board.places[lowest(xyz & !xz)]) {
                let yz = board.options(second);
                if xz | yz != xyz || yz == pivot_options {
                    continue;
                }
                let (cells, digit) = (only(pivot) | only(first) | only(second), lowest(xz & yz));
                if let Some(effect) =
                    Removals::of(board, 1 << digit, common_peers(cells & board.places[digit])).effect()
                {
                    return Some(Finding { technique, rating, cells, reason: Reason::Wing { pivot, digit }, effect });
                }
            }
        }
    }
    None
}
