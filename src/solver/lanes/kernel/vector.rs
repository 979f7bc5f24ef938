//! Vectors of digit sets, and the bit tricks on them.

use fearless_simd::prelude::*;

use super::MAX_LANES;

/// A 16-bit value, usually a set of digits, for each lane.
pub(super) type Vector<S> = <S as Simd>::u16s;

/// The cells of a box, by row and then by column.
pub(super) type Square<S> = [[Vector<S>; 3]; 3];

/// Memory for a vector of any width.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Slot(pub [u16; MAX_LANES]);

impl Slot {
    pub const ZERO: Slot = Slot([0; MAX_LANES]);

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::<S>::from_slice(simd, &self.0[..Vector::<S>::LEN])
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, vector: Vector<S>) {
        vector.store_slice(&mut self.0[..Vector::<S>::LEN]);
    }
}

/// `[f(0), f(1), f(2)]`. The closure of `array::from_fn` is not reliably inlined into vector code.
macro_rules! three {
    ($i:ident => $value:expr) => {
        [three!($i = 0, $value), three!($i = 1, $value), three!($i = 2, $value)]
    };
    ($i:ident = $index:literal, $value:expr) => {{
        let $i: usize = $index;
        $value
    }};
}
pub(super) use three;

/// The cell at row `r` and column `c` of a box.
#[inline(always)]
pub(super) const fn cell_index(square: usize, r: usize, c: usize) -> usize {
    square / 3 * 27 + square % 3 * 3 + r * 9 + c
}

#[inline(always)]
pub(super) fn read_square<S: Simd>(simd: S, cells: &[Slot], square: usize) -> Square<S> {
    three!(r => three!(c => cells[cell_index(square, r, c)].get(simd)))
}

#[inline(always)]
pub(super) fn write_square<S: Simd>(cells: &mut [Slot], square: usize, values: &Square<S>) {
    three!(r => three!(c => cells[cell_index(square, r, c)].set::<S>(values[r][c])));
}

#[inline(always)]
pub(super) fn union<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    a | b | c
}

#[inline(always)]
pub(super) fn sum<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    a + b + c
}

#[inline(always)]
pub(super) fn transposed<S: Simd>(square: &Square<S>) -> Square<S> {
    three!(c => three!(r => square[r][c]))
}

/// All ones where `a` equals `b`, else 0.
#[inline(always)]
pub(super) fn where_equal<S: Simd>(a: Vector<S>, b: impl SimdInto<Vector<S>, S>) -> Vector<S> {
    a.simd_eq(b).to_vector().bitcast()
}

/// `x` if it has one bit set, else 0. `x ^ (x - 1)` covers the lowest bit and all below it, so it exceeds `x - 1`
/// only when there is no higher bit.
#[inline(always)]
pub(super) fn if_single<S: Simd>(x: Vector<S>) -> Vector<S> {
    (x ^ (x - 1)).saturating_sub(x - 1)
}

/// All ones where `x` has at most `N` bits set, else 0.
#[inline(always)]
pub(super) fn where_at_most<S: Simd, const N: u16>(mut x: Vector<S>) -> Vector<S> {
    if counts_bits_natively(x.token()) {
        return x.count_ones().simd_le(N).to_vector().bitcast();
    }
    for _ in 0..N {
        x &= x - 1;
    }
    where_equal::<S>(x, 0)
}

/// Only AVX-512, the one set with 32 lanes, counts the bits of a lane in one instruction.
#[inline(always)]
fn counts_bits_natively<S: Simd>(_: S) -> bool {
    Vector::<S>::LEN == 32
}
