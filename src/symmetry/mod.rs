//! The rearrangements that turn a puzzle into an equivalent one.

mod canon;

use std::array;

use crate::{
    Grid,
    random::{Purpose, Random},
};

/// A renaming of the digits, with an order of the bands, stacks, rows and columns, and perhaps a transposition.
///
/// It keeps the number of solutions, and maps a puzzle's solution to the solution of the mapped puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// The cell that each cell takes its digit from.
    source: [u8; 81],
    /// The new name of each digit. A blank stays a blank.
    names: [u8; 10],
}

impl Symmetry {
    /// Number `index` in the endless random sequence of symmetries that `seed` gives, the same in every release.
    pub fn random(seed: u64, index: u64) -> Symmetry {
        Symmetry::draw(&mut Random::new(Purpose::Symmetry, seed, index))
    }

    pub(crate) fn draw(random: &mut Random) -> Symmetry {
        let (rows, columns) = (draw_line_order(random), draw_line_order(random));
        let (row_step, column_step) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
        let mut source = [0; 81];
        for (cells, row) in source.chunks_exact_mut(9).zip(rows) {
            cells.copy_from_slice(&columns.map(|column| row * row_step + column * column_step));
        }
        let mut names = array::from_fn(|digit| digit as u8);
        random.shuffle(&mut names[1..]);
        Symmetry { source, names }
    }

    /// The rearranged grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        Grid(self.source.map(|cell| self.names[usize::from(grid.0[usize::from(cell)])]))
    }
}

/// An order of the nine rows, or columns, that keeps each three together.
fn draw_line_order(random: &mut Random) -> [u8; 9] {
    let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut groups);
    groups.iter_mut().for_each(|lines| random.shuffle(lines));
    array::from_fn(|line| groups[line / 3][line % 3])
}
