//! All that follows from an assumption, with no order and no reasons.
//!
//! Whatever follows on one board follows on a later one too. So a closure is kept from step to step, and only takes in
//! the few candidates that have gone since.

use super::{
    network::{CONSTRAINTS, Marks, Network, digit_in, unit_of},
    reach::Reach,
    trail::Facts,
};
use crate::{
    grid::{Cell, UNITS, set_bits},
    rate::{
        bitset::BitSet,
        sets::{size, units_of},
    },
};

/// A working grid on which the inferences of one level of dynamic chains, from 0 to 3, find nothing more.
#[derive(Clone)]
pub(super) struct Closure<const W: usize> {
    /// Whether there is a contradiction. The other fields then mean nothing.
    pub(super) has_clash: bool,
    /// The candidates that are true. They stay live.
    pub(super) on: BitSet<W>,
    pub(super) marks: Marks<W>,
    /// Of `marks`, from level 2 on.
    reach: Reach<W>,
}

impl<const W: usize> Closure<W> {
    /// The board itself, which must have no single and no pattern.
    pub(super) fn of_board(network: &Network<W>) -> Self {
        Closure { has_clash: false, on: BitSet::EMPTY, marks: network.marks.clone(), reach: Reach::default() }
    }

    /// The same grid, ready for a level with chains. `reach` is the board's.
    pub(super) fn with_chains(&self, network: &Network<W>, reach: &Reach<W>, level: u8) -> Self {
        let mut closure = self.clone();
        if level == 2 {
            closure.reach = reach.clone();
        }
        closure.close(network, BitSet::EMPTY, level);
        closure
    }

    /// What it knows about the candidates of `board`.
    #[inline(always)]
    pub(super) fn facts(&self, board: &Marks<W>) -> Facts<W> {
        Facts { on: self.on & board.live, off: board.live - self.marks.live }
    }

    pub(super) fn is_solved(&self) -> bool {
        !self.has_clash && self.marks.live == self.on
    }

    /// Takes it that the `gone` candidates are false.
    #[inline]
    pub(super) fn erase(&mut self, network: &Network<W>, gone: BitSet<W>, level: u8) {
        if !self.has_clash && gone.meets(self.marks.live) {
            self.close(network, gone, level);
        }
    }

    fn close(&mut self, network: &Network<W>, mut gone: BitSet<W>, level: u8) {
        while !self.has_clash {
            self.propagate(network, gone, level > 0);
            if level < 2 || self.has_clash {
                return;
            }
            gone = self.reach.update(network, &self.marks);
            if level == 3 && gone.is_empty() {
                gone = self.reach.excluded_by_any_constraint(network, &self.marks);
            }
            if gone.is_empty() {
                return;
            }
        }
    }

    fn propagate(&mut self, network: &Network<W>, mut gone: BitSet<W>, has_patterns: bool) {
        // Patterns wait for the singles, which settle many of the constraints that could be their bases.
        let mut narrowed = BitSet::<{ CONSTRAINTS.div_ceil(64) }>::EMPTY;
        loop {
            gone &= self.marks.live;
            if gone.meets(self.on) {
                self.has_clash = true;
                return;
            }
            if gone.is_empty() {
                if !has_patterns || narrowed.is_empty() {
                    return;
                }
                for constraint in std::mem::take(&mut narrowed).iter() {
                    gone |= self.removed_by_patterns(network, constraint);
                }
                continue;
            }
            self.marks.live -= gone;
            for candidate in std::mem::take(&mut gone).iter() {
                for home in network.homes[candidate] {
                    let left = self.marks.slots[home.constraint()] & !home.slot;
                    self.marks.slots[home.constraint()] = left;
                    narrowed.0[home.constraint() / 64] |=
                        u64::from(matches!(size(left), 2 | 3)) << (home.constraint() % 64);
                    if size(left) == 1 {
                        let last = network.member(home.constraint(), left);
                        self.on |= BitSet::of(last);
                        gone |= network.rivals[last];
                    }
                }
            }
            if !(self.on - self.marks.live).is_empty() {
                self.has_clash = true;
                return;
            }
        }
    }

    /// What is removed by the patterns that have `constraint` as a base.
    fn removed_by_patterns(&self, network: &Network<W>, constraint: usize) -> BitSet<W> {
        let slots = self.marks.slots[constraint];
        if size(slots) < 2 {
            return BitSet::EMPTY;
        }
        let members = network.members_at(constraint, slots);
        let mut removed = members.fold(self.marks.live, |common, member| common & network.rivals[member]);
        if size(slots) > 2 {
            return removed;
        }
        // A pair or an x-wing is a second constraint with the same two slots. In each slot, one of the two is true.
        let mut pair_with = |twin: usize| {
            if self.marks.slots[twin] == slots && twin != constraint {
                for (own, other) in network.members_at(constraint, slots).zip(network.members_at(twin, slots)) {
                    removed |= network.rivals[own] & network.rivals[other];
                }
            }
        };
        match unit_of(constraint) {
            None => {
                for unit in set_bits(units_of(Cell(constraint as u8))) {
                    for cell in UNITS[unit] {
                        pair_with(cell.into());
                    }
                }
            }
            Some(unit) => {
                for digit in 0..9 {
                    pair_with(digit_in(unit, digit));
                }
                if unit < 18 {
                    for line in 0..9 {
                        pair_with(digit_in(unit / 9 * 9 + line, constraint % 9));
                    }
                }
            }
        }
        removed
    }
}
