//! The kernel for 9x9 grids. A board gets the same sweeps whether it is folded (see [`site`]) or not.

mod codec;
mod configurations;
mod judge;
mod pick;
mod site;
mod skim;
mod square;
mod sweep;
mod transpose;

use std::cell::Cell;

use fearless_simd::{Level, dispatch, prelude::*, u16x8, u16x16, u16x32};

use super::{
    Codec, Inference, Kernel, LaneSet, MAX_LANES, Seating, Verdicts,
    vector::{self, Vector, align_spills, vectorized},
};
use crate::grid::{Shape, set_bits};
use configurations::{BoxView, BoxViews, Split};
use pick::Picker;
use site::{Site, TriadTable};
use square::three;
use sweep::{EVERY_RULE, FIRST, HIDDEN_TRIPLES, NAKED_SINGLES_ONLY, NEWS, PLAIN, rebuild, sweep};

/// The 81 cells, padded to whole vectors of any width.
pub(in crate::solver::lanes) const PADDED_CELLS: usize = 96;

pub(in crate::solver::lanes) type Board = crate::solver::lanes::board::Board<PADDED_CELLS>;

/// The lanes that a folded board takes: one for each band, and one to spare, so that none straddles two blocks.
const FOLD: usize = 4;

type Cells<V> = [V; PADDED_CELLS];

/// The last sweep of a round may bring news from this many boxes, and a guess is still a better bet than another round.
const NEARLY_SETTLED: u16 = 2;

/// The kernel that has as many lanes as the instruction set.
pub(in crate::solver::lanes) fn native(level: Level) -> Box<dyn Kernel<PADDED_CELLS>> {
    fn of<S: Simd>(simd: S) -> Box<dyn Kernel<PADDED_CELLS>> {
        // Constant conditions, so that only one width is compiled for each instruction set.
        if const { S::u16s::LEN == 32 } {
            Workspace::<u16x32<S>>::boxed(simd, narrower(simd.level()))
        } else if const { S::u16s::LEN == 16 } {
            Workspace::<u16x16<S>>::boxed(simd, None)
        } else {
            Workspace::<u16x8<S>>::boxed(simd, None)
        }
    }
    dispatch!(level, simd => of(simd))
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn narrower(level: Level) -> Option<Box<dyn Kernel<PADDED_CELLS>>> {
    Some(Workspace::<u16x16<_>>::boxed(level.as_avx2()?, None))
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn narrower(_: Level) -> Option<Box<dyn Kernel<PADDED_CELLS>>> {
    None
}

/// A kernel of 32 lanes on any CPU, for want of AVX-512.
#[cfg(test)]
pub(in crate::solver::lanes) fn widest() -> Box<dyn Kernel<PADDED_CELLS>> {
    #[cfg(target_arch = "x86_64")]
    let simd = Level::baseline().as_sse2().expect("x86-64 has SSE2");
    #[cfg(target_arch = "aarch64")]
    let simd = Level::baseline().as_neon().expect("AArch64 has NEON");
    Workspace::<u16x32<_>>::boxed(simd, None)
}

struct Workspace<V: Vector> {
    simd: V::Simd,
    cells: Cells<V>,
    triads: TriadTable<V>,
    picker: Picker<V>,
    views: BoxViews<V>,
    /// A kernel of half the width, which is faster when most lanes would be idle.
    narrow: Option<Box<dyn Kernel<PADDED_CELLS>>>,
}

impl<V: Vector> Workspace<V> {
    fn boxed(simd: V::Simd, narrow: Option<Box<dyn Kernel<PADDED_CELLS>>>) -> Box<dyn Kernel<PADDED_CELLS>> {
        let zero = V::splat(simd, 0);
        Box::new(Workspace {
            simd,
            cells: [zero; PADDED_CELLS],
            triads: TriadTable::new(zero),
            picker: Picker::new(zero),
            views: [[BoxView::blank(zero); 3]; 6],
            narrow,
        })
    }

    /// The narrow kernel, if there is one and it has this many lanes.
    #[inline(always)]
    fn narrow_for(&mut self, lanes: usize) -> Option<&mut Box<dyn Kernel<PADDED_CELLS>>> {
        self.narrow.as_mut().filter(|_| lanes <= V::LEN / 2)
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

    /// Each sweep has some of the rules of its counterpart in [`infer`]. They solve 99% of the puzzles that those do.
    fn light_round(&mut self) -> LaneSet {
        let (simd, cells, triads) = (self.simd, Cell::from_mut(&mut self.cells), &self.triads);
        vectorized!(simd, {
            let sites = three!(diagonal => three!(band => Site::new(cells, triads, diagonal, band)));
            let sites = sites.as_flattened();
            align_spills::<V>(simd);
            rebuild(simd, sites);
            sweep::<V, FIRST, false>(simd, sites);
            sweep::<V, NAKED_SINGLES_ONLY, false>(simd, sites);
            let with_news = sweep::<V, PLAIN, false>(simd, sites);
            judge::verdicts(simd, sites, with_news).solved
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

/// Two arrays reach the vector code in registers. Two slices would go through memory, and stall it.
#[inline(always)]
fn cells_of<T>(values: &[T]) -> &[T; 81] {
    values.first_chunk().expect("a 9x9 grid")
}

#[inline(always)]
fn cells_of_mut<T>(values: &mut [T]) -> &mut [T; 81] {
    values.first_chunk_mut().expect("a 9x9 grid")
}

impl<V: Vector> Codec for Workspace<V> {
    fn decode(&self, digits: &[u8], board: &mut [u16]) {
        let (simd, digits, board) = (self.simd, cells_of(digits), cells_of_mut(board));
        vectorized!(simd, codec::decode(simd, digits, board));
    }

    fn encode(&self, board: &[u16], digits: &mut [u8]) {
        let (simd, board, digits) = (self.simd, cells_of(board), cells_of_mut(digits));
        vectorized!(simd, codec::encode(simd, board, digits));
    }
}

impl<V: Vector> Kernel<PADDED_CELLS> for Workspace<V> {
    fn shape(&self) -> Shape {
        Shape::CLASSIC
    }

    fn lane_count(&self) -> usize {
        V::LEN
    }

    fn propagate(&mut self, inference: Inference, boards: &mut [Board], seating: &Seating) -> Verdicts {
        let folds = seating.len * FOLD <= V::LEN && inference == Inference::Tuned;
        if let Some(narrow) = self.narrow_for(if folds { seating.len * FOLD } else { seating.len }) {
            narrow.propagate(inference, boards, seating)
        } else if folds {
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

    fn skim(&mut self, puzzles: &[&[u8; 81]; MAX_LANES], solutions: &mut [[u8; 81]; MAX_LANES]) -> LaneSet {
        let Workspace { simd, ref mut cells, .. } = *self;
        vectorized!(simd, skim::read(simd, puzzles, cells));
        let solved = self.light_round();
        let cells = &self.cells;
        vectorized!(simd, skim::write(simd, cells, solutions));
        solved & LaneSet::MAX >> (MAX_LANES - V::LEN)
    }

    fn pick(&mut self, inference: Inference, boards: &[Board], seating: &Seating) -> [u16; MAX_LANES] {
        if let Some(narrow) = self.narrow_for(seating.len) {
            return narrow.pick(inference, boards, seating);
        }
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

    fn split(&mut self, boards: &mut [Board], seating: &Seating, step: usize) -> LaneSet {
        if let Some(narrow) = self.narrow_for(seating.len) {
            return narrow.split(boards, seating, step);
        }
        self.load(boards, seating);
        let Workspace { simd, ref cells, ref mut views, .. } = *self;
        vectorized!(simd, {
            let split = Split::best(simd, cells, views);
            let lanes = split.worthwhile() as LaneSet & seating.in_use();
            for lane in set_bits(lanes) {
                let position = usize::from(seating.positions[lane]);
                let [board, .., guess] = &mut boards[position..=position + step] else { unreachable!() };
                split.apply(simd, lane, board, guess);
            }
            lanes
        })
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
