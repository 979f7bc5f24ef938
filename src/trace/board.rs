//! A board with candidates, and the choices that the search makes on it.

use super::{Conflict, Event};
use crate::{
    grid::{Shape, set_bits},
    random::Random,
    rate::Technique,
};

/// The cells and units of a shape, and the order in which a search looks at them.
///
/// The board knows both by their place in that order, so that the first of a set is its lowest bit.
pub(super) struct Scan {
    pub shape: Shape,
    /// The cell at each place, and the place of each cell.
    cells: Vec<u8>,
    places: [u8; Shape::MAX_CELLS],
    units: Vec<u8>,
    digits: Vec<u8>,
    /// The cells of each unit, end to end, and the set of units of each cell.
    members: Vec<u8>,
    units_of: [u64; Shape::MAX_CELLS],
}

impl Scan {
    pub fn new(shape: Shape, random: Option<Random>) -> Scan {
        let numbers = |count: usize| (0..count).map(|number| number as u8).collect::<Vec<_>>();
        let mut orders = [shape.cells(), 3 * shape.side(), shape.side()].map(numbers);
        if let Some(mut random) = random {
            for order in orders.iter_mut() {
                random.shuffle(order);
            }
        }
        let [cells, units, digits] = orders;
        let (mut places, mut units_of) = ([0; Shape::MAX_CELLS], [0; Shape::MAX_CELLS]);
        for (place, &cell) in cells.iter().enumerate() {
            places[usize::from(cell)] = place as u8;
        }
        let plain: Vec<u8> = shape.units().flatten().map(|cell| places[cell]).collect();
        let mut members = Vec::with_capacity(plain.len());
        for (place, &unit) in units.iter().enumerate() {
            let unit = &plain[usize::from(unit) * shape.side()..][..shape.side()];
            for &cell in unit.iter() {
                units_of[usize::from(cell)] |= 1 << place;
            }
            members.extend_from_slice(unit);
        }
        Scan { shape, cells, places, units, digits, members, units_of }
    }

    fn members(&self, unit: usize) -> impl Iterator<Item = usize> {
        self.members[unit * self.shape.side()..][..self.shape.side()].iter().map(|&cell| cell.into())
    }

    fn first_digit(&self, digits: u16) -> u8 {
        self.digits.iter().find(|&&bit| digits >> bit & 1 == 1).expect("the set is not empty") + 1
    }
}

#[derive(Clone, Copy, Default)]
struct Cells([u64; Shape::MAX_CELLS / 64]);

impl Cells {
    fn set(&mut self, cell: usize, is_member: bool) {
        self.0[cell / 64] = self.0[cell / 64] & !(1 << (cell % 64)) | u64::from(is_member) << (cell % 64);
    }

    fn first(&self) -> Option<usize> {
        self.0.iter().position(|&word| word != 0).map(|at| at * 64 + self.0[at].trailing_zeros() as usize)
    }
}

#[derive(Clone)]
pub(super) struct Board {
    /// Bit `d - 1` stands for `d`. A filled cell has none.
    candidates: [u16; Shape::MAX_CELLS],
    /// The digits that each unit lacks.
    missing: [u16; 3 * Shape::MAX_SIDE],
    /// By cell, and not by place.
    pub digits: [u8; Shape::MAX_CELLS],
    /// The blanks with no candidate, and those with one.
    dead: Cells,
    singles: Cells,
    /// The units that have changed since they last showed nothing.
    changed: u64,
}

impl Board {
    pub fn new(scan: &Scan, puzzle: &[u8]) -> Result<Board, Conflict> {
        let (side, all) = (scan.shape.side(), u16::MAX >> (16 - scan.shape.side()));
        let mut board = Board {
            candidates: [0; _],
            missing: [all; _],
            digits: [0; _],
            dead: Cells::default(),
            singles: Cells::default(),
            changed: (1 << (3 * side)) - 1,
        };
        board.digits[..puzzle.len()].copy_from_slice(puzzle);
        let units_of = |cell: usize| units(scan.units_of[usize::from(scan.places[cell])]);
        for (cell, &digit) in puzzle.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for unit in units_of(cell) {
                if board.missing[unit] & bit(digit) == 0 {
                    return Err(Conflict::Clash { cell: cell as u8, digit });
                }
                board.missing[unit] &= !bit(digit);
            }
        }
        for cell in (0..puzzle.len()).filter(|&cell| puzzle[cell] == 0) {
            let candidates = units_of(cell).fold(all, |left, unit| left & board.missing[unit]);
            board.narrow(scan, scan.places[cell].into(), candidates);
        }
        Ok(board)
    }

    pub fn candidates(&self, scan: &Scan, cell: usize) -> u16 {
        self.candidates[usize::from(scan.places[cell])]
    }

    pub fn place(&mut self, scan: &Scan, cell: u8, digit: u8) {
        let place = usize::from(scan.places[usize::from(cell)]);
        (self.digits[usize::from(cell)], self.candidates[place]) = (digit, 0);
        self.singles.set(place, false);
        self.changed |= scan.units_of[place];
        for unit in units(scan.units_of[place]) {
            self.missing[unit] &= !bit(digit);
            let holds = |holders: u16, peer: usize| holders >> 1 | (self.candidates[peer] >> (digit - 1)) << 15;
            let holders = scan.members(unit).fold(0, holds) >> (16 - scan.shape.side());
            for index in set_bits(holders) {
                let peer = scan.members[unit * scan.shape.side() + index].into();
                self.narrow(scan, peer, self.candidates[peer] & !bit(digit));
            }
        }
    }

    pub fn remove(&mut self, scan: &Scan, cell: u8, digit: u8) {
        let place = scan.places[usize::from(cell)].into();
        self.narrow(scan, place, self.candidates[place] & !bit(digit));
    }

    fn narrow(&mut self, scan: &Scan, place: usize, candidates: u16) {
        self.candidates[place] = candidates;
        self.changed |= scan.units_of[place];
        self.dead.set(place, candidates == 0);
        self.singles.set(place, candidates.is_power_of_two());
    }

    /// The first blank with no candidate.
    pub fn dead_cell(&self, scan: &Scan) -> Option<Event> {
        self.dead.first().map(|place| Event::Conflict(Conflict::NoDigit { cell: scan.cells[place] }))
    }

    /// The first blank with one candidate.
    pub fn naked_single(&self, scan: &Scan) -> Option<Event> {
        let place = self.singles.first()?;
        let digit = self.candidates[place].trailing_zeros() as u8 + 1;
        Some(Event::Place { cell: scan.cells[place], digit, technique: Technique::NakedSingle })
    }

    /// In the first unit that has either, the first digit with no place, or else the first with one.
    pub fn hidden_single_or_conflict(&mut self, scan: &Scan) -> Option<Event> {
        for unit in units(self.changed) {
            let count = |(once, twice): (u16, u16), digits: u16| (once | digits, twice | once & digits);
            let (once, twice) = scan.members(unit).map(|place| self.candidates[place]).fold((0, 0), count);
            if once != self.missing[unit] {
                let digit = scan.first_digit(self.missing[unit] & !once);
                return Some(Event::Conflict(Conflict::NoPlace { unit: scan.units[unit], digit }));
            } else if once != twice {
                let digit = scan.first_digit(once & !twice);
                let place = scan.members(unit).find(|&place| self.candidates[place] & bit(digit) != 0)?;
                return Some(Event::Place { cell: scan.cells[place], digit, technique: Technique::HiddenSingle });
            }
            self.changed &= !(1 << unit);
        }
        None
    }

    /// The first candidate of the first blank that has the fewest. There is none on a full board.
    pub fn guess(&self, scan: &Scan) -> Option<Event> {
        let blanks = self.candidates[..scan.cells.len()].iter().zip(&scan.cells).filter(|blank| *blank.0 != 0);
        let (&candidates, &cell) = blanks.min_by_key(|blank| blank.0.count_ones())?;
        Some(Event::Guess { cell, digit: scan.first_digit(candidates) })
    }
}

fn bit(digit: u8) -> u16 {
    1 << (digit - 1)
}

fn units(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let unit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        unit
    })
}
