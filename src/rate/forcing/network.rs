//! The board as an exact cover problem.
//!
//! A *constraint* is a cell, or a digit in a unit. Just one of its *members*, which are candidates, is true. Each
//! candidate is a member of four, and the other members of those are its *rivals*. Candidates are numbered in reading
//! order and then by digit, so the members of any constraint are met in the order in which the scale wants them.

use crate::{
    grid::{Cell, set_bits},
    rate::{
        Candidate,
        bitset::BitSet,
        board::Board,
        finding::Removals,
        sets::{Digits, Slots, each_cell, homes, lowest, size},
    },
};

/// The 81 cells, and then nine digits for each of the 27 units.
pub(super) const CONSTRAINTS: usize = 81 + 27 * 9;

pub(super) fn digit_in(unit: usize, digit: usize) -> usize {
    81 + unit * 9 + digit
}

/// The unit of a constraint that is not a cell.
pub(super) fn unit_of(constraint: usize) -> Option<usize> {
    constraint.checked_sub(81).map(|index| index / 9)
}

/// The candidates that are left: the working grid of a propagation.
#[derive(Clone)]
pub(super) struct Marks<const W: usize> {
    pub(super) live: BitSet<W>,
    /// For each constraint, the slots of its live members.
    pub(super) slots: [Slots; CONSTRAINTS],
}

impl<const W: usize> Marks<W> {
    /// The constraints with exactly two members.
    pub(super) fn strong_links(&self) -> BitSet<6> {
        let mut is_link = [0u8; 384];
        for (is_link, &slots) in is_link.iter_mut().zip(&self.slots) {
            let rest = slots & slots.wrapping_sub(1);
            *is_link = u8::from((rest != 0) & (rest & rest.wrapping_sub(1) == 0));
        }
        // The product gathers the lowest bit of each byte in the highest byte.
        let pack = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let word = |bytes: &[u8; 64]| bytes.as_chunks().0.iter().rfold(0, |word, bytes| word << 8 | pack(bytes));
        BitSet(std::array::from_fn(|index| word(&is_link.as_chunks().0[index])))
    }
}

/// A candidate's place in a constraint.
#[derive(Clone, Copy)]
pub(super) struct Home {
    constraint: u16,
    pub(super) slot: Slots,
}

impl Home {
    #[inline(always)]
    pub(super) fn constraint(self) -> usize {
        self.constraint.into()
    }
}

/// It is kept from step to step, so its tables also hold candidates that have left the board.
pub(super) struct Network<const W: usize> {
    /// The candidates that are on the board.
    pub(super) marks: Marks<W>,
    /// Those that have left it as false.
    pub(super) ruled_out: BitSet<W>,
    /// For each unit, the digits that are not yet placed in it.
    pub(super) missing: [Digits; 27],
    pub(super) candidates: Vec<Candidate>,
    /// For each candidate: its cell, box, row and column, which is the order of their consequences.
    pub(super) homes: Vec<[Home; 4]>,
    pub(super) rivals: Vec<BitSet<W>>,
    pub(super) members: Vec<BitSet<W>>,
    member_at: Vec<[u16; 9]>,
    /// The rivals of each candidate in turn, home by home, and where those of each begin.
    ordered_rivals: Vec<u16>,
    first_rival: Vec<u16>,
}

impl<const W: usize> Network<W> {
    pub(super) fn new(board: &Board) -> Self {
        let capacity = BitSet::<W>::CAPACITY;
        let mut network = Network {
            ruled_out: BitSet::EMPTY,
            missing: board.missing,
            marks: Marks { live: BitSet::EMPTY, slots: [0; CONSTRAINTS] },
            candidates: Vec::with_capacity(capacity),
            homes: Vec::with_capacity(capacity),
            rivals: Vec::with_capacity(capacity),
            members: vec![BitSet::EMPTY; CONSTRAINTS],
            member_at: vec![[0; 9]; CONSTRAINTS],
            ordered_rivals: Vec::with_capacity(12 * capacity),
            first_rival: Vec::with_capacity(capacity + 1),
        };
        for cell in each_cell(board.blanks) {
            for digit in set_bits(board.options(cell)) {
                network.add(cell, digit);
            }
        }
        network.first_rival.push(0);
        for number in 0..network.candidates.len() {
            network.list_rivals(number);
        }
        network
    }

    /// Takes in the steps that have been made on `board`.
    pub(super) fn catch_up(&mut self, board: &Board) {
        self.missing = board.missing;
        for number in self.marks.live.iter() {
            let candidate = self.candidates[number];
            if board.options(candidate.cell) & 1 << candidate.bit() == 0 {
                self.marks.live -= BitSet::of(number);
                for home in self.homes[number] {
                    self.marks.slots[home.constraint()] &= !home.slot;
                }
                if board.grid.0[candidate.cell.index()] != candidate.digit() {
                    self.ruled_out |= BitSet::of(number);
                }
            }
        }
    }

    fn add(&mut self, cell: Cell, digit: usize) {
        let number = self.candidates.len();
        let [row, column, box_] = homes(cell).map(|(unit, slot)| (digit_in(unit, digit), slot));
        let homes = [(cell.index(), 1 << digit), box_, row, column];
        for (constraint, slot) in homes {
            self.marks.slots[constraint] |= slot;
            self.members[constraint] |= BitSet::of(number);
            self.member_at[constraint][lowest(slot)] = number as u16;
        }
        self.marks.live |= BitSet::of(number);
        self.candidates.push(Candidate::new(cell, digit));
        self.homes.push(homes.map(|(constraint, slot)| Home { constraint: constraint as u16, slot }));
    }

    fn list_rivals(&mut self, number: usize) {
        let mut listed = BitSet::of(number);
        for constraint in self.homes[number].map(Home::constraint) {
            for slot in set_bits(self.marks.slots[constraint]) {
                let member = self.member_at[constraint][slot];
                if !listed.contains(member.into()) {
                    self.ordered_rivals.push(member);
                }
            }
            listed |= self.members[constraint];
        }
        self.rivals.push(listed - BitSet::of(number));
        self.first_rival.push(self.ordered_rivals.len() as u16);
    }

    #[inline(always)]
    pub(super) fn ordered_rivals(&self, number: usize) -> &[u16] {
        &self.ordered_rivals[self.first_rival[number].into()..self.first_rival[number + 1].into()]
    }

    /// The member of `constraint` in the lowest of `slots`.
    #[inline(always)]
    pub(super) fn member(&self, constraint: usize, slots: Slots) -> usize {
        self.member_at[constraint][lowest(slots)].into()
    }

    #[inline(always)]
    pub(super) fn members_at(&self, constraint: usize, slots: Slots) -> impl Iterator<Item = usize> {
        let members = &self.member_at[constraint];
        set_bits(slots).map(|slot| members[slot].into())
    }

    /// The other member, if a live candidate has just one in this home.
    #[inline(always)]
    pub(super) fn partner(&self, marks: &Marks<W>, home: Home) -> Option<usize> {
        let others = marks.slots[home.constraint()] & !home.slot;
        (size(others) == 1).then(|| self.member(home.constraint(), others))
    }

    /// The first constraint that two rivals share.
    pub(super) fn shared(&self, one: usize, other: usize) -> usize {
        let pairs = self.homes[one].iter().zip(&self.homes[other]);
        pairs.filter(|(a, b)| a.constraint == b.constraint).map(|(home, _)| home.constraint()).next().expect("rivals")
    }

    /// The candidates of a cell but this one.
    pub(super) fn cell_mates(&self, number: usize) -> BitSet<W> {
        self.members[self.homes[number][0].constraint()] - BitSet::of(number)
    }

    pub(super) fn with_digit(&self, digit: usize) -> BitSet<W> {
        (0..9).fold(BitSet::EMPTY, |all, row| all | self.members[digit_in(row, digit)])
    }

    /// The board with just one digit, and no cells to link it to another.
    pub(super) fn digit_alone(&self, digit: usize) -> Marks<W> {
        let mut marks = Marks { live: self.with_digit(digit) & self.marks.live, slots: self.marks.slots };
        marks.slots[..81].fill(0);
        marks
    }

    pub(super) fn removals(&self, numbers: BitSet<W>) -> Removals {
        numbers.iter().map(|number| self.candidates[number]).collect()
    }
}
