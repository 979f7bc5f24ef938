//! Naked and hidden subsets of every size at once, by Régin's filter for "all different".
//!
//! Nine cells of a unit with eight digits between them are a dead end that guessing takes thousands of tries to see.
//! Above 9x9 such subsets are the usual cause of a cliff. Finding them costs as much as dozens of guesses, so only a
//! search that is in trouble does it.

use std::array;

use crate::grid::{Shape, set_bits};

/// A set of digits for each cell of a unit, or for each digit.
type Sets = [u16; Shape::MAX_SIDE];

/// Strikes each candidate that no way to fill one of its units uses, and tells whether there was any. A unit that
/// cannot be filled is emptied.
pub(super) fn strike_unmatched(shape: Shape, board: &mut [u16]) -> bool {
    let (side, mut has_struck) = (shape.side(), false);
    for (height, width) in [(1, side), (side, 1), (shape.box_rows(), shape.box_columns())] {
        let offsets: [usize; Shape::MAX_SIDE] = array::from_fn(|place| place / width * side + place % width);
        for corner in (0..side).map(|unit| unit / height * height * side + unit % height * width) {
            let mut cells = Sets::default();
            for place in 0..side {
                cells[place] = board[corner + offsets[place]];
            }
            let kept = matchable(&cells, side);
            if kept != cells {
                for place in 0..side {
                    board[corner + offsets[place]] = kept[place];
                }
                has_struck = true;
            }
        }
    }
    has_struck
}

/// The candidates that some filling of the unit uses.
fn matchable(cells: &Sets, side: usize) -> Sets {
    let (mut matching, mut kept) = (Matching { cells, homes: [0; _], unplaced: u16::MAX }, Sets::default());
    if !(0..side).all(|cell| matching.fill(cell, &mut 0)) {
        return kept;
    }
    // A digit leads to the candidates of its home. Its home can take any digit that leads back to it.
    let mut reach: Sets = array::from_fn(|digit| if digit < side { cells[matching.homes[digit]] } else { 0 });
    for by in 0..side {
        let further = reach[by];
        for set in reach.iter_mut() {
            *set |= if *set & 1 << by != 0 { further } else { 0 };
        }
    }
    for (digit, &home) in matching.homes[..side].iter().enumerate() {
        let leads_back = |other: &usize| reach[*other] >> digit & 1 == 1;
        kept[home] = set_bits(cells[home]).filter(leads_back).fold(0, |set, other| set | 1 << other);
    }
    kept
}

/// A different digit for each of some cells.
struct Matching<'a> {
    cells: &'a Sets,
    /// The cell of each digit that is placed.
    homes: [usize; Shape::MAX_SIDE],
    unplaced: u16,
}

impl Matching<'_> {
    /// Gives a cell a digit. If that is taken from another cell, the other gets a new one in turn.
    fn fill(&mut self, cell: usize, tried: &mut u16) -> bool {
        if let Some(digit) = set_bits(self.cells[cell] & self.unplaced).next() {
            (self.homes[digit], self.unplaced) = (cell, self.unplaced ^ 1 << digit);
            return true;
        }
        while let Some(digit) = set_bits(self.cells[cell] & !*tried).next() {
            *tried |= 1 << digit;
            if self.fill(self.homes[digit], tried) {
                self.homes[digit] = cell;
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Adds every filling of the cells from `chosen.len()` on to `used`.
    fn try_all(cells: &[u16], chosen: &mut Vec<u16>, used: &mut Sets) {
        let Some(&set) = cells.get(chosen.len()) else {
            for (used, digit) in used.iter_mut().zip(&*chosen) {
                *used |= digit;
            }
            return;
        };
        for digit in set_bits(set & !chosen.iter().sum::<u16>()) {
            chosen.push(1 << digit);
            try_all(cells, chosen, used);
            chosen.pop();
        }
    }

    proptest! {
        #[test]
        fn keeps_just_what_some_filling_uses(sets in prop::collection::vec(0..64u16, 6)) {
            let (cells, mut used) = (array::from_fn(|cell| sets.get(cell).copied().unwrap_or(0)), Sets::default());
            try_all(&sets, &mut Vec::new(), &mut used);
            prop_assert_eq!(matchable(&cells, 6), used);
        }
    }

    #[test]
    fn a_solved_board_is_kept_and_settles_a_blank_at_every_shape() {
        for shape in Shape::all() {
            let side = shape.side();
            let turn = |row: usize| row * shape.box_columns() + row / shape.box_rows();
            let solved: Vec<u16> = (0..shape.cells()).map(|cell| 1 << ((turn(cell / side) + cell) % side)).collect();
            let mut board = solved.clone();
            assert!(!strike_unmatched(shape, &mut board));
            board[side + 2] = shape.all_digits();
            assert!(strike_unmatched(shape, &mut board) && board == solved);
        }
    }
}
