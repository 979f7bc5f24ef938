//! A partly decided order of the columns and naming of the digits.

use std::array;

use super::lines::Line;
use crate::grid::set_bits;

/// The value of a digit that has no name yet. It is above every name, as the name that it will get is.
pub(super) const UNNAMED: u8 = 15;

/// The nine values of a row, four bits each and the first highest, so that keys compare as rows do.
pub(super) type Key = u64;

pub(super) fn values(key: Key) -> [u8; 9] {
    array::from_fn(|position| (key >> (32 - 4 * position)) as u8 & 15)
}

/// A column's place in its stack. Slots sort into the order that makes the row in hand smallest.
///
/// ```text
/// bits 8 and 9  rank: equal for columns that the rows above cannot tell apart
/// bits 4 to 7   value in the row in hand: 0 for a blank, a name, or UNNAMED
/// bits 0 to 3   column of the line
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Slot(u16);

impl Slot {
    fn column(self) -> usize {
        usize::from(self.0 & 15)
    }

    fn value(self) -> u8 {
        self.0 as u8 >> 4
    }

    fn ties_with(self, other: Slot) -> bool {
        self.0 ^ other.0 < 16
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Arrangement {
    /// The slots of each stack, with no value in them.
    stacks: [[Slot; 3]; 3],
    /// The value of each digit, padded so that any four bits are an index.
    names: [u8; 16],
    /// The number of digits that have a name.
    named: u8,
    /// The set of lines that are rows already.
    pub(super) used: u32,
}

impl Arrangement {
    /// The arrangement with the stacks in this order, and nothing else decided.
    pub(super) fn new(stacks: [u8; 3]) -> Arrangement {
        let stacks = stacks.map(|stack| [0, 1, 2].map(|column| Slot(u16::from(3 * stack + column))));
        let mut names = [UNNAMED; 16];
        names[0] = 0;
        Arrangement { stacks, names, named: 0, used: 0 }
    }

    /// The smallest row that `line` can be, unless that is above `limit`.
    #[inline(always)]
    pub(super) fn key_up_to(&self, limit: Key, line: &Line) -> Option<Key> {
        (0..3).try_fold(0, |key, stack| {
            let key = self.sorted(stack, line).iter().fold(key, |key, slot| key << 4 | Key::from(slot.value()));
            (key <= limit >> (24 - 12 * stack)).then_some(key)
        })
    }

    /// Whether `line` might be a row no greater than `limit` once more is decided. No digit can get a lower name
    /// than the next.
    pub(super) fn might_reach(mut self, limit: Key, line: &Line) -> bool {
        self.names = self.names.map(|name| name.min(self.named + 1));
        self.key_up_to(limit, line).is_some()
    }

    /// Visits the arrangements that have `line` as their latest row: one for each way in which its new digits can take
    /// the next names from left to right. It tries no choice that would follow from an arrangement that is not `hopeful`.
    pub(super) fn for_each_naming(
        mut self,
        line: &Line,
        hopeful: impl Fn(&Arrangement) -> bool,
        mut visit: impl FnMut(&Arrangement),
    ) {
        self.name_from(0, line, &hopeful, &mut visit);
    }

    fn name_from(
        &mut self,
        first_stack: usize,
        line: &Line,
        hopeful: &impl Fn(&Arrangement) -> bool,
        visit: &mut impl FnMut(&Arrangement),
    ) {
        for stack in first_stack..3 {
            let mut slots = self.sorted(stack, line);
            while let Some(first) = slots.iter().position(|slot| slot.value() == UNNAMED) {
                let digit = line[slots[first].column()];
                let tied = slots[first + 1..].iter().take_while(|slot| slot.ties_with(slots[first]));
                let rivals = tied.fold(0u16, |digits, slot| digits | 1 << line[slot.column()]) & !(1 << digit);
                if rivals != 0 && !hopeful(self) {
                    return;
                }
                for rival in set_bits(rivals) {
                    let mut other = *self;
                    other.name(rival as u8);
                    other.name_from(stack, line, hopeful, visit);
                }
                self.name(digit);
                slots = self.sorted(stack, line);
            }
            self.stacks[stack] = ranked(slots);
        }
        visit(self);
    }

    fn name(&mut self, digit: u8) {
        self.named += 1;
        self.names[usize::from(digit & 15)] = self.named;
    }

    /// The slots of a stack, with the values of `line` in them, in order.
    #[inline(always)]
    fn sorted(&self, stack: usize, line: &Line) -> [Slot; 3] {
        let filled = |slot: Slot| slot.0 | u16::from(self.names[usize::from(line[slot.column()] & 15)]) << 4;
        let [a, b, c] = self.stacks[stack];
        let (a, b, c) = (filled(a), filled(b), filled(c));
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        [Slot(low), Slot(a ^ b ^ c ^ low ^ high), Slot(high)]
    }
}

/// Sorted slots, with their values taken into their ranks.
fn ranked([a, b, c]: [Slot; 3]) -> [Slot; 3] {
    let second = u16::from(!a.ties_with(b));
    let third = second + u16::from(!b.ties_with(c));
    [Slot(a.0 & 15), Slot(second << 8 | b.0 & 15), Slot(third << 8 | c.0 & 15)]
}
