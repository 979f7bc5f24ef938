//! N cells of a unit that share N digits: naked if the cells have no other candidates, hidden if the digits have no
//! other places.

use crate::{
    grid::{ALL_DIGITS, set_bits},
    rate::{
        Candidate, Rating, Technique,
        board::{Board, Changes},
        finding::{Effect, Finding, Reason, Removals},
        sets::{UNIT_CELLS, cell_at, cells_at, find_locked_set, size},
    },
};

pub(in crate::rate) fn naked<const N: u8>(board: &Board, changes: Changes) -> Option<Finding> {
    let (technique, rating) = match N {
        2 => (Technique::NakedPair, Rating(30)),
        3 => (Technique::NakedTriple, Rating(36)),
        _ => (Technique::NakedQuad, Rating(50)),
    };
    units_with_blanks(board, changes, N + 2).find_map(|unit| {
        find_locked_set(&board.options_in(unit), N, |slots, digits| {
            set_bits(digits).find(|&digit| board.slots[unit][digit] & !slots != 0)?;
            let cells = cells_at(unit, slots);
            let effect = Removals::of(board, digits, UNIT_CELLS[unit] & !cells).effect()?;
            Some(Finding { technique, rating, cells, reason: Reason::NakedSubset { unit, digits }, effect })
        })
    })
}

pub(in crate::rate) fn hidden<const N: u8>(board: &Board, changes: Changes) -> Option<Finding> {
    let (technique, rating) = match N {
        2 => (Technique::HiddenPair, Rating(34)),
        3 => (Technique::HiddenTriple, Rating(40)),
        _ => (Technique::HiddenQuad, Rating(54)),
    };
    // With fewer blanks, the other cells form a naked subset that is no larger, and so easier.
    units_with_blanks(board, changes, 2 * N + 1).find_map(|unit| {
        find_locked_set(&board.slots[unit], N, |digits, slots| {
            let cells = cells_at(unit, slots);
            let effect = Removals::of(board, ALL_DIGITS & !digits, cells).effect()?;
            Some(Finding { technique, rating, cells, reason: Reason::HiddenSubset { unit, digits }, effect })
        })
    })
}

/// A hidden subset that leaves another digit one place in the unit. It needs no pencil marks, so it removes none.
pub(in crate::rate) fn direct_hidden<const N: u8>(board: &Board, changes: Changes) -> Option<Finding> {
    let (technique, rating) = match N {
        2 => (Technique::DirectHiddenPair, Rating(20)),
        _ => (Technique::DirectHiddenTriple, Rating(25)),
    };
    units_with_blanks(board, changes, N + 1).find_map(|unit| {
        find_locked_set(&board.slots[unit], N, |digits, slots| {
            let left = |digit: usize| board.slots[unit][digit] & !slots;
            let digit = set_bits(board.missing[unit] & !digits).find(|&digit| size(left(digit)) == 1)?;
            let effect = Effect::Place(Candidate::new(cell_at(unit, left(digit)), digit));
            let (cells, reason) = (cells_at(unit, slots), Reason::HiddenSubset { unit, digits });
            Some(Finding { technique, rating, cells, reason, effect })
        })
    })
}

fn units_with_blanks(board: &Board, changes: Changes, at_least: u8) -> impl Iterator<Item = usize> {
    set_bits(changes.units).filter(move |&unit| size(board.missing[unit]) >= at_least)
}
