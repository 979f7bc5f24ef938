//! Locked candidates: a digit whose places in one unit all lie in another cannot be elsewhere in that other.
//!
//! The scale's direct claiming (1.9) has no search. Wherever it applies, the third box of that band or stack points
//! at the same cell, or the cell is a hidden single already, so it is never the easiest step.

use crate::{
    grid::set_bits,
    rate::{
        Candidate, Rating, Technique,
        board::{Board, Changes},
        finding::{Effect, Finding, Reason, Removals},
        sets::{BOXES, Cells, LINES, Slots, UNIT_CELLS, Units, cell_at, first_cell, homes},
    },
};

/// `digit` is confined, within `unit`, to `crossing`, where it has the places `beyond` too.
struct Lock {
    digit: usize,
    unit: usize,
    crossing: usize,
    beyond: Cells,
}

pub(in crate::rate) fn direct_pointing(board: &Board, changes: Changes) -> Option<Finding> {
    // The change that completes this pattern may be in the neighbouring box.
    find_lock(board, Changes { units: BOXES, ..changes }, |Lock { digit, unit, crossing, beyond }| {
        set_bits(BOXES).filter(|&neighbour| UNIT_CELLS[neighbour] & beyond != 0).find_map(|neighbour| {
            let left = board.places[digit] & UNIT_CELLS[neighbour] & !beyond;
            let cell = first_cell(left).filter(|_| left & (left - 1) == 0)?;
            Some(Finding {
                technique: Technique::DirectPointing,
                rating: Rating(17),
                cells: board.places[digit] & UNIT_CELLS[unit],
                reason: Reason::DirectPointing { digit, unit, crossing, neighbour },
                effect: Effect::Place(Candidate::new(cell, digit)),
            })
        })
    })
}

pub(in crate::rate) fn pointing(board: &Board, changes: Changes) -> Option<Finding> {
    find_removal(board, changes, BOXES, Technique::Pointing, Rating(26))
}

pub(in crate::rate) fn claiming(board: &Board, changes: Changes) -> Option<Finding> {
    find_removal(board, changes, LINES, Technique::Claiming, Rating(28))
}

fn find_removal(
    board: &Board,
    changes: Changes,
    units: Units,
    technique: Technique,
    rating: Rating,
) -> Option<Finding> {
    find_lock(board, Changes { units: changes.units & units, ..changes }, |Lock { digit, unit, crossing, beyond }| {
        let (cells, reason) = (board.places[digit] & UNIT_CELLS[unit], Reason::Locked { digit, unit, crossing });
        Some(Finding { technique, rating, cells, reason, effect: Removals::of(board, 1 << digit, beyond).effect()? })
    })
}

fn find_lock(board: &Board, scope: Changes, accept: impl Fn(Lock) -> Option<Finding>) -> Option<Finding> {
    set_bits(scope.units).find_map(|unit| {
        set_bits(scope.digits & board.missing[unit]).find_map(|digit| {
            let crossing = crossing_unit(unit, board.slots[unit][digit])?;
            let beyond = board.places[digit] & UNIT_CELLS[crossing] & !UNIT_CELLS[unit];
            if beyond == 0 { None } else { accept(Lock { digit, unit, crossing, beyond }) }
        })
    })
}

/// The other unit that holds all of these slots of `unit`, if there is one.
fn crossing_unit(unit: usize, slots: Slots) -> Option<usize> {
    let within = |groups: [Slots; 3]| groups.iter().any(|group| slots & !group == 0);
    let is_box = BOXES & 1 << unit != 0;
    let [row, column, box_index] = [0, 1, 2];
    let kind = if within([0o007, 0o070, 0o700]) {
        if is_box { row } else { box_index }
    } else if is_box && within([0o111, 0o222, 0o444]) {
        column
    } else {
        return None;
    };
    (slots != 0).then(|| homes(cell_at(unit, slots))[kind].0)
}
