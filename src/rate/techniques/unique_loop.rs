//! Unique rectangles and loops. Take blanks of which each unit holds two or none. If they held just two digits, the
//! two could be swapped, so in a puzzle with one solution some "guard" among them takes an "extra" candidate.

use super::escapes;
use crate::{
    grid::{ALL_DIGITS, Cell, set_bits},
    rate::{
        Rating, Technique,
        board::{Board, Changes},
        finding::{Effect, Escape, Finding, Reason, Removals, Sequel},
        sets::{Cells, Digits, UNIT_CELLS, Units, cells_at, common_peers, common_units},
        sets::{each_cell, only, size, subsets, units_of},
    },
};

pub(in crate::rate) fn find(board: &Board, _: Changes) -> Option<Finding> {
    let mut loops = Loops { board, pair: 0, usable: 0, best: None };
    let mut earlier_starts = 0;
    for start in each_cell(board.cells_with::<2>()) {
        earlier_starts |= only(start);
        loops.pair = board.options(start);
        loops.usable = set_bits(loops.pair).fold(!earlier_starts, |usable, digit| usable & board.places[digit]);
        loops.extend(Loop::default(), start, 0);
    }
    loops.best.map(|(_, finding)| finding)
}

/// The plainest case alone: a rectangle with one guard. Wherever there is one, [`find`] prefers it.
pub(in crate::rate) fn plain_rectangle(board: &Board, changes: Changes) -> Option<Finding> {
    let has_one_guard = |found: &Finding| (found.cells & !board.cells_with::<2>()).count_ones() == 1;
    find(board, changes).filter(|found| found.cells.count_ones() == 4 && has_one_guard(found))
}

/// A loop, or the start of one. Its cells are of two colours, one for each digit of the pair.
#[derive(Clone, Copy, Default)]
struct Loop {
    cells: Cells,
    /// The units that hold a cell of each colour.
    coloured: [Units; 2],
    guards: Cells,
    guard_count: u8,
    extras: Digits,
}

struct Loops<'a> {
    board: &'a Board,
    pair: Digits,
    usable: Cells,
    /// The easiest so far, with its traditional type number, which settles ties.
    best: Option<(u8, Finding)>,
}

impl Loops<'_> {
    fn extend(&mut self, mut found: Loop, cell: Cell, colour: usize) {
        found.cells |= only(cell);
        found.coloured[colour] |= units_of(cell);
        let extras = self.board.options(cell) & !self.pair;
        if extras != 0 {
            found.guards |= only(cell);
            found.guard_count += 1;
            found.extras |= extras;
            if found.guard_count > 2 && size(found.extras) > 1 {
                return;
            }
        }
        let Some(half_filled) = set_bits(found.coloured[0] ^ found.coloured[1]).next() else {
            return self.examine(&found);
        };
        let colour = usize::from(found.coloured[0] & 1 << half_filled != 0);
        for next in each_cell(self.usable & UNIT_CELLS[half_filled] & !found.cells) {
            if units_of(next) & found.coloured[colour] == 0 {
                self.extend(found, next, colour);
            }
        }
    }

    fn examine(&mut self, found: &Loop) {
        let (board, pair, &Loop { guards, extras, .. }) = (self.board, self.pair, found);
        if found.guard_count == 1 {
            return self.offer(found, 1, 0, Sequel::Immediate, Removals::of(board, pair, guards).effect());
        }
        if size(extras) == 1 {
            self.offer(found, 2, 0, Sequel::Immediate, Removals::of(board, extras, common_peers(guards)).effect());
        }
        if found.guard_count != 2 {
            return;
        }
        if size(extras) > 1 {
            let half_the_blanks = |unit: usize| size(board.missing[unit]) / 2;
            if let Some((count, sequel, effect)) = escapes::naked_subset(board, guards, extras, half_the_blanks) {
                self.offer(found, 3, count - 1, sequel, Some(effect));
            }
            self.offer_hidden_subsets(found);
        }
        if let Some((unit, digit)) = escapes::conjugate(board, guards, pair) {
            let effect = Removals::of(board, pair & !(1 << digit), guards).effect();
            self.offer(found, 4, 0, Sequel::Conjugate { unit, digit }, effect);
        }
    }

    /// Only one of the two guards is free for digits that are not extras, so for those the two count as one place.
    fn offer_hidden_subsets(&mut self, found: &Loop) {
        let board = self.board;
        for unit in set_bits(common_units(found.guards)) {
            for more in subsets(board.missing[unit] & !self.pair & !found.extras) {
                let digits = self.pair | more;
                let slots = set_bits(digits).fold(0, |slots, digit| slots | board.slots[unit][digit]);
                if size(slots) == size(digits) + 1 && 2 * size(digits) < size(board.missing[unit]) {
                    let helpers = cells_at(unit, slots) & !found.guards;
                    let effect = Removals::of(board, ALL_DIGITS & !digits, helpers).effect();
                    self.offer(found, 3, size(more), Sequel::HiddenSubset { unit, helpers, digits }, effect);
                }
            }
        }
    }

    fn offer(&mut self, found: &Loop, kind: u8, surcharge: u8, sequel: Sequel, effect: Option<Effect>) {
        let Some(effect) = effect else { return };
        let (technique, tenths) = match found.cells.count_ones() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let rating = Rating(tenths + surcharge);
        if self.best.as_ref().is_none_or(|(best_kind, best)| (rating, kind) < (best.rating, *best_kind)) {
            let escape = Escape { guards: found.guards, extras: found.extras, sequel };
            let (cells, reason) = (found.cells | escape.helpers(), Reason::UniqueLoop { pair: self.pair, escape });
            self.best = Some((kind, Finding { technique, rating, cells, reason, effect }));
        }
    }
}
