//! Colour refinement: telling lines and digits apart by what they hold, in a way that no disguise changes.
//!
//! A colour is a hash. Whatever has no order, such as the clues of a row, is combined by addition.

use crate::grid::Shape;

/// The colours of the rows, and of the columns.
pub(super) type LineColours = [[u64; Shape::MAX_SIDE]; 2];

/// A hash of one number, such that sums of hashes seldom agree.
#[inline]
pub(super) fn mix(value: u64) -> u64 {
    // The fractions of the square roots of 2 and 3.
    let product = u128::from(value ^ 0x6a09_e667_f3bc_c908) * 0xbb67_ae85_84ca_a73b;
    product as u64 ^ (product >> 64) as u64
}

/// The cells of a grid that hold a digit.
pub(super) struct Clues {
    shape: Shape,
    /// The row, the column and the digit, all from 0.
    clues: [[u8; 3]; Shape::MAX_CELLS],
    len: usize,
}

impl Clues {
    pub fn of(shape: Shape, cells: &[u8]) -> Clues {
        let (mut clues, mut len) = ([[0; 3]; _], 0);
        for (digits, row) in cells.chunks_exact(shape.side()).zip(0..) {
            for (&digit, column) in digits.iter().zip(0..) {
                // The next cell overwrites a blank, which spares a branch that cannot be predicted.
                clues[len] = [row, column, digit.wrapping_sub(1)];
                len += usize::from(digit != 0);
            }
        }
        Clues { shape, clues, len }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Colours {
    pub lines: LineColours,
    pub digits: [u64; Shape::MAX_SIDE],
}

impl Colours {
    /// Each line and digit takes on the colours of its clues, and each line that of its band. Rows and columns are
    /// treated alike, so that transposing only swaps them.
    pub fn refined(&self, clues: &Clues) -> Colours {
        let (shape, mut next) = (clues.shape, *self);
        for (lines, width) in next.lines.iter_mut().zip([shape.box_rows(), shape.box_columns()]) {
            for band in lines[..shape.side()].chunks_exact_mut(width) {
                let of_band = band.iter().fold(0_u64, |sum, &line| sum.wrapping_add(mix(line)));
                for line in band {
                    *line = mix(line.wrapping_add(of_band));
                }
            }
        }
        let [rows, columns] = next.lines;
        for clue in &clues.clues[..clues.len] {
            let [row, column, digit] = clue.map(|index| usize::from(index & 15));
            let colour = mix(rows[row].wrapping_add(columns[column]).wrapping_add(self.digits[digit]));
            next.lines[0][row] = next.lines[0][row].wrapping_add(colour);
            next.lines[1][column] = next.lines[1][column].wrapping_add(colour);
            next.digits[digit] = next.digits[digit].wrapping_add(colour);
        }
        next.digits = next.digits.map(mix);
        next
    }
}
