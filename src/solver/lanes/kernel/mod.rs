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
//! Every lane gets the same sweeps whatever its neighbours hold, so a search never depends on its batch.

mod judge;
mod pick;
mod sweep;
mod transpose;
mod vector;
mod widths;

use fearless_simd::{Level, dispatch, prelude::*, u16x8, u16x16, u16x32};

use super::board::{Board, PADDED_CELLS};
use pick::Picker;
use sweep::{CAPACITY, FIRST, HIDDEN_TRIPLES, NAKED_TRIPLES, SINGLES, Triads};
use vector::Vector;

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 32;

/// A set of lanes, a bit for each.
pub(super) type LaneSet = u32;

type Cells<V> = [V; PADDED_CELLS];

/// The last sweep of a round may bring news from this many boxes, and a guess is still a better bet than another round.
const NEARLY_SETTLED: u16 = 2;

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
pub(super) struct Seating {
    /// An index into the boards for each lane. Idle lanes name a board that may be overwritten.
    pub positions: [usize; MAX_LANES],
    /// The lanes in use, which come first.
    pub len: usize,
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

/// The vector code for one instruction set. It keeps nothing from one call to the next.
pub(super) trait Kernel: Send + Sync {
    fn lane_count(&self) -> usize;

    /// Narrows each lane's board.
    fn propagate(&mut self, inference: Inference, boards: &mut [Board], seating: &Seating) -> Verdicts;

    /// The cell to guess in, for each lane. No board may be solved or dead.
    fn pick(&mut self, inference: Inference, boards: &[Board], seating: &Seating) -> [u16; MAX_LANES];
}

/// The kernel that has as many lanes as the instruction set.
pub(super) fn native(level: Level) -> Box<dyn Kernel> {
    fn of<S: Simd>(simd: S) -> Box<dyn Kernel> {
        // Constant conditions, so that only one width is compiled for each instruction set.
        if const { S::u16s::LEN == 32 } {
            Workspace::<u16x32<S>>::boxed(simd)
        } else if const { S::u16s::LEN == 16 } {
            Workspace::<u16x16<S>>::boxed(simd)
        } else {
            Workspace::<u16x8<S>>::boxed(simd)
        }
    }
    dispatch!(level, simd => of(simd))
}

/// A kernel of 32 lanes on any CPU, for want of AVX-512.
#[cfg(test)]
pub(super) fn widest() -> Box<dyn Kernel> {
    #[cfg(target_arch = "x86_64")]
    let simd = Level::baseline().as_sse2().expect("x86-64 has SSE2");
    #[cfg(target_arch = "aarch64")]
    let simd = Level::baseline().as_neon().expect("AArch64 has NEON");
    Workspace::<u16x32<_>>::boxed(simd)
}

struct Workspace<V: Vector> {
    simd: V::Simd,
    cells: Cells<V>,
    triads: Triads<V>,
    picker: Picker<V>,
}

/// Runs vector code in a function of its own that may use the instruction set.
macro_rules! vectorized {
    ($simd:expr, $code:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $code,
        )
    };
}

impl<V: Vector> Workspace<V> {
    fn boxed(simd: V::Simd) -> Box<dyn Kernel> {
        let zero = V::splat(simd, 0);
        Box::new(Workspace { simd, cells: [zero; PADDED_CELLS], triads: Triads::new(zero), picker: Picker::new(zero) })
    }

    fn load(&mut self, boards: &[Board], seating: &Seating) {
        vectorized!(self.simd, transpose::load(self.simd, boards, seating, &mut self.cells));
    }
}

impl<V: Vector> Kernel for Workspace<V> {
    fn lane_count(&self) -> usize {
        V::LEN
    }

    fn propagate(&mut self, inference: Inference, boards: &mut [Board], seating: &Seating) -> Verdicts {
        const EVERY_RULE: sweep::Rules = NAKED_TRIPLES | HIDDEN_TRIPLES | CAPACITY;
        self.load(boards, seating);
        let Workspace { simd, ref mut cells, ref mut triads, .. } = *self;
        let verdicts = vectorized!(simd, {
            triads.rebuild(cells);
            // Each kind of triple costs a third of a sweep, and once a round finds nearly all that it can.
            triads.sweep::<{ FIRST | NAKED_TRIPLES }>(simd, cells);
            triads.sweep::<HIDDEN_TRIPLES>(simd, cells);
            let mut with_news = triads.sweep::<SINGLES>(simd, cells);
            if inference == Inference::Exhaustive {
                with_news = triads.sweep::<EVERY_RULE>(simd, cells);
            }
            judge::verdicts(simd, cells, triads, with_news)
        });
        vectorized!(simd, transpose::store(simd, cells, boards, seating));
        verdicts
    }

    fn pick(&mut self, inference: Inference, boards: &[Board], seating: &Seating) -> [u16; MAX_LANES] {
        self.load(boards, seating);
        let picked = match inference {
            Inference::Tuned => vectorized!(self.simd, self.picker.most_promising(self.simd, &self.cells)),
            Inference::Exhaustive => vectorized!(self.simd, pick::first_with_fewest(self.simd, &self.cells)),
        };
        let mut cells = [0; MAX_LANES];
        cells[..V::LEN].copy_from_slice(picked.as_slice());
        cells
    }
}
