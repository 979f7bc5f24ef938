//! Whether a puzzle needs a clue, where that can be told without a search.
//!
//! These are shortcuts only: they say what a search would, so changing them changes no output.

use super::{
    Pair,
    place::{BOX, COLUMN, Place, ROW},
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
    /// The lines in which each digit is a clue.
    lines_with: Each<[u16; 2]>,
    /// The blanks of each line.
    blanks: [Each<u16>; 2],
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
            lines_with: [[0; _]; _],
            blanks: [[0; _]; _],
        }
    }

    pub fn reset(&mut self, pair: &Pair) {
        let all = self.puzzle.shape().all_digits();
        (self.puzzle, self.given, self.lines_with, self.blanks) =
            (pair.puzzle, [[all; _]; _], [[all; _]; _], [[0; _]; _]);
        for ((&place, &digit), &clue) in self.places.iter().zip(pair.solution.digits()).zip(pair.puzzle.digits()) {
            self.digits[place.index()] = digit - 1;
            let homes = &mut self.homes[self.digit(place)];
            (0..3).for_each(|kind| homes[kind][place.unit(kind)] = place.cell);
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
        (0..3).for_each(|kind| self.given[kind][place.unit(kind)] ^= 1 << digit);
        for (line, crossing) in [(ROW, COLUMN), (COLUMN, ROW)] {
            self.lines_with[digit][line] ^= 1 << place.unit(line);
            self.blanks[line][place.unit(line)] ^= 1 << place.unit(crossing);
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
        if rivals == 0 || self.is_hidden_single(place) {
            return Some(true);
        }
        let can_swap = set_bits(rivals).any(|rival| self.can_swap_digits(place, rival))
            || self.can_swap_lines(place, rivals, ROW, COLUMN)
            || self.can_swap_lines(place, rivals, COLUMN, ROW);
        can_swap.then_some(false)
    }

    #[inline(always)]
    fn is_hidden_single(&self, place: Place) -> bool {
        let (digit, lines_with) = (self.digit(place), self.lines_with[self.digit(place)]);
        let is_single_in = |line: usize, crossing: usize| {
            let clues_nearby = set_bits(place.near[line] & lines_with[line]).map(|near| self.home(digit, line, near));
            let closed = clues_nearby.fold(lines_with[crossing], |closed, clue| closed | clue.near[crossing]);
            self.blanks[line][place.unit(line)] & !closed == 1 << place.unit(crossing)
        };
        let open_in_box = |row: usize| self.blanks[ROW][row] & place.near[COLUMN] & !lines_with[COLUMN];
        let other_rows = place.near[ROW] & !lines_with[ROW] & !(1 << place.unit(ROW));
        open_in_box(place.unit(ROW)) == 1 << place.unit(COLUMN) && set_bits(other_rows).all(|row| open_in_box(row) == 0)
            || is_single_in(ROW, COLUMN)
            || is_single_in(COLUMN, ROW)
    }

    /// Whether `rival` can take the cell, and the two digits trade places in every unit that this upsets, without
    /// touching a clue. That makes a second solution.
    #[inline(always)]
    fn can_swap_digits(&self, place: Place, rival: usize) -> bool {
        let digit = self.digit(place);
        let with_clues = self.lines_with[digit][ROW] | self.lines_with[rival][ROW];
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
