//! The links that chains are made of. Two candidates are weakly linked if they cannot both be true: they share a cell,
//! or a digit and a unit. They are strongly linked if they cannot both be false: that cell or unit has no third.

use std::ops::Range;

use crate::{
    grid::set_bits,
    rate::{
        Candidate, Technique,
        board::Board,
        sets::{Cells, UNIT_CELLS, cell_at, homes, lowest, size},
    },
};

/// Which strong links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::rate) enum Linking {
    /// Those between the two places of a digit in a unit. The chain keeps to one digit.
    X,
    /// Those between the two candidates of a cell.
    Y,
    Mixed,
}

impl Linking {
    /// The technique of a cycle, and its rating in tenths before the bonus for length.
    pub(in crate::rate) fn cycle(self) -> (Technique, u8) {
        match self {
            Linking::X => (Technique::XCycle, 65),
            Linking::Y => (Technique::YCycle, 65),
            Linking::Mixed => (Technique::MixedCycle, 70),
        }
    }

    /// The same for an open chain. The scale counts an open chain of Y links as mixed.
    pub(in crate::rate) fn chain(self) -> Option<(Technique, u8)> {
        match self {
            Linking::X => Some((Technique::XChain, 66)),
            Linking::Y => None,
            Linking::Mixed => Some((Technique::MixedChain, 70)),
        }
    }

    /// Where its strong links may lie, among a candidate's cell and its three units.
    pub(in crate::rate) fn homes(self) -> Range<usize> {
        match self {
            Linking::X => 1..4,
            Linking::Y => 0..1,
            Linking::Mixed => 0..4,
        }
    }
}

pub(super) struct Links<'a> {
    pub(super) board: &'a Board,
    pub(super) linking: Linking,
    /// For each digit, the cells in which it has a strong link.
    pub(super) linked: [Cells; 9],
}

impl Links<'_> {
    /// The links of `linking` for the candidates of `digits`.
    pub(super) fn new(board: &Board, linking: Linking, digits: u16) -> Links<'_> {
        let bivalue = if linking == Linking::X { 0 } else { board.cells_with::<2>() };
        let mut linked = [0; 9];
        for digit in set_bits(digits) {
            let mut cells = bivalue;
            if linking != Linking::Y {
                for unit in set_bits(board.units_with_two(digit)) {
                    cells |= UNIT_CELLS[unit];
                }
            }
            linked[digit] = cells & board.places[digit];
        }
        Links { board, linking, linked }
    }

    /// Visits the candidates that are true if `from` is false, some perhaps twice.
    pub(super) fn for_each_strong(&self, from: Candidate, mut visit: impl FnMut(Candidate)) {
        let (options, digit) = (self.board.options(from.cell), from.bit());
        if self.linking != Linking::X && size(options) == 2 {
            visit(Candidate::new(from.cell, lowest(options & !(1 << digit))));
        }
        if self.linking != Linking::Y {
            for (unit, slot) in homes(from.cell) {
                let slots = self.board.slots[unit][digit];
                if size(slots) == 2 {
                    visit(Candidate::new(cell_at(unit, slots & !slot), digit));
                }
            }
        }
    }
}
