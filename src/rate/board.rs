//! A grid with its pencil marks.

use std::{array, fmt, mem};

use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::sets::{BOXES, Cells, Digits, LINES, Slots, Units, each_cell, homes, lowest, only, peers, size, units_of};
use crate::grid::{ALL_DIGITS, Cell, Grid, Pencilmarks, UNITS, set_bits};

/// A digit in a cell. It prints as `r1c2=3`, and is serialised as `{"cell":"r1c2","digit":3}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    pub(super) cell: Cell,
    bit: u8,
}

impl Candidate {
    pub(super) const fn new(cell: Cell, bit: usize) -> Candidate {
        Candidate { cell, bit: bit as u8 }
    }

    /// The cell.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The digit, from 1 to 9.
    pub fn digit(self) -> u8 {
        self.bit + 1
    }

    /// The digit as the position of its bit, from 0 to 8.
    pub(super) fn bit(self) -> usize {
        self.bit.into()
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit())
    }
}

impl Serialize for Candidate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Candidate", 2)?;
        fields.serialize_field("cell", &self.cell.to_string())?;
        fields.serialize_field("digit", &self.digit())?;
        fields.end()
    }
}

/// The cells, the units and the digits that have lost a candidate since some moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub(super) cells: Cells,
    pub(super) units: Units,
    pub(super) digits: Digits,
}

impl Changes {
    pub(super) const ALL: Changes = Changes { cells: (1 << 81) - 1, units: LINES | BOXES, digits: ALL_DIGITS };

    pub(super) fn add(&mut self, more: Changes) {
        self.cells |= more.cells;
        self.units |= more.units;
        self.digits |= more.digits;
    }
}

/// The candidates of the blanks, held three ways so that each technique finds the view that it needs.
#[derive(Default)]
pub(super) struct Board {
    pub(super) grid: Grid,
    pub(super) blanks: Cells,
    /// For each digit, the cells that may take it.
    pub(super) places: [Cells; 9],
    /// For each unit and digit, the slots that may take it.
    pub(super) slots: [[Slots; 9]; 27],
    /// For each unit, the digits that are not yet placed in it.
    pub(super) missing: [Digits; 27],
    /// For each unit, the digits with one slot left.
    pub(super) lone: [Digits; 27],
    /// For each row and column, the digits that the cell there may take.
    options: [[Digits; 9]; 9],
    changes: Changes,
}

impl Board {
    pub(super) fn new(grid: &Grid) -> Board {
        Board::with_candidates(grid, &[ALL_DIGITS; 81])
    }

    /// A cell with one candidate is a clue, so a puzzle is the same whether it is written with clues or with marks.
    pub(super) fn of_pencilmarks(marks: &Pencilmarks) -> Board {
        let clues = marks.0.map(|digits| if size(digits) == 1 { lowest(digits) as u8 + 1 } else { 0 });
        Board::with_candidates(&Grid(clues), &marks.0)
    }

    /// Each blank has those of its `candidates` that no digit of `grid` rules out.
    pub(super) fn with_candidates(grid: &Grid, candidates: &[Digits; 81]) -> Board {
        let missing = UNITS.map(|unit| {
            unit.iter().fold(ALL_DIGITS, |missing, &cell| missing & !(1 << grid.0[usize::from(cell)] >> 1))
        });
        let blanks = grid.0.iter().rfold(0, |blanks, &digit| blanks << 1 | Cells::from(digit == 0));
        let mut board = Board { grid: *grid, blanks, missing, ..Board::default() };
        for cell in each_cell(blanks) {
            let options =
                homes(cell).iter().fold(candidates[cell.index()], |options, &(unit, _)| options & missing[unit]);
            board.options.as_flattened_mut()[cell.index()] = options;
            // All nine digits are written, since a loop over the few that are options could not be predicted.
            let masks: [Slots; 9] = array::from_fn(|digit| if options & 1 << digit == 0 { 0 } else { !0 });
            for (unit, slot) in homes(cell) {
                for (slots, mask) in board.slots[unit].iter_mut().zip(masks) {
                    *slots |= slot & mask;
                }
            }
        }
        let rows = &board.slots[..9];
        board.places = array::from_fn(|digit| rows.iter().rfold(0, |cells, row| cells << 9 | Cells::from(row[digit])));
        for (lone, slots) in board.lone.iter_mut().zip(&board.slots) {
            *lone = (0..9).fold(0, |lone, digit| lone | Digits::from(size(slots[digit]) == 1) << digit);
        }
        board
    }

    /// Whether some blank has no candidate, or some digit no place in a unit that lacks it.
    pub(super) fn is_dead_end(&self) -> bool {
        let lacks_place = |(slots, &missing): (&[Slots; 9], _)| set_bits(missing).any(|digit| slots[digit] == 0);
        each_cell(self.blanks).any(|cell| self.options(cell) == 0)
            || self.slots.iter().zip(&self.missing).any(lacks_place)
    }

    /// The digits that `cell` may take; none once it is filled.
    pub(super) fn options(&self, cell: Cell) -> Digits {
        self.options.as_flattened()[cell.index()]
    }

    pub(super) fn candidate_count(&self) -> usize {
        self.places.iter().map(|places| places.count_ones() as usize).sum()
    }

    /// The options of every cell.
    pub(super) fn all_options(&self) -> [Digits; 81] {
        array::from_fn(|cell| self.options.as_flattened()[cell])
    }

    /// The options of each slot of `unit`.
    pub(super) fn options_in(&self, unit: usize) -> [Digits; 9] {
        UNITS[unit].map(|cell| self.options(Cell(cell)))
    }

    /// The units in which `digit` has exactly two places.
    pub(super) fn units_with_two(&self, digit: usize) -> Units {
        self.slots.iter().rfold(0, |units, slots| units << 1 | Units::from(size(slots[digit]) == 2))
    }

    /// The cells with exactly `COUNT` candidates.
    pub(super) fn cells_with<const COUNT: usize>(&self) -> Cells {
        let (mut more_than, mut too_many) = ([0; COUNT], 0);
        for places in self.places {
            too_many |= more_than[COUNT - 1] & places;
            for count in (1..COUNT).rev() {
                more_than[count] |= more_than[count - 1] & places;
            }
            more_than[0] |= places;
        }
        more_than[COUNT - 1] & !too_many
    }

    pub(super) fn place(&mut self, placed: Candidate) {
        let (cell, digit) = (placed.cell, placed.bit());
        for option in set_bits(self.options(cell)) {
            self.remove(cell, option);
        }
        for peer in each_cell(self.places[digit] & peers(cell)) {
            self.remove(peer, digit);
        }
        for (unit, _) in homes(cell) {
            self.missing[unit] &= !(1 << digit);
        }
        self.blanks &= !only(cell);
        self.grid.0[cell.index()] = placed.digit();
    }

    #[inline]
    pub(super) fn remove(&mut self, cell: Cell, digit: usize) {
        self.places[digit] &= !only(cell);
        self.options.as_flattened_mut()[cell.index()] &= !(1 << digit);
        for (unit, slot) in homes(cell) {
            self.slots[unit][digit] &= !slot;
            // The last but one slot to go turns the digit's bit on, and the last turns it off again.
            self.lone[unit] ^= Digits::from(size(self.slots[unit][digit]) <= 1) << digit;
        }
        self.changes.add(Changes { cells: only(cell), units: units_of(cell), digits: 1 << digit });
    }

    /// What has changed since the last call.
    pub(super) fn take_changes(&mut self) -> Changes {
        mem::take(&mut self.changes)
    }
}
