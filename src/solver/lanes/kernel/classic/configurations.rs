//! Guessing where a digit lies in a *chute*: a band or a stack.
//!
//! There it has at most six *configurations*: one triad in each box, no two in one line. If just two are left, either
//! guess strikes it from two or three triads, where a guess in a cell is felt in that cell alone at first.
//!
//! ```text
//!   a a a | . b b | . . .     The digit lies in the triads `a` or in the triads `b`. Where it has
//!   b b . | a . . | . . .     one place in a crossing line of a box, one of the two guesses takes
//!   . . . | . . . | x . x     that line from it, and so reaches into the crossing chute.
//! ```
//!
//! All nine digits are scored at once, a bit of each sum in each vector. The weights were fitted to hard puzzles under
//! random symmetries.

use fearless_simd::prelude::*;

use super::{
    Board, Cells,
    square::{Square, in_all, in_odd, in_two_of, read_square, sum, three, transposed, union, unions},
    vector::{Vector, align_spills, where_equal},
};

/// For each box in which one of the guesses takes a crossing line from the digit.
const REACH_WEIGHT: u16 = 8;
/// For each of those in which no crossing line is left to it by both guesses.
const DECISION_WEIGHT: u16 = 20;
/// If the two configurations differ in all three boxes.
const THIRD_BOX_WEIGHT: u16 = 4;
/// The score starts here, and loses 1 for each digit and triad of the chute beyond the digit's first in a box.
const BASE_SCORE: u16 = 100;
/// Up to this score a guess in a cell does better, as it does on sparse boards.
const POOR_SCORE: u16 = BASE_SCORE + 10;

/// For each configuration, the line that it takes in each box.
const LINES: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]];

/// For each chute and configuration, all ones in the cells that it rules out.
static RULED_OUT: [[Board; 6]; 6] = {
    let (mut boards, mut i) = ([[Board::EMPTY; 6]; 6], 0);
    while i < 6 * 6 * 27 {
        let (chute, configuration, line, along) = (i / 27 / 6, i / 27 % 6, i / 9 % 3, i % 9);
        let across = chute % 3 * 3 + line;
        let cell = if chute < 3 { across * 9 + along } else { along * 9 + across };
        boards[chute][configuration].0[cell] = if LINES[configuration][along / 3] == line { 0 } else { u16::MAX };
        i += 1;
    }
    boards
};

/// A digit with two configurations, for each lane.
#[derive(Clone, Copy)]
pub(super) struct Split<V> {
    /// The score, and in the low bits the chutes that come after this one, so that the first wins a tie.
    key: V,
    digit: V,
    /// A bit for each of the two configurations, from the digit's own bit up.
    configurations: V,
}

const CHUTE_BITS: u32 = 3;

/// What one box has to say of each digit. Its rows are the lines of the chute.
#[derive(Clone, Copy)]
pub(super) struct BoxView<V> {
    may: [V; 3],
    in_two_triads: V,
    in_three_triads: V,
    /// Where one of the guesses takes a crossing line from the digit.
    reaches: V,
    /// Where no crossing line is left to it by both.
    decides: V,
}

/// By chute and then by box.
pub(super) type BoxViews<V> = [[BoxView<V>; 3]; 6];

impl<V: Vector> BoxView<V> {
    pub fn blank(zero: V) -> BoxView<V> {
        BoxView { may: [zero; 3], in_two_triads: zero, in_three_triads: zero, reaches: zero, decides: zero }
    }

    #[inline(always)]
    fn of(square: &Square<V>) -> BoxView<V> {
        let (may, crossing) = (unions(square), transposed(square));
        let in_two_triads = in_two_of(may);
        let reaches = in_two_triads & union(three!(c => in_odd(crossing[c])));
        let decides = reaches & !union(three!(c => in_two_of(crossing[c])));
        BoxView { may, in_two_triads, in_three_triads: in_all(may), reaches, decides }
    }
}

impl<V: Vector> Split<V> {
    #[inline(always)]
    pub fn best(simd: V::Simd, cells: &Cells<V>, views: &mut BoxViews<V>) -> Split<V> {
        align_spills::<V>(simd);
        let zero = V::splat(simd, 0);
        let mut best = Split { key: zero, digit: zero, configurations: zero };
        #[expect(clippy::needless_range_loop, reason = "each box is filed under its band and under its stack")]
        for band in 0..3 {
            for stack in 0..3 {
                let square = read_square(cells, band, stack);
                views[band][stack] = BoxView::of(&square);
                views[3 + stack][band] = BoxView::of(&transposed(&square));
            }
        }
        for (chute, views) in views.iter().enumerate() {
            best.keep_better(Split::in_chute(simd, chute, views));
        }
        best
    }

    /// The lanes in which the split is likely to do better than a guess in a cell.
    #[inline(always)]
    pub fn worthwhile(&self) -> u64 {
        (self.key >> CHUTE_BITS).simd_gt(POOR_SCORE).to_bitmask()
    }

    /// Leaves one configuration to `board`, and the other to `guess`.
    #[inline(always)]
    pub fn apply(&self, simd: V::Simd, lane: usize, board: &mut Board, guess: &mut Board) {
        let digit = self.digit[lane];
        let configurations = self.configurations[lane] >> digit.trailing_zeros();
        let ruled_out = &RULED_OUT[5 - usize::from(self.key[lane]) % (1 << CHUTE_BITS)];
        let first = &ruled_out[configurations.trailing_zeros() as usize];
        let second = &ruled_out[configurations.ilog2() as usize];
        for run in 0..81usize.div_ceil(V::LEN) {
            let run = || run * V::LEN..(run + 1) * V::LEN;
            let cells = V::from_slice(simd, &board.0[run()]);
            (cells & !(V::from_slice(simd, &first.0[run()]) & digit)).store_slice(&mut guess.0[run()]);
            (cells & !(V::from_slice(simd, &second.0[run()]) & digit)).store_slice(&mut board.0[run()]);
        }
    }

    #[inline(always)]
    fn keep_better(&mut self, other: Split<V>) {
        let is_better = other.key.simd_gt(self.key);
        self.key = self.key.max(other.key);
        self.digit = is_better.select(other.digit, self.digit);
        self.configurations = is_better.select(other.configurations, self.configurations);
    }

    /// The key is 0 if no digit has two configurations.
    #[inline(always)]
    fn in_chute(simd: V::Simd, chute: usize, boxes: &[BoxView<V>; 3]) -> Split<V> {
        let (in_two_triads, in_three_triads) =
            (three!(b => boxes[b].in_two_triads), three!(b => boxes[b].in_three_triads));
        let fits = |lines: [usize; 3]| in_all(three!(b => boxes[b].may[lines[b]]));
        let (even, odd) = (three!(i => fits(LINES[i])), three!(i => fits(LINES[3 + i])));
        // Two triads in each box leave room for two configurations at most.
        let mut digits = (union(even) | union(odd)) & !(in_odd(even) ^ in_odd(odd)) & !union(in_three_triads);
        let none = where_equal(digits, 0);

        let (reaches, decides) = (three!(b => boxes[b].reaches), three!(b => boxes[b].decides));
        let mut score = V::splat(simd, BASE_SCORE)
            - sum(three!(b => in_two_triads[b].count_ones() + in_three_triads[b].count_ones()));
        // Each term in turn narrows the digits down to those that have it, if any has.
        for (having, weight) in [
            (in_two_of(decides), 2 * DECISION_WEIGHT),
            (in_odd(decides), DECISION_WEIGHT),
            (in_two_of(reaches), 2 * REACH_WEIGHT),
            (in_odd(reaches), REACH_WEIGHT),
            (in_all(in_two_triads), THIRD_BOX_WEIGHT),
        ] {
            let none_has = where_equal(digits & having, 0);
            digits &= having | none_has;
            score += !none_has & weight;
        }

        let digit = digits & !(digits - 1);
        let mut configurations = V::splat(simd, 0);
        for &fitting in [even, odd].as_flattened().iter().rev() {
            configurations = configurations + configurations + (fitting & digit);
        }
        Split { key: ((score << CHUTE_BITS) | (5 - chute as u16)) & !none, digit, configurations }
    }
}
