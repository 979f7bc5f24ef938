//! Vectors of digit sets, and the bit tricks on them.

use fearless_simd::{prelude::*, u8x16, u16x8};

/// A 16-bit value, usually a set of digits, for each lane. It is made of 128-bit *blocks* of eight lanes.
pub(super) trait Vector: SimdInt<<Self as Vector>::Simd, Element = u16> {
    type Simd: Simd;

    /// Joins the blocks `block(first)`, `block(first + 8)` and so on.
    fn gather(simd: Self::Simd, first: usize, block: impl Fn(usize) -> u16x8<Self::Simd> + Copy) -> Self;

    /// Within each block, interleaves runs of `RUN` values from the low halves of the two, and from the high halves.
    fn zip_runs<const RUN: usize>(self, other: Self) -> (Self, Self);

    /// Within each block, takes each byte from the given place.
    fn shuffle(self, bytes: u8x16<Self::Simd>) -> Self;

    /// Replaces each byte, which must be below 16, with that entry of the table.
    fn look_up(self, table: [u8; 16]) -> Self;

    /// Gives each lane of a folded board the value of the band so many further on, wrapping round.
    #[inline(always)]
    fn of_later_band(self, bands_on: usize) -> Self {
        let bytes = match bands_on {
            0 => return self,
            1 => [2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15],
            _ => [4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15],
        };
        self.shuffle(u8x16::from_slice(self.token(), &bytes))
    }
}

/// The compiler aligns a function's stack frame only if a vector is sure to live there. Otherwise half the registers
/// that it spills straddle two cache lines.
#[inline(always)]
pub(super) fn align_spills<V: Vector>(simd: V::Simd) {
    std::hint::black_box(V::splat(simd, 0));
}

#[inline(always)]
fn ones_where<V: Vector>(simd: V::Simd, mask: V::Mask) -> V {
    mask.select(V::splat(simd, u16::MAX), V::splat(simd, 0))
}

/// All ones where `a` equals `b`, else 0.
#[inline(always)]
pub(super) fn where_equal<V: Vector>(a: V, b: impl SimdInto<V, V::Simd>) -> V {
    ones_where(a.token(), a.simd_eq(b))
}

/// `x` if it has one bit set, else 0. `x ^ (x - 1)` covers the lowest bit and all below it, so it exceeds `x - 1`
/// only when there is no higher bit.
#[inline(always)]
pub(super) fn if_single<V: Vector>(x: V) -> V {
    (x ^ (x - 1)).saturating_sub(x - 1)
}

/// All ones where `x` has at most `most` bits set, else 0.
#[inline(always)]
pub(super) fn where_at_most<V: Vector>(most: u16, mut x: V) -> V {
    // AVX-512, the one set with 32 lanes, counts the bits of a lane in one instruction.
    if V::LEN == 32 {
        return ones_where(x.token(), x.count_ones().simd_le(most));
    }
    for _ in 0..most {
        x &= x - 1;
    }
    where_equal(x, 0)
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
pub(super) use vectorized;

/// Turns one row of eight values for each lane into eight vectors.
#[inline(always)]
pub(super) fn transpose_tiles<V: Vector>(simd: V::Simd, row: impl Fn(usize) -> u16x8<V::Simd> + Copy) -> [V; 8] {
    macro_rules! gather_rows {
        ($($first:literal),*) => { [$(V::gather(simd, $first, row)),*] };
    }
    transpose_blocks(gather_rows!(0, 1, 2, 3, 4, 5, 6, 7))
}

/// Transposes each column of blocks as an 8x8 tile.
#[inline(always)]
pub(super) fn transpose_blocks<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let [a, b, c, d] = [a.zip_runs::<1>(b), c.zip_runs::<1>(d), e.zip_runs::<1>(f), g.zip_runs::<1>(h)];
    let [a, b, c, d] = [a.0.zip_runs::<2>(b.0), a.1.zip_runs::<2>(b.1), c.0.zip_runs::<2>(d.0), c.1.zip_runs::<2>(d.1)];
    let [a, b, c, d] = [a.0.zip_runs::<4>(c.0), a.1.zip_runs::<4>(c.1), b.0.zip_runs::<4>(d.0), b.1.zip_runs::<4>(d.1)];
    [a.0, a.1, b.0, b.1, c.0, c.1, d.0, d.1]
}
