//! The links that chains are made of. Two candidates are weakly linked if they cannot both be true: they share a cell,
//! or a digit and a unit. They are strongly linked if they cannot both be false: that cell or unit has no third.

use crate::{
    grid::set_bits,
    rate::{
        Candidate,
        board::Board,
        sets::{Cells, UNIT_CELLS, cell_at, homes, lowest, size},
    },
};

/// Which strong links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    /// Those between the two places of a digit in a unit. The chain keeps to one digit.
    X,
    /// Those between the two candidates of a cell.
    Y,
    Mixed,
}

pub(super) struct Links<'a> {
    pub(super) board: &'a Board,
    pub(super) family: Family,
    /// For each digit, the cells in which it has a strong link.
    pub(super) linked: [Cells; 9],
}

impl Links<'_> {
    /// The links of `family` for the candidates of `digits`.
    pub(super) fn new(board: &Board, family: Family, digits: u16) -> Links<'_> {
        let bivalue = if family == Family::X { 0 } else { board.cells_with::<2>() };
        let mut linked = [0; 9];
        for digit in set_bits(digits) {
            let mut cells = bivalue;
            if family != Family::Y {
                for (slots, unit_cells) in board.slots.iter().zip(&UNIT_CELLS) {
                    if size(slots[digit]) == 2 {
                        cells |= unit_cells;
                    }
                }
            }
            linked[digit] = cells & board.places[digit];
        }
        Links { board, family, linked }
    }

    /// Visits the candidates that are true if `from` is false, some perhaps twice.
    pub(super) fn for_each_strong(&self, from: Candidate, mut visit: impl FnMut(Candidate)) {
        let (options, digit) = (self.board.options(from.cell), from.bit());
        if self.family != Family::X && size(options) == 2 {
            visit(Candidate::new(from.cell, lowest(options & !(1 << digit))));
        }
        if self.family != Family::Y {
            for (unit, slot) in homes(from.cell) {
                let slots = self.board.slots[unit][digit];
                if size(slots) == 2 {
                    visit(Candidate::new(cell_at(unit, slots & !slot), digit));
                }
            }
        }
    }
}
