//! The commonest small way to turn a full grid into another: two digits trade places in a few rows.
//!
//! A trade in one row upsets a column and a box, and so two more rows. Either link is a permutation of the rows, which
//! is one vector, so following them takes no branch.

use std::hint::select_unpredictable;

use fearless_simd::{prelude::*, u8x16};

use super::Each;
use crate::generate::place::{BOX, COLUMN, Place, ROW};

/// Longer chains of rows are seldom free of clues, and are not followed to their end.
const STEPS: usize = 4;

/// A full grid, by digit.
#[derive(Default)]
pub(super) struct Swaps(Each<Homes>);

/// Where one digit lies. The arrays go by columns and then by boxes.
#[derive(Default)]
struct Homes {
    unit_in_row: [Each<u8>; 2],
    row_in_unit: [Each<u8>; 2],
}

impl Swaps {
    #[inline(always)]
    pub fn set(&mut self, place: &Place, digit: usize) {
        for (i, kind) in [(0, COLUMN), (1, BOX)] {
            self.0[digit].unit_in_row[i][place.unit(ROW)] = place.unit(kind) as u8;
            self.0[digit].row_in_unit[i][place.unit(kind)] = place.unit(ROW) as u8;
        }
    }

    /// Some rows, with this one among them, in which two digits can trade places. Bits beyond the side mean nothing.
    #[inline(always)]
    pub fn rows<S: Simd>(&self, simd: S, digit: usize, other: usize, row: usize) -> u16 {
        let (own, others) = (&self.0[digit], &self.0[other]);
        let by_column = compose(simd, &own.unit_in_row[0], &others.row_in_unit[0]);
        let by_box = compose(simd, &own.unit_in_row[1], &others.row_in_unit[1]);

        // It is 0 in the rows that have been reached.
        let mut gaps = u8x16::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]) ^ row as u8;
        let mut before = gaps;
        for _ in 0..STEPS {
            before = gaps;
            gaps = gaps.min(gaps.swizzle_dyn(by_column));
            gaps = gaps.min(gaps.swizzle_dyn(by_box));
        }
        let (reached, before) = (gaps.simd_eq(0).to_bitmask() as u16, before.simd_eq(0).to_bitmask() as u16);
        // They can always trade in every row.
        select_unpredictable(reached == before, reached, u16::MAX)
    }
}

#[inline(always)]
fn compose<S: Simd>(simd: S, first: &Each<u8>, then: &Each<u8>) -> u8x16<S> {
    u8x16::from_slice(simd, then).swizzle_dyn(u8x16::from_slice(simd, first))
}
