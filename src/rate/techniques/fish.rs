//! Fish: if a digit's places in N parallel lines all lie in N crossing lines, it is nowhere else in those.

use std::array;

use crate::{
    grid::set_bits,
    rate::{
        Rating, Technique,
        board::{Board, Changes},
        finding::{Finding, Reason, Removals},
        sets::{Cells, UNIT_CELLS, Units, find_locked_set},
    },
};

const FIRST_ROW: usize = 0;
const FIRST_COLUMN: usize = 9;

pub(in crate::rate) fn find<const N: u8>(board: &Board, changes: Changes) -> Option<Finding> {
    let (technique, rating) = match N {
        2 => (Technique::XWing, Rating(32)),
        3 => (Technique::Swordfish, Rating(38)),
        _ => (Technique::Jellyfish, Rating(52)),
    };
    set_bits(changes.digits).find_map(|digit| {
        [(FIRST_ROW, FIRST_COLUMN), (FIRST_COLUMN, FIRST_ROW)].into_iter().find_map(|(first_line, first_crossing)| {
            let slots = array::from_fn(|line| board.slots[first_line + line][digit]);
            // With fewer open lines, the others form a smaller fish the other way round.
            if slots.iter().filter(|&&slots| slots != 0).count() < usize::from(2 * N) {
                return None;
            }
            find_locked_set(&slots, N, |lines, crossings| {
                let (lines, crossings) = (Units::from(lines) << first_line, Units::from(crossings) << first_crossing);
                let cells = board.places[digit] & cells_of(lines);
                let effect = Removals::of(board, 1 << digit, cells_of(crossings) & !cells).effect()?;
                Some(Finding { technique, rating, cells, reason: Reason::Fish { digit, lines, crossings }, effect })
            })
        })
    })
}

fn cells_of(units: Units) -> Cells {
    set_bits(units).fold(0, |cells, unit| cells | UNIT_CELLS[unit])
}
