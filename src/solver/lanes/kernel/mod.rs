//! The vector code: one round of inference on every lane at once, with no branch that depends on a puzzle.
//!
//! ```text
//!   boards, one for each lane                cells, one vector for each
//!   lane 0:  r1c1 r1c2 ... r9c9    load      r1c1:  lane 0, lane 1, ...
//!   lane 1:  r1c1 r1c2 ... r9c9   ------>    r1c2:  lane 0, lane 1, ...     sweep, judge, pick
//!   ...                           <------    ...
//!                                  store
//! ```
//!
//! Every lane gets the same sweeps whatever its neighbours hold, so a search never depends on its batch.

mod judge;
mod pick;
mod sweep;
mod transpose;
mod vector;

use fearless_simd::{Level, dispatch, prelude::*};

use super::board::{Board, PADDED_CELLS};
use sweep::{EXHAUSTIVE, SINGLES, TRIPLES, Triads};
use vector::{Slot, Vector};

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 32;

/// A set of lanes, a bit for each.
pub(super) type LaneSet = u32;

/// The last sweep of a round may change this many boxes, and a guess is still a better bet than another round.
const NEARLY_SETTLED: u16 = 2;

/// How much a round infers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Inference {
    /// Whatever is fastest.
    Tuned,
    /// Every rule, so that a settled board does not depend on the order in which they were applied.
    Exhaustive,
}

/// What a round found. The sets also cover idle lanes, where they mean nothing.
pub(super) struct Verdicts {
    pub solved: LaneSet,
    pub dead: LaneSet,
    /// Lanes in which the last sweep changed nothing.
    pub settled: LaneSet,
    /// Lanes in which it changed little or nothing.
    pub nearly_settled: LaneSet,
}

/// The kernel's working memory. Nothing in it outlives a round.
pub(super) struct Kernel {
    level: Level,
    cells: [Slot; PADDED_CELLS],
    triads: Triads,
    pick: pick::Scratch,
}

impl Kernel {
    pub fn new(level: Level) -> Box<Kernel> {
        Box::new(Kernel { level, cells: [Slot::ZERO; PADDED_CELLS], triads: Triads::ZERO, pick: pick::Scratch::ZERO })
    }

    pub fn lane_count(&self) -> usize {
        fn of<S: Simd>(_: S) -> usize {
            Vector::<S>::LEN
        }
        dispatch!(self.level, simd => of(simd))
    }

    /// Narrows `boards[tops[lane]]` for every lane.
    pub fn propagate(&mut self, inference: Inference, boards: &mut [Board], tops: &[usize; MAX_LANES]) -> Verdicts {
        dispatch!(self.level, simd => transpose::load(simd, boards, tops, &mut self.cells));
        let verdicts = match inference {
            Inference::Tuned => dispatch!(self.level, simd => self.infer_tuned(simd)),
            Inference::Exhaustive => dispatch!(self.level, simd => self.infer_exhaustively(simd)),
        };
        dispatch!(self.level, simd => transpose::store(simd, &self.cells, boards, tops));
        verdicts
    }

    /// The best cell to guess in, for every lane that the last round left open.
    pub fn pick(&mut self) -> [u16; MAX_LANES] {
        dispatch!(self.level, simd => pick::promising_cell(simd, &self.cells, &mut self.pick)).0
    }

    /// The first cell with the fewest candidates, for every lane that the last round left open.
    pub fn pick_plainly(&self) -> [u16; MAX_LANES] {
        dispatch!(self.level, simd => pick::first_with_fewest(simd, &self.cells)).0
    }

    /// Triples cost a third of a sweep, and once a round finds nearly all that they can.
    #[inline(always)]
    fn infer_tuned<S: Simd>(&mut self, simd: S) -> Verdicts {
        self.triads.rebuild(simd, &mut self.cells);
        self.triads.sweep::<S, SINGLES>(simd, &mut self.cells);
        self.triads.sweep::<S, TRIPLES>(simd, &mut self.cells);
        let changed_boxes = self.triads.sweep::<S, SINGLES>(simd, &mut self.cells);
        judge::verdicts(simd, &self.cells, &self.triads, changed_boxes)
    }

    #[inline(always)]
    fn infer_exhaustively<S: Simd>(&mut self, simd: S) -> Verdicts {
        self.triads.rebuild(simd, &mut self.cells);
        self.triads.sweep::<S, SINGLES>(simd, &mut self.cells);
        self.triads.sweep::<S, TRIPLES>(simd, &mut self.cells);
        self.triads.sweep::<S, SINGLES>(simd, &mut self.cells);
        let changed_boxes = self.triads.sweep::<S, EXHAUSTIVE>(simd, &mut self.cells);
        judge::verdicts(simd, &self.cells, &self.triads, changed_boxes)
    }
}
