//! The canonical form of a solved grid, where so many arrangements tie that the general search is slow.
//!
//! The first row reads `123456789` whatever the order of the columns. So each digit of the second row is the position
//! of its *home*, the column that has that digit in the first row. Of any three columns of a stack, two have their
//! homes in one other stack, so the second row can always start `45`. That leaves a few orders for each pair of rows.

use std::array;

use super::lines::{Line, Lines};
use crate::{grid::Grid, symmetry::ORDERS_OF_THREE};

type Row = [u8; 9];

pub(super) fn canonical(lines: &Lines) -> Grid {
    let (mut best_key, mut best) = (u64::MAX, [u64::MAX; 9]);
    for first in 0..18 {
        let mut column_of = [0; 16];
        for column in 0..9 {
            column_of[usize::from(lines.cells(first)[column] & 15)] = column as u8;
        }
        for second in (first / 3 * 3..).take(3).filter(|&line| line != first) {
            let homes = lines.cells(second).map(|digit| column_of[usize::from(digit & 15)]);
            for_each_order(&homes, |columns| {
                let mut names = [0; 16];
                for (&column, name) in columns.iter().zip(1..) {
                    names[usize::from(lines.cells(first)[usize::from(column & 15)] & 15)] = name;
                }
                let key = key_of(lines.cells(second), columns, &names);
                if key <= best_key {
                    (best_key, best) = (key, best.min(rows(lines, [first, second], columns, &names)));
                }
            });
        }
    }
    Grid(array::from_fn(|cell| (best[cell / 9] >> (32 - 4 * (cell % 9))) as u8 & 15))
}

/// Visits the orders of the columns that make the second row start `456` or `457`.
fn for_each_order(homes: &Line, mut visit: impl FnMut(&Row)) {
    for (stack, order) in (0..3).flat_map(|stack| ORDERS_OF_THREE.map(|order| (stack, order))) {
        let [a, b, c] = order.map(|column| 3 * stack + column);
        let [d, e, third_home] = [a, b, c].map(|column| homes[usize::from(column)]);
        let middle = d / 3;
        if e / 3 != middle {
            continue;
        }
        let (f, last) = (9 * middle + 3 - d - e, 3 - stack - middle);
        for [g, h, i] in ORDERS_OF_THREE.map(|order| order.map(|column| 3 * last + column)) {
            if third_home == f || third_home == g {
                visit(&[a, b, c, d, e, f, g, h, i]);
            }
        }
    }
}

/// A line as a row, four bits for each digit and the first highest.
#[inline]
fn key_of(line: &Line, columns: &Row, names: &[u8; 16]) -> u64 {
    columns.iter().fold(0, |key, &column| key << 4 | u64::from(names[usize::from(line[usize::from(column & 15)] & 15)]))
}

/// The smallest grid that starts with these two lines.
fn rows(lines: &Lines, [first, second]: [usize; 2], columns: &Row, names: &[u8; 16]) -> [u64; 9] {
    let key = |line: usize| key_of(lines.cells(line), columns, names);
    let band = |step: usize| {
        let mut keys: [u64; 3] = array::from_fn(|row| key(first / 9 * 9 + (first / 3 + step) % 3 * 3 + row));
        keys.sort_unstable();
        keys
    };
    let (third, one, other) = (first / 3 * 9 + 3 - first - second, band(1), band(2));
    let bands = [[first, second, third].map(key), one.min(other), one.max(other)];
    array::from_fn(|row| bands[row / 3][row % 3])
}
