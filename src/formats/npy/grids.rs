//! The grids that the numbers of an array stand for, as strings.

use std::sync::Arc;

use arrow_array::{ArrayRef, builder::StringBuilder};

use super::{element::NO_DIGIT, header::Header, read::flat};
use crate::{formats::arrow::printer, grid::Shape, text::decode};

/// A row of Shah et al.: the number of clues, then for each cell its row, column, digit and strategy, the clues first.
const STEPS_WIDTH: usize = 1 + 81 * 4;

pub(super) fn is_grid_shape(sides: &[u64]) -> bool {
    Shape::all().any(|shape| sides == [shape.cells() as u64] || sides == [shape.side() as u64; 2])
}

pub(super) fn holds_grids(header: &Header) -> bool {
    header.element.is_number() && is_grid_shape(header.row_shape())
}

pub(super) fn holds_steps(header: &Header) -> bool {
    header.element.is_number() && header.row_shape() == [STEPS_WIDTH as u64]
}

/// The number that stands for a blank is 0, or 1 in HRM's tokens.
pub(super) fn of_cells(header: &Header, values: &[u8], blank: u8) -> ArrayRef {
    let (mut digits, mut list) = (header.element.narrow(values), Vec::new());
    for digit in digits.iter_mut().filter(|digit| blank > 0 && **digit != NO_DIGIT) {
        *digit = digit.checked_sub(blank).unwrap_or(NO_DIGIT);
    }
    let mut grids = StringBuilder::with_capacity(digits.len() / header.width(), digits.len());
    for (digits, values) in digits.chunks_exact(header.width()).zip(values.chunks_exact(header.row_bytes())) {
        list.clear();
        if header.width() <= 81 && digits.iter().fold(0, |highest, &digit| digit.max(highest)) <= 9 {
            list.extend(digits.iter().map(|digit| b'0' + digit));
        } else {
            // Any other row is written as a list, which says what it holds even if that is no grid.
            let numbers = flat(header, values);
            let print = printer(&numbers);
            for (cell, &digit) in digits.iter().enumerate() {
                list.push(if cell == 0 { b'[' } else { b',' });
                match digit {
                    NO_DIGIT if blank > 0 => list.extend(b"-1"),
                    NO_DIGIT => _ = print(cell, &mut list),
                    _ => list.extend(itoa::Buffer::new().format(digit).as_bytes()),
                }
            }
            list.push(b']');
        }
        grids.append_value(decode(&list));
    }
    Arc::new(grids.finish())
}

/// The puzzles and the solutions. A row that is no list of steps has neither.
pub(super) fn of_steps(header: &Header, values: &[u8]) -> [ArrayRef; 2] {
    let (mut puzzles, mut solutions) = (StringBuilder::new(), StringBuilder::new());
    for row in header.element.narrow(values).chunks_exact(STEPS_WIDTH) {
        let (clues, steps) = (usize::from(row[0]), row[1..].as_chunks().0);
        let solution = grid_of(steps).filter(|solution| clues <= 81 && !solution.contains('0'));
        puzzles.append_option(solution.as_ref().and_then(|_| grid_of(&steps[..clues])));
        solutions.append_option(solution);
    }
    [Arc::new(puzzles.finish()), Arc::new(solutions.finish())]
}

fn grid_of(steps: &[[u8; 4]]) -> Option<String> {
    let mut cells = [b'0'; 81];
    for &step in steps {
        let [row @ 0..9, column @ 0..9, digit @ 1..=9, _] = step else { return None };
        cells[usize::from(row * 9 + column)] = b'0' + digit;
    }
    Some(decode(&cells).into_owned())
}
