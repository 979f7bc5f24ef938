//! The digits on a board, and what the rules alone say of them.

use std::sync::LazyLock;

use crate::{
    grid::{AnyGrid, Shape, set_bits},
    rate::Technique,
    reply::moves::Placement,
};

/// A grid with no clash. In a set of digits, bit `d - 1` stands for `d`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    grid: AnyGrid,
    /// The digits in each row, then in each column, then in each box.
    held: [u16; 3 * Shape::MAX_SIDE],
    /// For each unit, its blanks, as bits in the order of [`Units::members`].
    blanks: [u16; 3 * Shape::MAX_SIDE],
    units: &'static Units,
}

/// Which cells are in which rows, columns and boxes, for one shape.
#[derive(Debug, PartialEq, Eq)]
struct Units {
    members: Vec<Vec<u8>>,
    /// The three units of each cell, and its bit in each.
    of_cell: Vec<[(u8, u16); 3]>,
}

impl Units {
    fn of(shape: Shape) -> &'static Units {
        static ALL: LazyLock<Vec<(Shape, Units)>> =
            LazyLock::new(|| Shape::all().map(|shape| (shape, Units::new(shape))).collect());
        &ALL.iter().find(|known| known.0 == shape).expect("these are all the shapes").1
    }

    fn new(shape: Shape) -> Units {
        let members: Vec<Vec<u8>> = shape.units().map(|unit| unit.map(|cell| cell as u8).collect()).collect();
        let mut of_cell = vec![[(0, 0); 3]; shape.cells()];
        for (unit, cells) in members.iter().enumerate() {
            for (place, &cell) in cells.iter().enumerate() {
                of_cell[usize::from(cell)][unit / shape.side()] = (unit as u8, 1 << place);
            }
        }
        Units { members, of_cell }
    }
}

impl Board {
    pub fn new(shape: Shape, puzzle: &[u8]) -> Board {
        let (grid, units) = (AnyGrid::empty(shape), Units::of(shape));
        let mut board = Board { grid, held: [0; _], blanks: [shape.all_digits(); _], units };
        for (cell, &digit) in puzzle.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            board.toggle(Placement { cell: cell as u8, digit });
        }
        board
    }

    pub fn grid(&self) -> &AnyGrid {
        &self.grid
    }

    pub fn is_blank(&self, cell: u8) -> bool {
        self.grid.digits()[usize::from(cell)] == 0
    }

    /// Places a candidate, or takes a placed digit off again.
    pub fn toggle(&mut self, Placement { cell, digit }: Placement) {
        self.grid.digits_mut()[usize::from(cell)] ^= digit;
        for (unit, place) in self.units.of_cell[usize::from(cell)] {
            self.held[usize::from(unit)] ^= bit(digit);
            self.blanks[usize::from(unit)] ^= place;
        }
    }

    /// The digits that a cell's row, column and box all lack.
    pub fn candidates(&self, cell: u8) -> u16 {
        let [row, column, in_box] = self.units.of_cell[usize::from(cell)].map(|(unit, _)| self.held[usize::from(unit)]);
        self.grid.shape().all_digits() & !(row | column | in_box)
    }

    pub fn allows(&self, Placement { cell, digit }: Placement) -> bool {
        self.candidates(cell) & bit(digit) != 0
    }

    /// The single that forces a candidate.
    pub fn single(&self, Placement { cell, digit }: Placement) -> Option<Technique> {
        let has_other_place = |&(unit, place): &(u8, u16)| {
            let members = &self.units.members[usize::from(unit)];
            set_bits(self.blanks[usize::from(unit)] & !place)
                .any(|at| self.allows(Placement { cell: members[at], digit }))
        };
        if self.candidates(cell) == bit(digit) {
            Some(Technique::NakedSingle)
        } else if self.units.of_cell[usize::from(cell)].iter().all(has_other_place) {
            None
        } else {
            Some(Technique::HiddenSingle)
        }
    }
}

fn bit(digit: u8) -> u16 {
    1 << (digit - 1)
}
