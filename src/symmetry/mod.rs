//! The rearrangements that turn a puzzle into an equivalent one.

mod canon;

use std::array;

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use xxhash_rust::xxh3::xxh3_128;

use crate::{
    Grid,
    random::{Purpose, Random},
};

/// A renaming of the digits, with an order of the bands, stacks, rows and columns, and perhaps a transposition.
///
/// It keeps the number of solutions, and maps a puzzle's solution to the solution of the mapped puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Transposing comes first.
    is_transposed: bool,
    /// The row that each row takes its digits from, and likewise for the columns.
    rows: Table,
    columns: Table,
    /// The new name of each digit. A blank stays a blank.
    names: Table,
}

impl Symmetry {
    /// Number `index` in the endless random sequence of symmetries that `seed` gives, the same in every release.
    pub fn random(seed: u64, index: u64) -> Symmetry {
        Symmetry::draw(&mut Random::new(Purpose::Symmetry, seed, index))
    }

    /// The symmetry that makes copy number `copy` of a puzzle in [`Run::augment`](crate::Run::augment) and
    /// [`Run::export`](crate::Run::export), the same in every release. Copy 0 is the puzzle itself.
    ///
    /// ```
    /// use sudolane::{Grid, Symmetry};
    ///
    /// let puzzle: Grid = "2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..".parse()?;
    /// let solution = *sudolane::solve(&puzzle).solution().unwrap();
    /// let symmetry = Symmetry::for_copy(7, &puzzle, 1);
    /// assert!(symmetry.apply(&solution).solves(&symmetry.apply(&puzzle)));
    /// # Ok::<(), sudolane::ParseError>(())
    /// ```
    pub fn for_copy(seed: u64, puzzle: &Grid, copy: u64) -> Symmetry {
        if copy == 0 {
            return Symmetry { is_transposed: false, rows: IN_ORDER, columns: IN_ORDER, names: IN_ORDER };
        }
        let mut key = [0; 97];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&copy.to_le_bytes());
        key[16..].copy_from_slice(&puzzle.0);
        // One hash has bits enough for every choice, and costs less than starting a random stream.
        let hash = xxh3_128(&key);
        let (mut for_cells, mut for_digits) = (Fraction(hash as u64), Fraction((hash >> 64) as u64));
        let (rows, columns) = (for_cells.line_order(), for_cells.line_order());
        let mut names = IN_ORDER;
        for last in (2..10).rev() {
            names.swap(last, 1 + for_digits.below(last));
        }
        Symmetry { is_transposed: for_cells.below(2) == 1, rows, columns, names }
    }

    pub(crate) fn draw(random: &mut Random) -> Symmetry {
        let (rows, columns) = (draw_line_order(random), draw_line_order(random));
        let (is_transposed, mut names) = (random.below(2) == 1, IN_ORDER);
        random.shuffle(&mut names[1..10]);
        Symmetry { is_transposed, rows, columns, names }
    }

    /// The rearranged grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        Grid(self.rearrange(grid, self.names))
    }

    /// The rearranged grid as text.
    pub(crate) fn spell(&self, grid: &Grid, blank: u8) -> [u8; 81] {
        let mut marks = self.names.map(|name| b'0' + name);
        marks[0] = blank;
        self.rearrange(grid, marks)
    }

    /// Moves a value for each cell to where [`Symmetry::apply`] moves that cell's digit.
    pub(crate) fn carry<T: Copy>(&self, values: &[T; 81]) -> [T; 81] {
        array::from_fn(|cell| {
            let (row, column) = (usize::from(self.rows[cell / 9]), usize::from(self.columns[cell % 9]));
            values[if self.is_transposed { 9 * column + row } else { 9 * row + column }]
        })
    }

    /// A row takes two vector lookups: one orders its columns, and one renames its digits. A vector is longer than a
    /// row, and what it writes past the end is covered by the next.
    fn rearrange(&self, grid: &Grid, names: Table) -> [u8; 81] {
        let (mut cells, mut image) = ([0; 96], [0; 96]);
        if self.is_transposed {
            for (row, digits) in grid.0.chunks_exact(9).enumerate() {
                digits.iter().enumerate().for_each(|(column, &digit)| cells[9 * column + row] = digit);
            }
        } else {
            cells[..81].copy_from_slice(&grid.0);
        }
        dispatch!(Level::new(), simd => {
            let (columns, names) = (u8x16::load_array(simd, self.columns), u8x16::load_array(simd, names));
            for row in 0..9 {
                let digits = u8x16::from_slice(simd, &cells[9 * usize::from(self.rows[row])..][..16]);
                names.swizzle_dyn(digits.swizzle_dyn(columns)).store_slice(&mut image[9 * row..][..16]);
            }
        });
        *image.first_chunk().expect("the image is padded")
    }
}

/// Nine or ten small numbers, padded to the size of a vector.
type Table = [u8; 16];

const IN_ORDER: Table = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0];

const ORDERS_OF_THREE: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// An order of the nine rows, or columns, that keeps each three together.
fn draw_line_order(random: &mut Random) -> Table {
    let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut groups);
    groups.iter_mut().for_each(|lines| random.shuffle(lines));
    let mut lines = IN_ORDER;
    lines[..9].copy_from_slice(groups.as_flattened());
    lines
}

/// A random number from 0 to 1, in 64 bits. Each choice is its next digit, in whatever base that choice needs.
struct Fraction(u64);

impl Fraction {
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }

    #[inline]
    fn line_order(&mut self) -> Table {
        let mut lines = IN_ORDER;
        for (three, group) in lines.chunks_exact_mut(3).zip(ORDERS_OF_THREE[self.below(6)]) {
            three.copy_from_slice(&ORDERS_OF_THREE[self.below(6)].map(|line| 3 * group + line));
        }
        lines
    }
}
