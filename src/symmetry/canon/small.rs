//! The canonical form of a grid of up to 8x8, which has few enough orders of its columns to try them all.
//!
//! Under each, rows are chosen from the top down, for as long as they are no greater than the best so far.

use crate::grid::{Shape, set_bits};

const MAX_SIDE: usize = 8;

type Line = [u8; MAX_SIDE];

pub(super) fn canonical(shape: Shape, cells: &[u8], form: &mut [u8]) {
    let side = shape.side();
    let mut search = RowChoice { shape, lines: [[0; MAX_SIDE]; MAX_SIDE], best: [[u8::MAX; MAX_SIDE]; MAX_SIDE] };
    for is_transposed in [false, true].into_iter().take(1 + usize::from(shape == shape.transposed())) {
        for (row, digits) in cells.chunks_exact(side).enumerate() {
            for (column, &digit) in digits.iter().enumerate() {
                let (line, position) = if is_transposed { (column, row) } else { (row, column) };
                search.lines[line][position] = digit;
            }
        }
        search.choose_column(&mut [0; MAX_SIDE], 0, 0);
    }
    for (row, best) in form.chunks_exact_mut(side).zip(search.best) {
        row.copy_from_slice(&best[..side]);
    }
}

struct RowChoice {
    shape: Shape,
    lines: [Line; MAX_SIDE],
    /// The smallest rows so far.
    best: [Line; MAX_SIDE],
}

/// The names that digits have been given, in order of appearance.
#[derive(Clone, Copy, Default)]
struct Naming {
    /// Four bits for each digit, with 0 for a blank and for a digit that has not appeared.
    names: u64,
    named: u8,
}

impl Naming {
    #[inline]
    fn name(&mut self, digit: u8) -> u8 {
        if digit != 0 && self.names >> (4 * digit) & 15 == 0 {
            self.named += 1;
            self.names |= u64::from(self.named) << (4 * digit);
        }
        (self.names >> (4 * digit)) as u8 & 15
    }
}

impl RowChoice {
    fn choose_column(&mut self, columns: &mut Line, position: usize, used: u32) {
        if position == self.shape.side() {
            return self.choose_row(columns, 0, 0, Naming::default());
        }
        for column in set_bits(successors(used, self.shape.box_columns(), self.shape.side())) {
            columns[position] = column as u8;
            self.choose_column(columns, position + 1, used | 1 << column);
        }
    }

    fn choose_row(&mut self, columns: &Line, position: usize, used: u32, naming: Naming) {
        for line in set_bits(successors(used, self.shape.box_rows(), self.shape.side())) {
            if let Some(naming) = self.offer(columns, position, line, naming) {
                self.choose_row(columns, position + 1, used | 1 << line, naming);
            }
        }
    }

    /// Tries `line` as the row at `position`. Unless that is greater than the best, it becomes the best.
    #[inline]
    fn offer(&mut self, columns: &Line, position: usize, line: usize, mut naming: Naming) -> Option<Naming> {
        for (place, &column) in columns[..self.shape.side()].iter().enumerate() {
            let name = naming.name(self.lines[line][usize::from(column)]);
            if name > self.best[position][place] {
                return None;
            }
            if name < self.best[position][place] {
                self.best.as_flattened_mut()[position * MAX_SIDE + place..].fill(u8::MAX);
                self.best[position][place] = name;
            }
        }
        Some(naming)
    }
}

/// The lines that may follow those in `used`: the rest of a band that has been begun, or else any.
#[inline]
fn successors(used: u32, height: usize, side: usize) -> u32 {
    let mut bands = (0..side).step_by(height).map(|first| ((1 << height) - 1) << first);
    bands.find(|band| band & used != 0 && band & !used != 0).unwrap_or((1 << side) - 1) & !used
}
