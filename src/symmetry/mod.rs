//! The rearrangements that turn a puzzle into an equivalent one.

mod canon;

use std::array;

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
            return Symmetry { source: array::from_fn(|cell| cell as u8), names: OWN_NAMES };
        }
        let mut key = [0; 97];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&copy.to_le_bytes());
        key[16..].copy_from_slice(&puzzle.0);
        // One hash has bits enough for every choice, and costs less than starting a random stream.
        let hash = xxh3_128(&key);
        let (mut for_cells, mut for_digits) = (Fraction(hash as u64), Fraction((hash >> 64) as u64));
        let (rows, columns) = (for_cells.line_order(), for_cells.line_order());
        let mut names = OWN_NAMES;
        for last in (2..10).rev() {
            names.swap(last, 1 + for_digits.below(last));
        }
        Symmetry { source: sources(rows, columns, for_cells.below(2) == 1), names }
    }

    pub(crate) fn draw(random: &mut Random) -> Symmetry {
        let (rows, columns) = (draw_line_order(random), draw_line_order(random));
        let source = sources(rows, columns, random.below(2) == 1);
        let mut names = OWN_NAMES;
        random.shuffle(&mut names[1..]);
        Symmetry { source, names }
    }

    /// The rearranged grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let (digits, names) = (padded(&grid.0), padded(&self.names));
        let mut image = Grid::EMPTY;
        for (digit, &cell) in image.0.iter_mut().zip(&self.source) {
            *digit = names[usize::from(digits[usize::from(cell)])];
        }
        image
    }

    /// Moves a value for each cell to where [`Symmetry::apply`] moves that cell's digit.
    pub(crate) fn carry<T: Copy>(&self, values: &[T; 81]) -> [T; 81] {
        self.source.map(|cell| values[usize::from(cell)])
    }
}

const OWN_NAMES: [u8; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

const ORDERS_OF_THREE: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A table that any byte may index, so that no lookup is checked.
#[inline]
fn padded<const N: usize>(values: &[u8; N]) -> [u8; 256] {
    let mut table = [0; 256];
    table[..N].copy_from_slice(values);
    table
}

fn sources(rows: [u8; 9], columns: [u8; 9], is_transposed: bool) -> [u8; 81] {
    let (row_step, column_step) = if is_transposed { (1, 9) } else { (9, 1) };
    let columns = columns.map(|column| column * column_step);
    let mut source = [0; 81];
    for (cells, row) in source.chunks_exact_mut(9).zip(rows) {
        cells.copy_from_slice(&columns.map(|column| row * row_step + column));
    }
    source
}

/// An order of the nine rows, or columns, that keeps each three together.
fn draw_line_order(random: &mut Random) -> [u8; 9] {
    let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut groups);
    groups.iter_mut().for_each(|lines| random.shuffle(lines));
    array::from_fn(|line| groups[line / 3][line % 3])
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
    fn line_order(&mut self) -> [u8; 9] {
        let mut lines = [0; 9];
        for (three, group) in lines.chunks_exact_mut(3).zip(ORDERS_OF_THREE[self.below(6)]) {
            three.copy_from_slice(&ORDERS_OF_THREE[self.below(6)].map(|line| 3 * group + line));
        }
        lines
    }
}
