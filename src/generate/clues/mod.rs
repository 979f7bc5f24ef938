//! Whether a puzzle needs a clue, where that can be told without a search.
//!
//! These are shortcuts only: they say what a search would, so changing them changes no output. Their answers are hard
//! to predict, so they are joined by `|` or `min`, and the CPU meets one branch instead of many.

mod swaps;

use fearless_simd::Simd;

use super::{
    Pair,
    place::{BOX, COLUMN, MOST_CHUTES, Place, ROW},
};
use crate::grid::{Shape, set_bits};
use swaps::Swaps;

/// Something for each row, column, box or digit. Digits count from 0 here.
type Each<T> = [T; Shape::MAX_SIDE];

/// A puzzle that is losing clues, indexed for quick questions. Arrays of two go by rows and then by columns, and
/// arrays of three by boxes too.
pub(super) struct Clues<'a> {
    places: &'a [Place],
    all_digits: u16,
    puzzle: [u8; Shape::MAX_CELLS],
    /// The solution's digit in each cell.
    digits: [u8; Shape::MAX_CELLS],
    /// The digits that are clues in each unit.
    given: [Each<u16>; 3],
    /// The blanks of each unit, a bit for each position in it.
    blanks: [Each<u16>; 3],
    shadows: Each<Shadow>,
    swaps: Swaps,
}

/// Where a digit's clues keep it from. No two of them share a unit, so each can be toggled by itself.
#[derive(Clone, Copy)]
struct Shadow {
    /// The lines in which it is a clue.
    lines: [u16; 2],
    /// For each band, the columns of the boxes in which it is a clue; and likewise for each stack.
    along_lines: [[u16; MOST_CHUTES]; 2],
    /// For each band, the positions of a box that lie in the rows in which it is a clue; and likewise for each stack.
    in_boxes: [[u16; MOST_CHUTES]; 2],
}

impl Shadow {
    fn of_full_grid(all: u16) -> Shadow {
        Shadow { lines: [all; _], along_lines: [[all; _]; _], in_boxes: [[all; _]; _] }
    }
}

impl<'a> Clues<'a> {
    pub fn new(shape: Shape, places: &'a [Place]) -> Clues<'a> {
        Clues {
            places,
            all_digits: shape.all_digits(),
            puzzle: [0; _],
            digits: [0; _],
            given: Default::default(),
            blanks: Default::default(),
            shadows: [Shadow::of_full_grid(0); _],
            swaps: Swaps::default(),
        }
    }

    pub fn reset(&mut self, pair: &Pair) {
        self.given = [[self.all_digits; _]; _];
        self.blanks = Default::default();
        self.shadows[..pair.puzzle.shape().side()].fill(Shadow::of_full_grid(self.all_digits));
        self.puzzle[..self.places.len()].copy_from_slice(pair.puzzle.digits());
        for (place, &digit) in self.places.iter().zip(pair.solution.digits()) {
            self.digits[place.index()] = digit - 1;
            self.swaps.set(place, self.digit(place));
            if self.puzzle[place.index()] == 0 {
                self.toggle(place);
            }
        }
    }

    #[inline]
    pub fn puzzle(&self) -> &[u8] {
        &self.puzzle[..self.places.len()]
    }

    /// The digits that a cell does not have in the solution.
    #[inline(always)]
    pub fn wrong_digits(&self, place: &Place) -> u16 {
        self.all_digits ^ 1 << self.digit(place)
    }

    #[inline(always)]
    pub fn remove(&mut self, place: &Place) {
        self.puzzle[place.index()] = 0;
        self.toggle(place);
    }

    pub fn restore(&mut self, place: &Place) {
        self.puzzle[place.index()] = self.digits[place.index()] + 1;
        self.toggle(place);
    }

    #[inline(always)]
    fn toggle(&mut self, place: &Place) {
        let digit = self.digit(place);
        for kind in [ROW, COLUMN, BOX] {
            self.given[kind][place.unit(kind)] ^= 1 << digit;
            self.blanks[kind][place.unit(kind)] ^= place.position[kind];
        }
        let shadow = &mut self.shadows[digit];
        for (line, crossing) in [(ROW, COLUMN), (COLUMN, ROW)] {
            shadow.lines[line] ^= place.position[crossing];
            shadow.along_lines[line][place.chute(line)] ^= place.near[crossing];
            shadow.in_boxes[line][place.chute(line)] ^= place.line_in_box[line];
        }
    }

    #[inline(always)]
    fn digit(&self, place: &Place) -> usize {
        usize::from(self.digits[place.index()]) % Shape::MAX_SIDE
    }

    /// Whether the puzzle would have another solution without this clue, if that is plain to see.
    #[inline(always)]
    pub fn is_needed(&self, simd: impl Simd, clue: &Place) -> Option<bool> {
        let given = |kind: usize| self.given[kind][clue.unit(kind)];
        let rivals = self.all_digits ^ (given(ROW) | given(COLUMN) | given(BOX));
        if rivals.min(self.other_places(clue)) == 0 {
            return Some(false);
        }
        self.can_swap(simd, clue, rivals).then_some(true)
    }

    /// The other places that the clue's digit would have in one of its units, or 0 if some unit has none.
    #[inline(always)]
    fn other_places(&self, clue: &Place) -> u16 {
        let shadow = &self.shadows[self.digit(clue)];
        // The clue's own part in the shadow is left out.
        let in_line = |line: usize, crossing: usize| {
            shadow.lines[crossing] | shadow.along_lines[line][clue.chute(line)] ^ clue.near[crossing]
        };
        let in_box = |line: usize| shadow.in_boxes[line][clue.chute(line)] ^ clue.line_in_box[line];
        let open = |kind: usize, closed: u16| self.blanks[kind][clue.unit(kind)] & !closed;
        let in_lines = open(ROW, in_line(ROW, COLUMN)).min(open(COLUMN, in_line(COLUMN, ROW)));
        in_lines.min(open(BOX, in_box(ROW) | in_box(COLUMN)))
    }

    /// Whether a rival can take the cell by trading places with its digit, and touch no other clue.
    #[inline(always)]
    fn can_swap(&self, simd: impl Simd, clue: &Place, rivals: u16) -> bool {
        let (digit, mut can_swap) = (self.digit(clue), false);
        let own_clues = self.shadows[digit].lines[ROW] ^ clue.position[COLUMN];
        for rival in set_bits(rivals) {
            let rows = self.swaps.rows(simd, digit, rival, clue.unit(ROW));
            can_swap |= rows & (own_clues | self.shadows[rival].lines[ROW]) == 0;
        }
        can_swap
    }
}
