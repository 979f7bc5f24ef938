//! Hashes that no disguise changes, which cost a fraction of a canonical form.
//!
//! Twins always share one. Grids of different classes seldom do, but they may, so a match proves nothing.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use super::{
    Table,
    colours::{Clues, Colours, LineColours, mix},
    in_order,
};
use crate::grid::Shape;

/// After so many, a clue has felt those that are three lines or digits away.
const ROUNDS: usize = 3;

/// The invariant of any grid. It tells puzzles apart by their blanks, so it is the same for all solved grids.
pub(crate) fn puzzle_invariant(shape: Shape, cells: &[u8]) -> u64 {
    let (clues, mut colours) = (Clues::of(shape, cells), Colours::default());
    for _ in 0..ROUNDS {
        colours = colours.refined(&clues);
    }
    summary(shape, &colours.lines)
}

/// The invariant of a solved grid. Which rows `export` holds out depends on it, so it is the same in every release.
pub(crate) fn solution_invariant(shape: Shape, cells: &[u8]) -> u64 {
    summary(shape, &cycle_colours(shape, cells))
}

/// One hash of all the lines, in which only their grouping into bands and stacks counts.
fn summary(shape: Shape, [rows, columns]: &LineColours) -> u64 {
    let sum = |a: u64, b: u64| a.wrapping_add(b);
    let of_lines = |lines: &[u64], width: usize| {
        let bands = lines[..shape.side()].chunks_exact(width);
        mix(bands.map(|band| mix(band.iter().map(|&line| mix(line)).fold(0, sum))).fold(0, sum))
    };
    sum(of_lines(rows, shape.box_rows()), of_lines(columns, shape.box_columns()))
}

/// Colours the lines of a solved grid. One line is a permutation of any parallel one, and a disguise keeps the lengths
/// of that permutation's cycles.
pub(super) fn cycle_colours(shape: Shape, cells: &[u8]) -> LineColours {
    let (mut rows, mut columns) = (Permutations::new(), Permutations::new());
    for (row, digits) in cells.chunks_exact(shape.side()).enumerate() {
        for (column, &digit) in digits.iter().enumerate() {
            rows.set(row, column, digit);
            columns.set(column, row, digit);
        }
    }
    [rows.colours(shape.side(), shape.box_rows()), columns.colours(shape.side(), shape.box_columns())]
}

/// Parallel lines, as maps from places to digits and back. Both count from 0, and padding maps to itself.
struct Permutations {
    digits: [Table; Shape::MAX_SIDE],
    places: [Table; Shape::MAX_SIDE],
}

impl Permutations {
    fn new() -> Permutations {
        Permutations { digits: [in_order(); _], places: [in_order(); _] }
    }

    #[inline]
    fn set(&mut self, line: usize, place: usize, digit: u8) {
        let digit = digit.wrapping_sub(1) & 15;
        self.digits[line & 15][place & 15] = digit;
        self.places[line & 15][usize::from(digit)] = place as u8;
    }

    fn colours(&self, side: usize, band_width: usize) -> [u64; Shape::MAX_SIDE] {
        let mut colours = [0_u64; Shape::MAX_SIDE];
        dispatch!(Level::new(), simd => {
            let identity = u8x16::load_array(simd, in_order());
            for line in 1..side {
                let (places, band_start) = (u8x16::load_array(simd, self.places[line]), line - line % band_width);
                for other in 0..line {
                    let step = places.swizzle_dyn(u8x16::load_array(simd, self.digits[other]));
                    // The fixed points of its powers count the cycles, of which only one can exceed half the line.
                    let (mut power, mut cycles) = (step, u64::from(other >= band_start));
                    for _ in 1..side / 2 {
                        power = power.swizzle_dyn(step);
                        cycles = cycles << 5 | u64::from(power.simd_eq(identity).to_bitmask().count_ones());
                    }
                    for each in [line, other] {
                        colours[each] = colours[each].wrapping_add(mix(cycles));
                    }
                }
            }
        });
        colours
    }
}
