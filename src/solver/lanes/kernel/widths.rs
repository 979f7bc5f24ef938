//! Vectors of 8, 16 and 32 lanes. A wide one is described as two halves, which the compiler joins again.

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64, u16x8, u16x16, u16x32, u32x4, u64x2};

use super::vector::Vector;

impl<S: Simd> Vector for u16x8<S> {
    type Simd = S;

    #[inline(always)]
    fn gather(_: S, first: usize, block: impl Fn(usize) -> u16x8<S> + Copy) -> Self {
        block(first)
    }

    #[inline(always)]
    fn zip_runs<const RUN: usize>(self, other: Self) -> (Self, Self) {
        macro_rules! interleave_as {
            ($runs:ident) => {{
                let (low, high) = self.bitcast::<$runs<S>>().interleave(other.bitcast::<$runs<S>>());
                (low.bitcast(), high.bitcast())
            }};
        }
        match RUN {
            1 => self.interleave(other),
            2 => interleave_as!(u32x4),
            _ => interleave_as!(u64x2),
        }
    }

    #[inline(always)]
    fn shuffle(self, bytes: u8x16<S>) -> Self {
        self.swizzle_dyn_within_blocks(bytes)
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        u8x16::from_slice(self.token(), &table).swizzle_dyn_within_blocks(self.to_bytes()).bitcast()
    }
}

macro_rules! two_halves {
    ($whole:ident, $half:ident, $bytes:ident) => {
        impl<S: Simd> Vector for $whole<S> {
            type Simd = S;

            #[inline(always)]
            fn gather(simd: S, first: usize, block: impl Fn(usize) -> u16x8<S> + Copy) -> Self {
                $half::gather(simd, first, block).combine($half::gather(simd, first + Self::LEN / 2, block))
            }

            #[inline(always)]
            fn zip_runs<const RUN: usize>(self, other: Self) -> (Self, Self) {
                let (a, b) = (self.split(), other.split());
                let (front, back) = (a.0.zip_runs::<RUN>(b.0), a.1.zip_runs::<RUN>(b.1));
                (front.0.combine(back.0), front.1.combine(back.1))
            }

            #[inline(always)]
            fn shuffle(self, bytes: u8x16<S>) -> Self {
                self.swizzle_dyn_within_blocks($bytes::block_splat(bytes))
            }

            #[inline(always)]
            fn look_up(self, table: [u8; 16]) -> Self {
                let table = $bytes::block_splat(u8x16::from_slice(self.token(), &table));
                table.swizzle_dyn_within_blocks(self.to_bytes()).bitcast()
            }
        }
    };
}
two_halves!(u16x16, u16x8, u8x32);
two_halves!(u16x32, u16x16, u8x64);
