//! Level 0: naked and hidden singles.

use crate::grid::Shape;

/// Something for each row, each column and each box, in that order.
pub(super) type PerUnit<T> = [[T; Shape::MAX_SIDE]; 3];

/// The row, column and box of each cell, in reading order.
pub(super) fn units_of_cells(shape: Shape) -> Vec<[usize; 3]> {
    let mut units = Vec::with_capacity(shape.cells());
    for row in 0..shape.side() {
        for stack in 0..shape.box_rows() {
            let first = stack * shape.box_columns();
            let box_index = shape.box_of(row, first);
            units.extend((first..first + shape.box_columns()).map(|column| [row, column, box_index]));
        }
    }
    units
}

/// Gives each clue its digit, and each blank every digit.
pub(super) fn write_candidates(shape: Shape, digits: &[u8], sets: &mut [u16]) {
    for (set, &digit) in sets.iter_mut().zip(digits) {
        *set = if digit == 0 { shape.all_digits() } else { 1 << (digit - 1) };
    }
}

/// Applies singles to a puzzle that has a solution, until nothing changes. Says whether that solves it.
pub(super) fn solve(shape: Shape, sets: &mut [u16]) -> bool {
    let units = units_of_cells(shape);
    let mut placed = PerUnit::<u16>::default();
    // The digits that had several places in each unit, in the sweep before.
    let mut shared: PerUnit<u16> = [[u16::MAX; _]; _];
    let mut open: Vec<usize> = (0..sets.len()).collect();
    let mut has_changed = true;
    while has_changed && !open.is_empty() {
        let (mut once, mut twice) = (PerUnit::<u16>::default(), PerUnit::<u16>::default());
        has_changed = false;
        open.retain(|&cell| {
            let [row, column, box_index] = units[cell];
            let mut set = sets[cell] & !(placed[0][row] | placed[1][column] | placed[2][box_index]);
            let hidden = set & !(shared[0][row] & shared[1][column] & shared[2][box_index]);
            if hidden != 0 {
                set = hidden;
            }
            sets[cell] = set;
            let is_solved = set.is_power_of_two();
            for (kind, unit) in units[cell].into_iter().enumerate() {
                twice[kind][unit] |= once[kind][unit] & set;
                once[kind][unit] |= set;
                placed[kind][unit] |= if is_solved { set } else { 0 };
            }
            has_changed |= is_solved;
            !is_solved
        });
        has_changed |= twice != shared;
        shared = twice;
    }
    open.is_empty()
}
