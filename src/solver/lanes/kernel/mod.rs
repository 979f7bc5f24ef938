//! The vector code: a round of inference, or a choice of cell, on every lane at once, with no branch that depends
//! on a puzzle.
//!
//! ```text
//!   boards, one for each lane                cells, one vector for each
//!   lane 0:  r1c1 r1c2 ... r9c9    load      r1c1:  lane 0, lane 1, ...
//!   lane 1:  r1c1 r1c2 ... r9c9   ------>    r1c2:  lane 0, lane 1, ...     sweep and judge, or pick
//!   ...                           <------    ...
//!                                  store
//! ```
//!
//! Every board gets the same sweeps whatever its neighbours hold, so a search never depends on its batch.

pub(super) mod classic;
pub(super) mod shaped;
mod vector;
mod widths;

use super::board::Board;
use crate::grid::Shape;

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 32;

/// A set of lanes, a bit for each.
pub(super) type LaneSet = u32;

/// How much a round infers, and how a cell is picked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Inference {
    /// Whatever is fastest.
    Tuned,
    /// Every rule, so that a settled board does not depend on the order in which they were applied; and the first
    /// cell with the fewest candidates.
    Exhaustive,
}

/// Which board is in which lane.
#[derive(Default)]
pub(super) struct Seating {
    /// An index into the boards for each lane. Idle lanes name a board that may be overwritten.
    pub positions: [u16; MAX_LANES],
    /// The lanes in use, which come first.
    pub len: usize,
}

impl Seating {
    #[inline]
    pub fn in_use(&self) -> LaneSet {
        LaneSet::MAX >> (MAX_LANES - self.len)
    }
}

/// What a round found. The sets also cover idle lanes, where they mean nothing.
pub(super) struct Verdicts {
    pub solved: LaneSet,
    pub dead: LaneSet,
    /// Lanes in which the last sweep found nothing new.
    pub settled: LaneSet,
    /// Lanes in which it found little or nothing.
    pub nearly_settled: LaneSet,
}

/// Between a grid's digits and a board's sets of digits.
pub(super) trait Codec {
    /// Sets a board to the candidates of a puzzle.
    fn decode(&self, digits: &[u8], board: &mut [u16]);

    /// Writes a solved board as a grid.
    fn encode(&self, board: &[u16], digits: &mut [u8]);
}

/// The vector code for one shape and instruction set, on boards of `N` values. It keeps nothing between calls.
pub(super) trait Kernel<const N: usize>: Codec + Send {
    fn shape(&self) -> Shape;

    fn lane_count(&self) -> usize;

    /// How many times as many guesses as at 9x9 a search may make before it starts to learn, and between restarts.
    fn scale(&self) -> u32 {
        1
    }

    /// Narrows each lane's board.
    fn propagate(&mut self, inference: Inference, boards: &mut [Board<N>], seating: &Seating) -> Verdicts;

    /// Gives each lane's 9x9 puzzle part of the inference of a first round. Returns the lanes that this solves, whose
    /// solutions it writes.
    fn skim(&mut self, _puzzles: &[&[u8; 81]; MAX_LANES], _solutions: &mut [[u8; 81]; MAX_LANES]) -> LaneSet {
        0
    }

    /// The cell to guess in, for each lane. No board may be solved or dead.
    fn pick(&mut self, inference: Inference, boards: &[Board<N>], seating: &Seating) -> [u16; MAX_LANES];

    /// Guesses in the lanes that offer a better guess than a cell, and returns them. The guess goes `step` positions
    /// after the lane's board, which becomes its alternative.
    fn split(&mut self, _boards: &mut [Board<N>], _seating: &Seating, _step: usize) -> LaneSet {
        0
    }
}
