//! What follows from "one of these guards takes one of these extra digits", for unique loops and graves alike.

use crate::{
    grid::set_bits,
    rate::{
        board::Board,
        finding::{Effect, Removals, Sequel},
        sets::{Cells, Digits, UNIT_CELLS, common_units, each_cell, only, size, subsets},
    },
};

/// The guards act as one cell whose candidates are the extras. This is the smallest naked subset that such a cell
/// completes to some effect, with its size, which `largest` bounds for each unit.
pub(super) fn naked_subset(
    board: &Board,
    guards: Cells,
    extras: Digits,
    largest: impl Fn(usize) -> u8,
) -> Option<(u8, Sequel, Effect)> {
    let in_unit = |unit: usize| {
        let (others, largest) = (UNIT_CELLS[unit] & board.blanks & !guards, largest(unit));
        let supersets = subsets(board.missing[unit] & !extras).map(move |more| extras | more);
        supersets.filter(move |&digits| size(digits) <= largest).filter_map(move |digits| {
            let within = each_cell(others).filter(|&cell| board.options(cell) & !digits == 0);
            let (helpers, count) = within.fold((0, 1), |(helpers, count), cell| (helpers | only(cell), count + 1));
            if count != size(digits) {
                return None;
            }
            let effect = Removals::of(board, digits, others & !helpers).effect()?;
            Some((count, Sequel::NakedSubset { unit, helpers, digits }, effect))
        })
    };
    set_bits(common_units(guards)).flat_map(in_unit).min_by_key(|&(count, ..)| count)
}

/// A unit in which one of `digits` has no place but the two guards, and that digit.
pub(super) fn conjugate(board: &Board, guards: Cells, digits: Digits) -> Option<(usize, usize)> {
    set_bits(digits).find_map(|digit| {
        let unit = set_bits(common_units(guards)).find(|&unit| board.places[digit] & UNIT_CELLS[unit] == guards)?;
        Some((unit, digit))
    })
}
