//! The kernel for every shape but 9x9. Sixteen candidates still fit in a lane.
//!
//! Its loops take their bounds from a [`Shape`].

mod codec;
mod judge;
mod pick;
mod sweep;
mod transpose;

use fearless_simd::{Level, dispatch, prelude::*, u16x8, u16x16, u16x32};

use super::{
    Board, Codec, Inference, Kernel, MAX_LANES, Seating, Verdicts,
    vector::{Vector, align_spills, vectorized},
};
use crate::grid::Shape;
use sweep::Segments;

type Cells<V> = [V; Shape::MAX_CELLS];

/// The sweeps of a round.
const SWEEPS: usize = 3;

/// The kernel that has as many lanes as the instruction set, on boards of `N` values.
pub(in crate::solver::lanes) fn native<const N: usize>(level: Level, shape: Shape) -> Box<dyn Kernel<N>> {
    fn of<S: Simd, const N: usize>(simd: S, shape: Shape) -> Box<dyn Kernel<N>> {
        // Constant conditions, so that only one width is compiled for each instruction set.
        if const { S::u16s::LEN == 32 } {
            Workspace::<u16x32<S>>::boxed(simd, shape)
        } else if const { S::u16s::LEN == 16 } {
            Workspace::<u16x16<S>>::boxed(simd, shape)
        } else {
            Workspace::<u16x8<S>>::boxed(simd, shape)
        }
    }
    dispatch!(level, simd => of(simd, shape))
}

struct Workspace<V: Vector> {
    simd: V::Simd,
    shape: Shape,
    cells: Cells<V>,
    segments: Segments<V>,
}

/// Runs vector code in which `shape` is a constant if it is that of 4x4, 6x6 or 16x16. The loops then unroll, which
/// makes them three times as fast. Doing so for every shape would take too long to compile.
macro_rules! specialized {
    ($simd:expr, $shape:ident, $code:expr) => {
        specialized!($simd, $shape, $code, (2, 2), (2, 3), (4, 4))
    };
    ($simd:expr, $shape:ident, $code:expr, $(($rows:literal, $columns:literal)),*) => {
        match ($shape.box_rows(), $shape.box_columns()) {
            $(($rows, $columns) => vectorized!($simd, {
                let $shape = const { Shape::new($rows, $columns).unwrap() };
                $code
            }),)*
            _ => vectorized!($simd, $code),
        }
    };
}

impl<V: Vector> Workspace<V> {
    fn boxed<const N: usize>(simd: V::Simd, shape: Shape) -> Box<dyn Kernel<N>> {
        assert!(shape.cells().next_multiple_of(MAX_LANES) <= N, "a board holds whole vectors");
        let zero = V::splat(simd, 0);
        Box::new(Workspace { simd, shape, cells: [zero; _], segments: Segments::new(zero) })
    }

    fn round(&mut self) -> Verdicts {
        let Workspace { simd, shape, ref mut cells, ref mut segments } = *self;
        specialized!(simd, shape, {
            align_spills::<V>(simd);
            segments.rebuild(simd, shape, cells);
            let mut with_news = V::splat(simd, 0);
            for _ in 0..SWEEPS {
                with_news = segments.sweep(simd, shape, cells);
            }
            judge::verdicts(simd, shape, cells, with_news)
        })
    }

    fn picks(&self, inference: Inference) -> V {
        let Workspace { simd, shape, ref cells, .. } = *self;
        match inference {
            Inference::Tuned => specialized!(simd, shape, pick::most_promising(simd, shape, cells)),
            Inference::Exhaustive => vectorized!(simd, pick::first_with_fewest(simd, &cells[..shape.cells()])),
        }
    }
}

impl<V: Vector> Codec for Workspace<V> {
    fn decode(&self, digits: &[u8], board: &mut [u16]) {
        let (simd, all) = (self.simd, self.shape.all_digits());
        vectorized!(simd, codec::decode(simd, all, digits, board));
    }

    fn encode(&self, board: &[u16], digits: &mut [u8]) {
        let simd = self.simd;
        vectorized!(simd, codec::encode(simd, board, digits));
    }
}

impl<V: Vector, const N: usize> Kernel<N> for Workspace<V> {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn lane_count(&self) -> usize {
        V::LEN
    }

    fn scale(&self) -> u32 {
        self.shape.cells().div_ceil(32) as u32
    }

    fn propagate(&mut self, _: Inference, boards: &mut [Board<N>], seating: &Seating) -> Verdicts {
        transpose::load(self.simd, self.shape, boards, seating, &mut self.cells);
        let verdicts = self.round();
        transpose::store(self.simd, self.shape, &self.cells, boards, seating);
        verdicts
    }

    fn pick(&mut self, inference: Inference, boards: &[Board<N>], seating: &Seating) -> [u16; MAX_LANES] {
        transpose::load(self.simd, self.shape, boards, seating, &mut self.cells);
        let mut cells = [0; MAX_LANES];
        cells[..V::LEN].copy_from_slice(self.picks(inference).as_slice());
        cells
    }
}
