//! What a technique finds: plain data that is cheap to make. Words are added only when someone asks why.

use super::{
    Candidate, Rating, Technique,
    board::Board,
    chain::Chain,
    sets::{Cells, Digits, Units, each_cell, only},
};
use crate::grid::{Cell, set_bits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Finding {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    /// The cells that make the pattern.
    pub(super) cells: Cells,
    pub(super) reason: Reason,
    pub(super) effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Place(Candidate),
    Remove(Removals),
}

impl Effect {
    pub(super) fn apply(&self, board: &mut Board) {
        match self {
            Effect::Place(candidate) => board.place(*candidate),
            Effect::Remove(removals) => {
                for gone in removals.iter() {
                    board.remove(gone.cell, gone.bit());
                }
            }
        }
    }
}

/// For each digit, the cells that lose it. It only ever holds candidates that are on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Removals([Cells; 9]);

impl Removals {
    pub(super) fn of(board: &Board, digits: Digits, cells: Cells) -> Removals {
        Removals::default().and(board, digits, cells)
    }

    pub(super) fn and(mut self, board: &Board, digits: Digits, cells: Cells) -> Removals {
        for digit in set_bits(digits) {
            self.0[digit] |= board.places[digit] & cells;
        }
        self
    }

    /// The effect of these removals, unless there are none.
    pub(super) fn effect(self) -> Option<Effect> {
        self.0.iter().any(|&cells| cells != 0).then_some(Effect::Remove(self))
    }

    /// Each set of cells that loses something, with all the digits that exactly those cells lose.
    pub(super) fn groups(&self) -> impl Iterator<Item = (Digits, Cells)> {
        (0..9).filter(|&digit| self.0[digit] != 0 && !self.0[..digit].contains(&self.0[digit])).map(|first| {
            let alike = (first..9).filter(|&digit| self.0[digit] == self.0[first]);
            (alike.map(|digit| 1 << digit).sum(), self.0[first])
        })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Candidate> {
        (0..9).flat_map(|digit| each_cell(self.0[digit]).map(move |cell| Candidate::new(cell, digit)))
    }
}

impl FromIterator<Candidate> for Removals {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Removals {
        let mut removals = Removals::default();
        for candidate in candidates {
            removals.0[candidate.bit()] |= only(candidate.cell);
        }
        removals
    }
}

/// The facts, beyond a finding's cells and effect, that it takes to say why it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    LastCell {
        unit: usize,
    },
    HiddenSingle {
        unit: usize,
    },
    NakedSingle,
    /// Within `unit`, the places of `digit` all lie in `crossing`.
    Locked {
        digit: usize,
        unit: usize,
        crossing: usize,
    },
    /// The same within a box, which leaves one place in the box `neighbour`.
    DirectPointing {
        digit: usize,
        unit: usize,
        crossing: usize,
        neighbour: usize,
    },
    NakedSubset {
        unit: usize,
        digits: Digits,
    },
    HiddenSubset {
        unit: usize,
        digits: Digits,
    },
    Fish {
        digit: usize,
        lines: Units,
        crossings: Units,
    },
    /// One of the `holders` takes `digit`.
    Wing {
        pivot: Cell,
        digit: usize,
        holders: Cells,
    },
    UniqueLoop {
        pair: Digits,
        escape: Escape,
    },
    Grave {
        escape: Escape,
    },
    AlignedPair {
        cell: Cell,
        partner: Cell,
    },
    /// If the first is false, the second is true, the third false, and so on to the last, which is true.
    Chain(Vec<Candidate>),
    /// A chain whose last candidate rules out its first.
    Cycle(Vec<Candidate>),
    AlignedTriplet {
        triplet: Cells,
    },
    /// A chain for each of the cases.
    Forcing {
        cases: Cases,
        complexity: u32,
        chains: Vec<Chain>,
    },
}

/// What the chains of a forcing step assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cases {
    /// The opposite of the conclusion.
    Contradiction,
    /// That it is true, and that it is false.
    Candidate(Candidate),
    /// Each of its candidates.
    Cell(Cell),
    /// Each place of the digit.
    Unit { unit: usize, digit: usize },
}

/// The way out of a pattern that rules out a unique solution: one of the `guards` takes one of its `extras`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Escape {
    pub(super) guards: Cells,
    pub(super) extras: Digits,
    pub(super) sequel: Sequel,
}

/// What follows from an escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sequel {
    /// There is one guard or one extra digit, so nothing more is needed.
    Immediate,
    /// That guard and the `helpers` use up `digits` in `unit`.
    NakedSubset { unit: usize, helpers: Cells, digits: Digits },
    /// The other guard and the `helpers` are all that is left for `digits` in `unit`.
    HiddenSubset { unit: usize, helpers: Cells, digits: Digits },
    /// The other guard must take `digit`, which has no other place in `unit`.
    Conjugate { unit: usize, digit: usize },
}

impl Escape {
    /// The cells outside the pattern that the sequel relies on.
    pub(super) fn helpers(&self) -> Cells {
        match self.sequel {
            Sequel::NakedSubset { helpers, .. } | Sequel::HiddenSubset { helpers, .. } => helpers,
            Sequel::Immediate | Sequel::Conjugate { .. } => 0,
        }
    }
}
