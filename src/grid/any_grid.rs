//! One grid of any shape.

use std::{fmt, str::FromStr};

use super::{Grid, Grids, Notation, ParseError, Shape, Stated, Symbols, clue_count};

/// A grid of any [`Shape`], full or not: its digits in reading order, with 0 for a blank. Its clues may clash.
///
/// It prints on one line, in `1-9A-G` with `.` for a blank. The solvers take it as [`Grids`].
///
/// ```
/// use sudolane::{AnyGrid, Grids, Lanes, Limits, Outcomes};
///
/// let puzzle: AnyGrid = "...3 ..41 14.. 3...".parse()?;
/// let mut outcomes = Outcomes::default();
/// Lanes::default().solve_all(&Grids::from(puzzle), Limits::default(), &mut outcomes, || false)?;
/// assert_eq!(outcomes.solutions().grid(0).to_string(), "4123234114323214");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnyGrid {
    shape: Shape,
    /// 0 past the last cell.
    digits: [u8; Shape::MAX_CELLS],
}

impl AnyGrid {
    /// The grid with no clues.
    pub const fn empty(shape: Shape) -> AnyGrid {
        AnyGrid { shape, digits: [0; _] }
    }

    /// A grid from its digits in reading order, with 0 for a blank.
    ///
    /// # Errors
    /// If there are too few or too many, or one is too large.
    pub fn from_digits(shape: Shape, digits: &[u8]) -> Result<AnyGrid, ParseError> {
        if digits.len() != shape.cells() {
            return Err(ParseError::Length { shape, cells: digits.len() });
        }
        match digits.iter().position(|&digit| usize::from(digit) > shape.side()) {
            Some(index) => Err(ParseError::Value { shape, value: digits[index].into(), position: index + 1 }),
            None => Ok(AnyGrid::copy_of(shape, digits)),
        }
    }

    #[inline]
    pub(crate) fn copy_of(shape: Shape, digits: &[u8]) -> AnyGrid {
        let mut grid = AnyGrid::empty(shape);
        grid.digits_mut().copy_from_slice(digits);
        grid
    }

    /// Reads a grid whose shape and symbols are known, in any form that [`FromStr`] does.
    ///
    /// # Errors
    /// If the text is not such a grid.
    pub fn parse_as(text: &str, shape: Shape, symbols: Symbols) -> Result<AnyGrid, ParseError> {
        let mut grid = AnyGrid::empty(shape);
        Notation { symbols, ..Notation::new(shape) }.read(text.as_bytes(), grid.digits_mut()).map(|()| grid)
    }

    /// The shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The digits in reading order, with 0 for a blank.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        &self.digits[..self.shape.cells()]
    }

    #[inline]
    pub(crate) fn digits_mut(&mut self) -> &mut [u8] {
        &mut self.digits[..self.shape.cells()]
    }

    /// The number of cells that hold a digit.
    pub fn clue_count(&self) -> usize {
        clue_count(self.digits())
    }

    /// Whether this grid is full, breaks no rule and keeps every clue of `puzzle`.
    pub fn solves(&self, puzzle: &AnyGrid) -> bool {
        self.shape == puzzle.shape && self.shape.solves(self.digits(), puzzle.digits())
    }

    /// The indices of the first two clues that share a digit and a row, column or box, if there are any.
    pub fn clash(&self) -> Option<[usize; 2]> {
        self.shape.clash(self.digits())
    }

    /// The same grid as a [`Grid`], if it is 9x9.
    pub fn to_classic(&self) -> Option<Grid> {
        self.digits().try_into().ok().map(Grid)
    }

    /// The cells on one line in these symbols, with `.` for a blank.
    pub fn to_text(&self, symbols: Symbols) -> String {
        Notation { symbols, ..Notation::new(self.shape) }.to_text(self.digits())
    }
}

impl Grids {
    /// A copy of one of the grids.
    ///
    /// # Panics
    /// If there is no such grid.
    pub fn grid(&self, index: usize) -> AnyGrid {
        AnyGrid::copy_of(self.shape, &self[index])
    }
}

/// # Panics
/// If a grid has another shape.
impl Extend<AnyGrid> for Grids {
    fn extend<I: IntoIterator<Item = AnyGrid>>(&mut self, grids: I) {
        for grid in grids {
            assert_eq!(grid.shape, self.shape, "grids share one shape");
            self.cells.extend_from_slice(grid.digits());
        }
    }
}

impl From<AnyGrid> for Grids {
    fn from(grid: AnyGrid) -> Grids {
        Grids { shape: grid.shape, cells: grid.digits().to_vec() }
    }
}

impl From<Grid> for AnyGrid {
    fn from(grid: Grid) -> AnyGrid {
        AnyGrid::copy_of(Shape::CLASSIC, &grid.0)
    }
}

/// Reads the forms that [`Grid`] does, and finds the size and the [`Symbols`] from the text. Boxes are wide.
impl FromStr for AnyGrid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<AnyGrid, ParseError> {
        let notation = Stated::default().detect(&[text.as_bytes()])?.unwrap_or_default();
        AnyGrid::parse_as(text, notation.shape, notation.symbols)
    }
}

impl fmt::Display for AnyGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Symbols::Digits))
    }
}

impl fmt::Debug for AnyGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyGrid({self})")
    }
}
