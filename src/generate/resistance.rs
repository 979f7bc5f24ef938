//! How well a puzzle resists probing. This is what a search for hard puzzles steers by: one that steers by a solver's
//! guesses finds that solver's blind spots instead. No disguise changes it.
//!
//! A *pass* assumes each false candidate and infers, and then removes together all that led to a contradiction. A *stage*
//! is some passes, and its score has two terms:
//!
//! - The share of its false candidates that are left, in thousandths, averaged over the start and the passes. This leads
//!   from easy puzzles to those that it cannot solve. A plain count would favour sparse puzzles, which have few
//!   neighbours, and strand the search there.
//! - If it is stuck, a little for each that is left. This leads on to puzzles that take many guesses.
//!
//! The first stage infers as the lanes do. A 9x9 puzzle that it leaves stuck goes on to a second, which also uses
//! [pairs](super::pairs).
//!
//! The resistance is the sum of the scores: 0 if inference alone solves the puzzle, about 1,500 if it is stuck after the
//! first stage, and about 3,000 if it is after both.

use super::{Pair, pairs::strike_pairs};
use crate::{
    error::Result,
    grid::{Shape, set_bits},
    workers::{Loan, Workers},
};

const FIRST_PASSES: u32 = 10;
const SECOND_PASSES: u32 = 3;
const WEIGHT_OF_SURVIVOR: u32 = 3;

/// The probes that give a first impression.
const SAMPLE: usize = 16;

/// About the score of a first stage that is stuck from the start.
pub(super) const STUCK: u32 = 1500;

/// Pairs make a probe this many times as dear.
const COST_OF_PAIRS: u64 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    First,
    Second,
}

pub(super) struct Prober<'a> {
    shape: Shape,
    lanes: Loan,
    workers: &'a Workers<'a>,
    /// The candidates of the puzzle in hand.
    sets: Vec<u16>,
    /// A board for each probe of a pass, end to end.
    boards: Vec<u16>,
    /// How many probes have been made.
    pub probes: u64,
}

impl<'a> Prober<'a> {
    pub fn new(shape: Shape, workers: &'a Workers<'a>) -> Prober<'a> {
        Prober { shape, lanes: workers.lanes(), workers, sets: Vec::new(), boards: Vec::new(), probes: 0 }
    }

    /// Whether the first stage might score `floor`, to judge by a few probes. Unlike the resistance, this depends on the
    /// disguise.
    pub fn looks_promising(&mut self, pair: &Pair, floor: u32) -> bool {
        self.take_up(pair);
        let suspects = self.suspects(pair.solution.digits());
        let stride = suspects.len().div_ceil(SAMPLE).max(1);
        let sample: Vec<_> = suspects.iter().copied().step_by(stride).collect();
        let if_all_survive = 1000 + WEIGHT_OF_SURVIVOR * suspects.len() as u32;
        self.pass(Stage::First, &sample) * if_all_survive >= floor * sample.len().max(1) as u32
    }

    fn take_up(&mut self, pair: &Pair) {
        let all = self.shape.all_digits();
        self.sets.clear();
        self.sets.extend(pair.puzzle.digits().iter().map(|&clue| if clue == 0 { all } else { 1 << (clue - 1) }));
    }

    /// It stops early, with a result that is too low, once the first stage is sure to score less than `floor`.
    pub fn resistance(&mut self, pair: &Pair, floor: u32) -> Result<u32> {
        self.workers.check()?;
        self.take_up(pair);
        let (score, is_stuck) = self.stage(Stage::First, pair.solution.digits(), floor);
        if is_stuck && self.shape == Shape::CLASSIC {
            return Ok(score + self.stage(Stage::Second, pair.solution.digits(), 0).0);
        }
        Ok(score)
    }

    /// The score, and whether a pass removed nothing.
    fn stage(&mut self, stage: Stage, solution: &[u8], floor: u32) -> (u32, bool) {
        let passes = if stage == Stage::First { FIRST_PASSES } else { SECOND_PASSES };
        let mut suspects = self.suspects(solution);
        let (at_start, mut total) = (suspects.len() as u32, suspects.len() as u32);
        let score = |total: u32, left: u32| 1000 * total / ((passes + 1) * at_start).max(1) + WEIGHT_OF_SURVIVOR * left;
        for passes_left in (1..=passes).rev() {
            let left = suspects.len() as u32;
            let if_stuck = score(total + left * passes_left, left);
            if left == 0 || if_stuck < floor {
                return (score(total, 0), false);
            }
            let survivors = self.pass(stage, &suspects);
            if survivors == left {
                return (if_stuck, true);
            }
            total += survivors;
            suspects = self.suspects(solution);
        }
        (score(total, 0), false)
    }

    /// Infers, and lists the false candidates that are left, each as its cell and its set of one digit.
    fn suspects(&mut self, solution: &[u8]) -> Vec<(usize, u16)> {
        self.lanes.settle(self.shape, [&mut self.sets[..]].into_iter());
        let mut suspects = Vec::with_capacity(256);
        for (cell, (&set, &digit)) in self.sets.iter().zip(solution).enumerate() {
            suspects.extend(set_bits(set & !(1 << (digit - 1))).map(|bit| (cell, 1 << bit)));
        }
        suspects
    }

    /// Returns the number of survivors.
    fn pass(&mut self, stage: Stage, suspects: &[(usize, u16)]) -> u32 {
        let cells = self.sets.len();
        self.boards.clear();
        for (index, &(cell, digit)) in suspects.iter().enumerate() {
            self.boards.extend_from_slice(&self.sets);
            self.boards[index * cells + cell] = digit;
        }
        let mut open: Vec<&mut [u16]> = self.boards.chunks_exact_mut(cells).collect();
        while !open.is_empty() {
            self.lanes.settle(self.shape, open.iter_mut().map(|board| &mut **board));
            open.retain(|board| stage == Stage::Second && board[0] != 0);
            open = strike_pairs(open, self.workers.instruction_set());
        }
        self.probes += suspects.len() as u64 * if stage == Stage::First { 1 } else { COST_OF_PAIRS };

        let mut survivors = 0;
        for (board, &(cell, digit)) in self.boards.chunks_exact(cells).zip(suspects) {
            if board[0] == 0 {
                self.sets[cell] &= !digit;
            } else {
                survivors += 1;
            }
        }
        survivors
    }
}
