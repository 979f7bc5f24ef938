//! The order in which the frontier fills the cells.

use super::{Board, PADDED_CELLS};

/// The turn of each box, once the bands and the stacks are sorted with the fewest candidates first. The first four leave
/// the others little freedom, so few boards come to a dead end. Within a turn, cells with few candidates go first.
const TURNS: [[u16; 3]; 3] = [[0, 0, 1], [0, 0, 1], [2, 2, 3]];

/// For each cell, a key: the lowest goes first. Its low byte is the cell.
pub(super) struct Order(pub [u16; PADDED_CELLS]);

impl Order {
    pub fn for_board(board: &Board) -> Order {
        let (mut in_band, mut in_stack) = ([0; 3], [0; 3]);
        for (cell, set) in board.0[..81].iter().enumerate() {
            in_band[cell / 27] += set.count_ones();
            in_stack[cell % 9 / 3] += set.count_ones();
        }
        let rank = |sums: [u32; 3], i: usize| (0..3).filter(|&j| (sums[j], j) < (sums[i], i)).count();
        let mut order = Order([u16::MAX; PADDED_CELLS]);
        for (cell, set) in board.0[..81].iter().enumerate() {
            let turn = TURNS[rank(in_band, cell / 27)][rank(in_stack, cell % 9 / 3)];
            order.0[cell] = turn << 12 | (set.count_ones() as u16) << 8 | cell as u16;
        }
        order
    }
}
