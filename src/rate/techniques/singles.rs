//! A digit with one place, or a cell with one candidate.

use crate::{
    grid::set_bits,
    rate::{
        Candidate, Rating, Technique,
        board::{Board, Changes},
        finding::{Effect, Finding, Reason},
        sets::{BOXES, LINES, cell_at, first_cell, lowest, only, size},
    },
};

pub(in crate::rate) fn last_cell(board: &Board, changes: Changes) -> Option<Finding> {
    let unit = set_bits(changes.units).find(|&unit| size(board.missing[unit]) == 1)?;
    Some(single(Technique::LastCell, Rating(10), Reason::LastCell { unit }, lone_candidate(board, unit)?))
}

pub(in crate::rate) fn hidden(board: &Board, changes: Changes) -> Option<Finding> {
    [(BOXES, Rating(12)), (LINES, Rating(15))].into_iter().find_map(|(units, rating)| {
        let (unit, placed) =
            set_bits(changes.units & units).find_map(|unit| Some((unit, lone_candidate(board, unit)?)))?;
        Some(single(Technique::HiddenSingle, rating, Reason::HiddenSingle { unit }, placed))
    })
}

pub(in crate::rate) fn naked(board: &Board, _: Changes) -> Option<Finding> {
    let cell = first_cell(board.cells_with::<1>())?;
    let placed = Candidate::new(cell, lowest(board.options(cell)));
    Some(single(Technique::NakedSingle, Rating(23), Reason::NakedSingle, placed))
}

fn lone_candidate(board: &Board, unit: usize) -> Option<Candidate> {
    let digit = set_bits(board.lone[unit]).next()?;
    Some(Candidate::new(cell_at(unit, board.slots[unit][digit]), digit))
}

fn single(technique: Technique, rating: Rating, reason: Reason, placed: Candidate) -> Finding {
    Finding { technique, rating, cells: only(placed.cell), reason, effect: Effect::Place(placed) }
}
