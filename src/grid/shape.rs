//! The size of a grid and of its boxes.

use std::fmt;

/// The shape of a grid, given by its boxes: r by c cells make a grid of r·c rows and as many columns.
///
/// It prints as the size of the grid, such as `6x6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// The usual 9x9 grid.
    pub const CLASSIC: Shape = Shape { box_rows: 3, box_columns: 3 };

    /// The most digits that a grid may have.
    pub const MAX_SIDE: usize = 16;

    pub(crate) const MAX_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE;

    /// The shape with these boxes, if both sides are at least 2 and a box has at most 16 cells.
    pub const fn new(box_rows: usize, box_columns: usize) -> Option<Shape> {
        let fits = box_rows >= 2 && box_columns >= 2 && box_rows.saturating_mul(box_columns) <= Shape::MAX_SIDE;
        if fits { Some(Shape { box_rows: box_rows as u8, box_columns: box_columns as u8 }) } else { None }
    }

    /// The shape with this many rows whose boxes are as square as can be, and otherwise wide.
    pub fn with_side(side: usize) -> Option<Shape> {
        let box_rows = (2..=side.min(Shape::MAX_SIDE).isqrt()).rfind(|rows| side.is_multiple_of(*rows))?;
        Shape::new(box_rows, side / box_rows)
    }

    /// The rows in a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The columns in a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of rows, columns, boxes and digits.
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The shape of the transposed grid, whose boxes are tall if these are wide.
    pub const fn transposed(self) -> Shape {
        Shape { box_rows: self.box_columns, box_columns: self.box_rows }
    }

    /// Every shape there is.
    pub fn all() -> impl Iterator<Item = Shape> {
        (2..=8).flat_map(|rows| (2..=8).filter_map(move |columns| Shape::new(rows, columns)))
    }

    /// The rows and columns of a box, such as `2x3`.
    pub(crate) fn boxes(self) -> String {
        format!("{}x{}", self.box_rows, self.box_columns)
    }

    /// The set of all its digits, in which bit `d - 1` stands for `d`.
    pub(crate) const fn all_digits(self) -> u16 {
        u16::MAX >> (Shape::MAX_SIDE - self.side())
    }

    /// The box that holds a cell. Boxes are numbered in reading order.
    #[inline]
    pub(crate) const fn box_of(self, row: usize, column: usize) -> usize {
        row / self.box_rows() * self.box_rows() + column / self.box_columns()
    }
}

impl Default for Shape {
    fn default() -> Shape {
        Shape::CLASSIC
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}
