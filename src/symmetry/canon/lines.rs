//! The rows and columns of a grid, and which of them may be which row of its canonical form.

use std::array;

use crate::{
    grid::{Grid, set_bits},
    symmetry::ORDERS_OF_THREE,
};

/// The digits of a row or column, padded so that any four bits are an index.
pub(super) type Line = [u8; 16];

/// The nine rows, then the nine columns: to take the second nine as rows is to transpose. In a set of lines, bit `n`
/// stands for line `n`.
pub(super) struct Lines {
    cells: [Line; 18],
    /// The number of clues in each third of each line.
    clues: [[u8; 3]; 18],
    /// The lines that equal the line one before them in their band, and those that equal the line two before.
    twins: [u32; 2],
    /// The lines that hold a digit twice.
    repeating: u32,
}

impl Lines {
    pub(super) fn of(grid: &Grid) -> Lines {
        let mut cells = [[0; 16]; 18];
        for (row, digits) in grid.0.chunks_exact(9).enumerate() {
            cells[row][..9].copy_from_slice(digits);
            for (column, &digit) in digits.iter().enumerate() {
                cells[9 + column][row] = digit;
            }
        }
        let (mut clues, mut twins, mut repeating) = ([[0; 3]; 18], [0; 2], 0);
        for (line, digits) in cells.iter().enumerate() {
            clues[line] = array::from_fn(|third| digits[3 * third..][..3].iter().map(|&d| u8::from(d != 0)).sum());
            repeating |= u32::from(repeats_a_digit(digits)) << line;
            for gap in 1..=line % 3 {
                twins[gap - 1] |= u32::from(*digits == cells[line - gap]) << line;
            }
        }
        Lines { cells, clues, twins, repeating }
    }

    pub(super) fn cells(&self, line: usize) -> &Line {
        &self.cells[line]
    }

    /// Whether any line holds a digit twice.
    pub(super) fn repeat_a_digit(&self) -> bool {
        self.repeating != 0
    }

    /// Visits each line that may be the first row, with each order of the stacks that puts emptier ones first.
    pub(super) fn for_each_opening(&self, mut visit: impl FnMut(usize, [u8; 3])) {
        // Unless digits repeat, a first row reads 1, 2, 3 and so on, and only its blanks set it apart.
        let weights = if self.repeat_a_digit() { [0; 18] } else { self.clues.map(weight) };
        let lightest = weights.into_iter().min();
        let distinct = self.without_twins((1 << 18) - 1);
        // A line that repeats a digit has few namings, and may rule out the many of a line that does not.
        let lines = set_bits(distinct & self.repeating).chain(set_bits(distinct & !self.repeating));
        for line in lines.filter(|&line| Some(weights[line]) == lightest) {
            for stacks in ORDERS_OF_THREE {
                if stacks.map(|stack| self.clues[line][usize::from(stack)]).is_sorted() {
                    visit(line, stacks);
                }
            }
        }
    }

    /// The lines that may follow `line`, the latest of `used`: the rest of its band, or else those of other bands.
    pub(super) fn successors(&self, line: usize, used: u32) -> u32 {
        let (band, orientation) = (0b111 << (line / 3 * 3), 0x1ff << (line / 9 * 9));
        self.without_twins(if band & !used != 0 { band } else { orientation } & !used)
    }

    /// Equal lines of one band lead to the same form, so the first stands for all.
    fn without_twins(&self, lines: u32) -> u32 {
        lines & !(self.twins[0] & lines << 1) & !(self.twins[1] & lines << 2)
    }
}

/// A number that orders lines as their clue counts do once sorted: a box with one clue fewer outweighs the others.
fn weight(clues: [u8; 3]) -> u8 {
    clues.iter().fold(u8::MAX, |weight, count| weight - (64 >> (2 * count)))
}

/// The digits' bits add up to their union unless one comes twice.
fn repeats_a_digit(line: &Line) -> bool {
    const BITS: [u16; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let bits = line[..9].iter().map(|&digit| BITS[usize::from(digit & 15)]);
    let (sum, union) = bits.fold((0, 0), |(sum, union), bit| (sum + bit, union | bit));
    sum != union
}
