//! The four patterns that chains use from dynamic+ on.
//!
//! All have one shape: the members of one or two *base* constraints lie within as many *cover* constraints, which
//! therefore lose their other members.

use super::{
    inference::{Grounds, Inferences},
    network::{Marks, Network, digit_in},
};
use crate::{
    grid::set_bits,
    rate::{
        Rating, Technique,
        bitset::BitSet,
        finding::{Effect, Finding, Reason},
        sets::{Slots, cell_at, homes, only, size, two},
    },
};

const ROWS: usize = 0;
const COLUMNS: usize = 9;
const BOXES: usize = 18;

/// Offers every instance of the first kind that has any.
pub(super) fn infer<const W: usize>(network: &Network<W>, start: &Marks<W>, marks: &Marks<W>, to: &mut Inferences<W>) {
    let known = to.list.len();
    let mut patterns = Patterns { network, start, marks, to };
    patterns.locked_candidates();
    if patterns.to.list.len() == known {
        let links = marks.strong_links();
        for kind in [Patterns::hidden_pairs, Patterns::naked_pairs, Patterns::x_wings] {
            if patterns.to.list.len() == known {
                kind(&mut patterns, links);
            }
        }
    }
}

struct Patterns<'a, 'b, const W: usize> {
    network: &'a Network<W>,
    start: &'a Marks<W>,
    marks: &'a Marks<W>,
    to: &'a mut Inferences<'b, W>,
}

impl<const W: usize> Patterns<'_, '_, W> {
    fn locked_candidates(&mut self) {
        const ACROSS: [Slots; 3] = [0o007, 0o070, 0o700];
        const DOWN: [Slots; 3] = [0o111, 0o222, 0o444];
        let directions =
            [(BOXES, DOWN, COLUMNS), (BOXES, ACROSS, ROWS), (COLUMNS, ACROSS, BOXES), (ROWS, ACROSS, BOXES)];
        for (bases, triads, crossings) in directions {
            let (now, before) = (&self.marks.slots[digit_in(bases, 0)..], &self.start.slots[digit_in(bases, 0)..]);
            // For each base and digit, the triad that it has come to be confined to, counted from 1.
            let mut confined = [0u8; 88];
            for ((confined, &slots), &before) in confined.iter_mut().zip(&now[..81]).zip(before) {
                let within = |triad: usize| u8::from(slots & !triads[triad] == 0);
                let is_new = (slots != before) & (slots & slots.wrapping_sub(1) != 0);
                *confined = u8::from(is_new) * (within(0) + 2 * within(1) + 3 * within(2));
            }
            let mut locks = [0u32; 9];
            for (chunk, bytes) in confined.as_chunks::<8>().0.iter().enumerate() {
                let mut word = u64::from_le_bytes(*bytes);
                while word != 0 {
                    let byte = word.trailing_zeros() as usize / 8;
                    let index = 8 * chunk + byte;
                    locks[index / 9] |= 1 << (usize::from(bytes[byte] - 1) * 9 + index % 9);
                    word &= !(0xff << (8 * byte));
                }
            }
            for (unit, locks) in (bases..).zip(locks) {
                for (triad, digit) in set_bits(locks).map(|lock| (lock / 9, lock % 9)) {
                    let crossing = homes(cell_at(unit, triads[triad]))[crossings / 9].0;
                    let name = if bases == BOXES { (Technique::Pointing, 26) } else { (Technique::Claiming, 28) };
                    let reason = || Reason::Locked { digit, unit, crossing };
                    self.offer([digit_in(unit, digit)], [digit_in(crossing, digit)], name, reason);
                }
            }
        }
    }

    fn hidden_pairs(&mut self, links: BitSet<6>) {
        for unit in self.units_with_blanks(5) {
            self.for_each_twin(links, std::array::from_fn(|digit| digit_in(unit, digit)), |patterns, pair, slots| {
                let cells = two(slots).map(|slot| cell_at(unit, 1 << slot).index());
                let reason = || Reason::HiddenSubset { unit, digits: 1 << pair[0] | 1 << pair[1] };
                patterns.offer(pair.map(|digit| digit_in(unit, digit)), cells, (Technique::HiddenPair, 34), reason);
            });
        }
    }

    fn naked_pairs(&mut self, links: BitSet<6>) {
        for unit in self.units_with_blanks(4) {
            let cells = crate::grid::UNITS[unit].map(usize::from);
            self.for_each_twin(links, cells, |patterns, pair, digits| {
                let (bases, covers) = (pair.map(|slot| cells[slot]), two(digits).map(|digit| digit_in(unit, digit)));
                patterns.offer(bases, covers, (Technique::NakedPair, 30), || Reason::NakedSubset { unit, digits });
            });
        }
    }

    fn x_wings(&mut self, links: BitSet<6>) {
        for (bases, covers) in [(COLUMNS, ROWS), (ROWS, COLUMNS)] {
            let mut wings = Vec::new();
            for digit in 0..9 {
                let lines = std::array::from_fn(|line| digit_in(bases + line, digit));
                self.for_each_twin(links, lines, |_, [earlier, later], slots| {
                    wings.push((later, earlier, digit, slots))
                });
            }
            wings.sort_unstable();
            for (later, earlier, digit, slots) in wings {
                let (lines, crossings) = ([earlier, later].map(|line| bases + line), two(slots).map(|i| covers + i));
                let set = |[one, other]: [usize; 2]| 1 << one | 1 << other;
                let reason = || Reason::Fish { digit, lines: set(lines), crossings: set(crossings) };
                let [lines, crossings] = [lines, crossings].map(|units| units.map(|unit| digit_in(unit, digit)));
                self.offer(lines, crossings, (Technique::XWing, 32), reason);
            }
        }
    }

    fn units_with_blanks(&self, at_least: u8) -> impl Iterator<Item = usize> + use<W> {
        let missing = self.network.missing;
        let units = [BOXES, COLUMNS, ROWS].into_iter().flat_map(|first| first..first + 9);
        units.filter(move |&unit| size(missing[unit]) >= at_least)
    }

    /// Visits each pair of the `constraints` that have the same two slots, by the later and then by the earlier.
    #[inline(always)]
    fn for_each_twin(
        &mut self,
        links: BitSet<6>,
        constraints: [usize; 9],
        mut visit: impl FnMut(&mut Self, [usize; 2], Slots),
    ) {
        let linked = (0..9).fold(0u16, |linked, i| linked | u16::from(links.contains(constraints[i])) << i);
        for later in set_bits(linked & linked.wrapping_sub(1)) {
            let slots = self.marks.slots[constraints[later]];
            for earlier in set_bits(linked & ((1 << later) - 1)) {
                if self.marks.slots[constraints[earlier]] == slots {
                    visit(self, [earlier, later], slots);
                }
            }
        }
    }

    fn offer<const N: usize>(
        &mut self,
        bases: [usize; N],
        covers: [usize; N],
        (technique, tenths): (Technique, u8),
        reason: impl FnOnce() -> Reason,
    ) {
        let (network, live) = (self.network, self.marks.live);
        let members = |of: [usize; N]| of.iter().fold(BitSet::EMPTY, |all, &one| all | network.members[one]);
        let (base, cover) = (members(bases), members(covers));
        let finding = || Finding {
            technique,
            rating: Rating(tenths),
            cells: (base & live).iter().fold(0, |cells, member| cells | only(network.candidates[member].cell)),
            reason: reason(),
            effect: Effect::Remove(network.removals((cover - base) & live)),
        };
        self.to.offer(cover - base, || Grounds { members: base - cover, complexity: 0, identity: 0 }, finding);
    }
}
