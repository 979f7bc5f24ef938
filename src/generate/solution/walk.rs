//! Random full grids of any shape, by a random walk from a fixed one.
//!
//! Two rows of a band hold the same digits, so their columns fall into *cycles* within which the two may trade digits
//! and break no rule. So do two columns of a stack, and the cells of two digits. A step makes one such trade. The same
//! draw would undo it, so in the long run every grid that the walk can reach is equally likely. Without the trades of
//! digits, it would miss ten of the 49 classes of 6x6 grids.

use crate::{
    generate::place::{BOX, COLUMN, Place},
    grid::{AnyGrid, Shape, set_bits},
    random::Random,
    symmetry::Symmetry,
};

/// It is part of the seeded output.
const STEPS_PER_CELL: usize = 3;

pub(super) fn draw(shape: Shape, places: &[Place], random: &mut Random) -> AnyGrid {
    let (side, mut grid) = (shape.side(), AnyGrid::empty(shape));
    for (row, digits) in grid.digits_mut().chunks_exact_mut(side).enumerate() {
        let shift = row * shape.box_columns() + row / shape.box_rows();
        for (digit, place) in digits.iter_mut().zip(shift..) {
            *digit = (place % side + 1) as u8;
        }
    }
    let (rows, columns) =
        (LinePairs::new(side, shape.box_rows(), side, 1), LinePairs::new(side, shape.box_columns(), 1, side));
    for _ in 0..STEPS_PER_CELL * shape.cells() {
        match random.below(3) {
            0 => rows.trade_a_cycle(grid.digits_mut(), random),
            1 => columns.trade_a_cycle(grid.digits_mut(), random),
            _ => trade_two_digits(places, side, grid.digits_mut(), random),
        }
    }
    let mut image = grid;
    Symmetry::draw(shape, random).apply_to(grid.digits(), image.digits_mut());
    image
}

/// Swaps two digits in one row, and in every other that this upsets. They may be the same, so that the walk has no
/// period.
fn trade_two_digits(places: &[Place], side: usize, digits: &mut [u8], random: &mut Random) {
    let pair = [(); 2].map(|()| 1 + random.below(side));
    let (mut cells, mut row_of_other) = ([[0; 2]; Shape::MAX_SIDE], [[0u8; Shape::MAX_SIDE]; 2]);
    let mut cell_of = [0; Shape::MAX_SIDE + 1];
    for (row, cells) in cells[..side].iter_mut().enumerate() {
        for cell in row * side..(row + 1) * side {
            cell_of[usize::from(digits[cell])] = cell as u8;
        }
        *cells = pair.map(|digit| cell_of[digit]);
        let other = places[usize::from(cells[1])];
        (row_of_other[0][other.unit(COLUMN)], row_of_other[1][other.unit(BOX)]) = (row as u8, row as u8);
    }
    let (mut upset, mut swapped) = (1u16 << random.below(side), 0);
    while let Some(row) = set_bits(upset & !swapped).next() {
        let [first, second] = cells[row].map(usize::from);
        digits.swap(first, second);
        swapped |= 1 << row;
        upset |= 1 << row_of_other[0][places[first].unit(COLUMN)] | 1 << row_of_other[1][places[first].unit(BOX)];
    }
}

/// The rows, or the columns.
struct LinePairs {
    side: usize,
    /// The first cells of every two that share their boxes.
    pairs: Vec<[usize; 2]>,
    /// From one cell of a line to the next.
    along: usize,
}

impl LinePairs {
    fn new(side: usize, per_box: usize, across: usize, along: usize) -> LinePairs {
        let pairs = (0..side).flat_map(|line| (line - line % per_box..line).map(move |other| [line, other]));
        LinePairs { side, pairs: pairs.map(|pair| pair.map(|line| line * across)).collect(), along }
    }

    #[inline]
    fn trade_a_cycle(&self, digits: &mut [u8], random: &mut Random) {
        let [one, other] = self.pairs[random.below(self.pairs.len())];
        let mut offset_of = [0u8; Shape::MAX_SIDE + 1];
        for offset in (0..self.side).map(|place| place * self.along) {
            offset_of[usize::from(digits[one + offset])] = offset as u8;
        }
        let start = random.below(self.side) * self.along;
        let mut offset = start;
        loop {
            digits.swap(one + offset, other + offset);
            offset = offset_of[usize::from(digits[one + offset])].into();
            if offset == start {
                return;
            }
        }
    }
}
