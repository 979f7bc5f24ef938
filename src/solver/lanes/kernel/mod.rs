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
//! Every board gets the same sweeps whatever its neighbours hold, folded (see [`site`]) or not, so a search never
//! depends on its batch.

mod codec;
mod judge;
mod pick;
mod site;
mod sweep;
mod transpose;
mod vector;
mod widths;

use std::cell::Cell;

use fearless_simd::{Level, dispatch, prelude::*, u16x8, u16x16, u16x32};

use super::board::{Board, PADDED_CELLS};
use crate::Grid;
use pick::Picker;
use site::{Site, TriadTable};
use sweep::{EVERY_RULE, FIRST, HIDDEN_TRIPLES, NEWS, rebuild, sweep};
use vector::{Vector, align_spills, three};

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 32;

/// The lanes that a folded board takes: one for each band, and one to spare, so that none straddles two blocks.
const FOLD: usize = 4;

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
    pub positions: [u16; MAX_LANES],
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
pub(super) trait Kernel: Send {
    fn lane_count(&self) -> usize;

    /// Sets a board to the candidates of a puzzle.
    fn decode(&self, puzzle: &Grid, board: &mut Board);

    /// Writes a solved board as a grid.
    fn encode(&self, board: &Board, grid: &mut Grid);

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
    triads: TriadTable<V>,
    picker: Picker<V>,
}

/// Runs vector code in a function of its own that may use the instruction set.
macro_rules! vectorized {
    ($simd:expr, $code:expr) => {
        $simd.vectorize(
            #[inline(always)]
            move || $code,
        )
    };
}

impl<V: Vector> Workspace<V> {
    fn boxed(simd: V::Simd) -> Box<dyn Kernel> {
        let zero = V::splat(simd, 0);
        Box::new(Workspace {
            simd,
            cells: [zero; PADDED_CELLS],
            triads: TriadTable::new(zero),
            picker: Picker::new(zero),
        })
    }

    fn load(&mut self, boards: &[Board], seating: &Seating) {
        let Workspace { simd, ref mut cells, .. } = *self;
        vectorized!(simd, transpose::load(simd, boards, seating, cells));
    }

    fn store(&self, boards: &mut [Board], seating: &Seating) {
        let Workspace { simd, ref cells, .. } = *self;
        vectorized!(simd, transpose::store(simd, cells, boards, seating));
    }

    fn round(&mut self, inference: Inference) -> Verdicts {
        let (simd, cells, triads) = (self.simd, Cell::from_mut(&mut self.cells), &self.triads);
        vectorized!(simd, {
            let sites = three!(diagonal => three!(band => Site::new(cells, triads, diagonal, band)));
            let sites = sites.as_flattened();
            let mut with_news = infer::<V, false>(simd, sites);
            if inference == Inference::Exhaustive {
                with_news = sweep::<V, EVERY_RULE, false>(simd, sites);
            }
            judge::verdicts(simd, sites, with_news)
        })
    }

    fn folded_round(&mut self) -> Verdicts {
        let (simd, cells, triads) = (self.simd, Cell::from_mut(&mut self.cells), &self.triads);
        vectorized!(simd, {
            let sites = three!(diagonal => Site::new(cells, triads, diagonal, 0));
            judge::verdicts(simd, &sites, infer::<V, true>(simd, &sites))
        })
    }
}

impl<V: Vector> Kernel for Workspace<V> {
    fn lane_count(&self) -> usize {
        V::LEN
    }

    fn decode(&self, puzzle: &Grid, board: &mut Board) {
        let simd = self.simd;
        vectorized!(simd, codec::decode(simd, puzzle, board));
    }

    fn encode(&self, board: &Board, grid: &mut Grid) {
        let simd = self.simd;
        vectorized!(simd, codec::encode(simd, board, grid));
    }

    fn propagate(&mut self, inference: Inference, boards: &mut [Board], seating: &Seating) -> Verdicts {
        if seating.len * FOLD <= V::LEN && inference == Inference::Tuned {
            transpose::load_folded(boards, seating, &mut self.cells);
            let verdicts = self.folded_round();
            transpose::store_folded(&self.cells, boards, seating);
            verdicts
        } else {
            self.load(boards, seating);
            let verdicts = self.round(inference);
            self.store(boards, seating);
            verdicts
        }
    }

    fn pick(&mut self, inference: Inference, boards: &[Board], seating: &Seating) -> [u16; MAX_LANES] {
        self.load(boards, seating);
        let Workspace { simd, ref cells, ref mut picker, .. } = *self;
        let picked = match inference {
            Inference::Tuned => vectorized!(simd, picker.most_promising(simd, cells)),
            Inference::Exhaustive => vectorized!(simd, pick::first_with_fewest(simd, cells)),
        };
        let mut cells = [0; MAX_LANES];
        cells[..V::LEN].copy_from_slice(picked.as_slice());
        cells
    }
}

/// The sweeps of a round. Three finish an easy puzzle, and do most of what a guess allows.
#[inline(always)]
fn infer<V: Vector, const FOLDED: bool>(simd: V::Simd, sites: &[Site<V, FOLDED>]) -> V {
    align_spills::<V>(simd);
    rebuild(simd, sites);
    sweep::<V, FIRST, FOLDED>(simd, sites);
    sweep::<V, HIDDEN_TRIPLES, FOLDED>(simd, sites);
    sweep::<V, NEWS, FOLDED>(simd, sites)
}
