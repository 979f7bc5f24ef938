//! Whether a puzzle needs a clue, where that can be told without a search.
//!
//! These are shortcuts only: they say what a search would, so changing them changes no output.

use super::{
    Pair,
    place::{BOX, COLUMN, MOST_CHUTES, Place, ROW},
};
use crate::{AnyGrid, Shape, grid::set_bits};

/// Something for each row, column, box or digit. Digits count from 0 here.
type Each<T> = [T; Shape::MAX_SIDE];

/// A puzzle that is losing clues, indexed for quick questions. Arrays of two go by rows and then by columns, and
/// arrays of three by boxes too.
pub(super) struct Clues<'a> {
    pub puzzle: AnyGrid,
    places: &'a [Place],
    /// The solution's digit in each cell.
    digits: [u8; Shape::MAX_CELLS],
    /// The cell of each digit in each unit of the solution.
    homes: Each<[Each<u8>; 3]>,
    /// The digits that are clues in each unit.
    given: [Each<u16>; 3],
    /// The blanks of each unit, a bit for each position in it.
    blanks: [Each<u16>; 3],
    shadows: Each<Shadow>,
}

/// Where a digit's clues keep it from. No two of them share a unit, so each can be toggled by itself.
#[derive(Clone, Copy, Default)]
struct Shadow {
    /// The lines in which it is a clue.
    lines: [u16; 2],
    /// For each band, the columns of the boxes in which it is a clue; and likewise for each stack.
    along_lines: [[u16; MOST_CHUTES]; 2],
    /// For each band, the positions of a box that lie in the rows in which it is a clue; and likewise for each stack.
    in_boxes: [[u16; MOST_CHUTES]; 2],
}

impl<'a> Clues<'a> {
    pub fn new(shape: Shape, places: &'a [Place]) -> Clues<'a> {
        let (puzzle, homes) = (AnyGrid::empty(shape), Default::default());
        Clues {
            puzzle,
            places,
            digits: [0; _],
            homes,
            given: [[0; _]; _],
            shadows: Default::default(),
            blanks: [[0; _]; _],
        }
    }

    pub fn reset(&mut self, pair: &Pair) {
        let all = self.puzzle.shape().all_digits();
        self.puzzle = pair.puzzle;
        self.given = [[all; _]; _];
        self.blanks = [[0; _]; _];
        self.shadows = [Shadow { lines: [all; _], along_lines: [[all; _]; _], in_boxes: [[all; _]; _] }; _];
        for ((&place, &digit), &clue) in self.places.iter().zip(pair.solution.digits()).zip(pair.puzzle.digits()) {
            self.digits[place.index()] = digit - 1;
            let homes = &mut self.homes[self.digit(place)];
            for kind in [ROW, COLUMN, BOX] {
                homes[kind][place.unit(kind)] = place.cell;
            }
            if clue == 0 {
                self.toggle(place);
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, place: Place) {
        self.puzzle.digits_mut()[place.index()] = 0;
        self.toggle(place);
    }

    #[inline]
    pub fn restore(&mut self, place: Place) {
        self.puzzle.digits_mut()[place.index()] = self.digits[place.index()] + 1;
        self.toggle(place);
    }

    #[inline(always)]
    fn toggle(&mut self, place: Place) {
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

    /// The digit that a cell has in the solution, from 0.
    #[inline(always)]
    pub fn digit(&self, place: Place) -> usize {
        usize::from(self.digits[place.index()]) % Shape::MAX_SIDE
    }

    #[inline(always)]
    fn home(&self, digit: usize, kind: usize, unit: usize) -> Place {
        self.places[usize::from(self.homes[digit % Shape::MAX_SIDE][kind][unit % Shape::MAX_SIDE])]
    }

    /// Whether a blank has the same digit in every solution, if that is plain to see.
    #[inline]
    pub fn is_forced(&self, place: Place) -> Option<bool> {
        let seen = (0..3).fold(1 << self.digit(place), |seen, kind| seen | self.given[kind][place.unit(kind)]);
        let rivals = self.puzzle.shape().all_digits() ^ seen;
        // One branch that is hard to predict costs less than two.
        if (rivals == 0) | self.is_hidden_single(place) {
            return Some(true);
        }
        let can_swap = set_bits(rivals).any(|rival| self.can_swap_digits(place, rival))
            || self.can_swap_lines(place, rivals, ROW, COLUMN)
            || self.can_swap_lines(place, rivals, COLUMN, ROW);
        can_swap.then_some(false)
    }

    #[inline(always)]
    fn is_hidden_single(&self, place: Place) -> bool {
        let Shadow { lines, along_lines, in_boxes } = &self.shadows[self.digit(place)];
        let (band, stack) = (place.chute(ROW), place.chute(COLUMN));
        let is_alone = |kind: usize, closed: u16| self.blanks[kind][place.unit(kind)] & !closed == place.position[kind];
        is_alone(ROW, lines[COLUMN] | along_lines[ROW][band])
            | is_alone(COLUMN, lines[ROW] | along_lines[COLUMN][stack])
            | is_alone(BOX, in_boxes[ROW][band] | in_boxes[COLUMN][stack])
    }

    /// Whether `rival` can take the cell, and the two digits trade places in every unit that this upsets, without
    /// touching a clue. That makes a second solution.
    #[inline(always)]
    fn can_swap_digits(&self, place: Place, rival: usize) -> bool {
        let digit = self.digit(place);
        let with_clues = self.shadows[digit].lines[ROW] | self.shadows[rival].lines[ROW];
        let (mut upset, mut swapped) = (1u16 << place.unit(ROW), 0);
        while let Some(row) = set_bits(upset & !swapped).next() {
            let vacated = self.home(digit, ROW, row);
            swapped |= 1 << row;
            upset |= 1 << self.home(rival, COLUMN, vacated.unit(COLUMN)).unit(ROW);
            upset |= 1 << self.home(rival, BOX, vacated.unit(BOX)).unit(ROW);
            if upset & with_clues != 0 {
                return false;
            }
        }
        true
    }

    /// Whether the cell's line can trade some digits with another of its band or stack, without touching a clue.
    #[inline(always)]
    fn can_swap_lines(&self, place: Place, rivals: u16, kind: usize, crossing: usize) -> bool {
        let (line, side) = (place.unit(kind), self.puzzle.shape().side());
        let (across, along) = if kind == ROW { (side, 1) } else { (1, side) };
        set_bits(place.near[kind] ^ 1 << line).any(|other| {
            let incoming_at = |position: usize| usize::from(self.digits[other * across + position * along]);
            let (both_blank, mut position) = (self.blanks[kind][line] & self.blanks[kind][other], place.unit(crossing));
            if rivals >> incoming_at(position) & 1 == 0 {
                return false;
            }
            while both_blank >> position & 1 == 1 {
                if incoming_at(position) == self.digit(place) {
                    return true;
                }
                position = self.home(incoming_at(position), kind, line).unit(crossing);
            }
            false
        })
    }
}
