//! The rearrangements that turn a puzzle into an equivalent one.

mod canon;
mod colours;
mod invariant;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128};

pub(crate) use self::{
    canon::canonical,
    invariant::{puzzle_invariant, solution_invariant},
};
use crate::{
    grid::{AnyGrid, Grid, Shape},
    random::{Purpose, Random},
};

/// A renaming of the digits, with an order of the bands, stacks, rows and columns, and perhaps a transposition.
///
/// It keeps the number of solutions, and maps a puzzle's solution to the solution of the mapped puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Every public constructor gives 9x9.
    shape: Shape,
    /// Transposing comes first. It takes square boxes.
    is_transposed: bool,
    /// The row that each row takes its digits from, and likewise for the columns.
    rows: Table,
    columns: Table,
    /// The new name of each digit. A blank stays a blank.
    names: [u8; 17],
}

impl Symmetry {
    /// Number `index` in the endless random sequence of symmetries that `seed` gives, the same in every release.
    pub fn random(seed: u64, index: u64) -> Symmetry {
        Symmetry::random_of(Shape::CLASSIC, seed, index)
    }

    pub(crate) fn random_of(shape: Shape, seed: u64, index: u64) -> Symmetry {
        Symmetry::draw(shape, &mut Random::new(Purpose::Symmetry, seed, index))
    }

    /// The symmetry that makes copy number `copy` of a puzzle in [`augment`](crate::disguise::augment) and in an export,
    /// the same in every release. Copy 0 is the puzzle itself.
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
        Symmetry::for_copy_of(seed, Shape::CLASSIC, &puzzle.0, copy)
    }

    /// [`Symmetry::for_copy`] at any shape.
    #[inline]
    pub(crate) fn for_copy_of(seed: u64, shape: Shape, cells: &[u8], copy: u64) -> Symmetry {
        if copy == 0 {
            return Symmetry { shape, is_transposed: false, rows: in_order(), columns: in_order(), names: in_order() };
        }
        let Ok(digits) = <&[u8; 81]>::try_from(cells) else {
            return Symmetry::random_of(shape, xxh3_64_with_seed(cells, seed), copy);
        };
        let mut key = [0; 97];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&copy.to_le_bytes());
        key[16..].copy_from_slice(digits);
        // At 9x9 one hash has bits enough for every choice, and costs less than starting a random stream.
        let hash = xxh3_128(&key);
        let (mut for_cells, mut for_digits) = (Fraction(hash as u64), Fraction((hash >> 64) as u64));
        let (rows, columns) = (for_cells.line_order(), for_cells.line_order());
        let mut names = in_order();
        for last in (2..10).rev() {
            names.swap(last, 1 + for_digits.below(last));
        }
        Symmetry { shape, is_transposed: for_cells.below(2) == 1, rows, columns, names }
    }

    #[inline]
    pub(crate) fn draw(shape: Shape, random: &mut Random) -> Symmetry {
        let rows = draw_line_order(shape.box_columns(), shape.box_rows(), random);
        let columns = draw_line_order(shape.box_rows(), shape.box_columns(), random);
        let (is_transposed, mut names) = (shape == shape.transposed() && random.below(2) == 1, in_order());
        random.shuffle(&mut names[1..=shape.side()]);
        Symmetry { shape, is_transposed, rows, columns, names }
    }

    /// The rearranged grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        Grid(self.rearrange(&grid.0, &self.names))
    }

    /// [`Symmetry::apply`] at any shape.
    #[inline]
    pub(crate) fn apply_to(&self, cells: &[u8], image: &mut [u8]) {
        if let Ok(digits) = cells.try_into() {
            return image.copy_from_slice(&self.rearrange(digits, &self.names));
        }
        for (row, digits) in image.chunks_exact_mut(self.shape.side()).enumerate() {
            for (column, digit) in digits.iter_mut().enumerate() {
                *digit = self.names[usize::from(cells[self.source_at(row, column)])];
            }
        }
    }

    /// The same for the candidates of a 9x9 grid.
    pub(crate) fn apply_to_candidates(&self, sets: &[u16]) -> [u16; 81] {
        let rename = |set: u16| crate::grid::set_bits(set).map(|bit| 1 << (self.names[bit + 1] - 1)).sum();
        std::array::from_fn(|cell| rename(sets[self.source_of(cell)]))
    }

    /// The cell whose digit goes to `cell`.
    #[inline]
    pub(crate) fn source_of(&self, cell: usize) -> usize {
        self.source_at(cell / self.shape.side(), cell % self.shape.side())
    }

    #[inline]
    fn source_at(&self, row: usize, column: usize) -> usize {
        let (row, column, side) = (usize::from(self.rows[row]), usize::from(self.columns[column]), self.shape.side());
        if self.is_transposed { side * column + row } else { side * row + column }
    }

    /// A row takes two vector lookups: one orders its columns, and one renames its digits. A vector is longer than a
    /// row, and what it writes past the end is covered by the next.
    fn rearrange(&self, digits: &[u8; 81], names: &[u8; 17]) -> [u8; 81] {
        let (mut cells, mut image) = ([0; 96], [0; 96]);
        if self.is_transposed {
            for (row, digits) in digits.chunks_exact(9).enumerate() {
                for (column, &digit) in digits.iter().enumerate() {
                    cells[9 * column + row] = digit;
                }
            }
        } else {
            cells[..81].copy_from_slice(digits);
        }
        dispatch!(Level::new(), simd => {
            let (columns, names) = (u8x16::load_array(simd, self.columns), u8x16::from_slice(simd, &names[..16]));
            for row in 0..9 {
                let digits = u8x16::from_slice(simd, &cells[9 * usize::from(self.rows[row])..][..16]);
                names.swizzle_dyn(digits.swizzle_dyn(columns)).store_slice(&mut image[9 * row..][..16]);
            }
        });
        *image.first_chunk().expect("the image is padded")
    }
}

impl AnyGrid {
    /// This grid under the symmetry that makes copy number `copy` of `puzzle`, as [`Symmetry::for_copy`] does at 9x9.
    ///
    /// # Panics
    /// If the two differ in shape.
    #[must_use]
    pub fn for_copy(&self, seed: u64, puzzle: &AnyGrid, copy: u64) -> AnyGrid {
        assert_eq!(self.shape(), puzzle.shape(), "a symmetry has one shape");
        let mut image = *self;
        Symmetry::for_copy_of(seed, puzzle.shape(), puzzle.digits(), copy).apply_to(self.digits(), image.digits_mut());
        image
    }
}

/// A number for each line, padded to the size of a vector.
type Table = [u8; 16];

#[inline]
fn in_order<const N: usize>() -> [u8; N] {
    std::array::from_fn(|index| index as u8)
}

const ORDERS_OF_THREE: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// An order of the rows that keeps each band together, or likewise of the columns.
#[inline]
fn draw_line_order(bands: usize, height: usize, random: &mut Random) -> Table {
    let (mut order, mut lines): (Table, Table) = (in_order(), in_order());
    random.shuffle(&mut order[..bands]);
    for (lines, band) in lines.chunks_exact_mut(height).zip(&order[..bands]) {
        for (line, source) in lines.iter_mut().zip(band * height as u8..) {
            *line = source;
        }
        random.shuffle(lines);
    }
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
        let mut lines = in_order();
        for (three, group) in lines.chunks_exact_mut(3).zip(ORDERS_OF_THREE[self.below(6)]) {
            three.copy_from_slice(&ORDERS_OF_THREE[self.below(6)].map(|line| 3 * group + line));
        }
        lines
    }
}
