//! From a run of cells to rows.

use super::{Gap, scan::Spot, stack::Stack, tokens::OUT_OF_RANGE, widest_gap};
use crate::grid::Shape;

/// Hands each cell to the stack, in a row or as a stray.
pub(super) fn cut(spots: &[Spot], shape: Shape, stack: &mut Stack) {
    if spots.len() < shape.side() {
        return stack.push_strays(spots);
    }
    let widest = widest_gap(spots, |spot| spot.gap);
    let pieces = || spots.chunk_by(|_, next| next.gap < widest);
    if widest.lines == 0 && (push_row(spots, shape, stack) || push_divided_row(spots, shape, stack)) {
        return;
    }
    if is_even(spots.len(), widest, pieces().map(<[Spot]>::len), shape) {
        for row in spots.chunks(shape.side()) {
            push(row, None, stack);
        }
        return;
    }
    for piece in pieces() {
        cut(piece, shape, stack);
    }
}

/// Whether these are whole rows that nothing in the text tells apart: an even stream of cells or of groups, or one
/// grid that was wrapped to fit a page.
fn is_even(cells: usize, widest: Gap, mut pieces: impl Iterator<Item = usize>, shape: Shape) -> bool {
    let side = shape.side();
    let Some(first) = pieces.next().filter(|_| cells.is_multiple_of(side)) else { return false };
    if widest.lines == 0 || first == 1 {
        return side.is_multiple_of(first) && pieces.all(|piece| piece == first);
    }
    // Numbers of two digits wrap unevenly.
    let slack = if side > 9 { side / 2 } else { 0 };
    let short_lines = pieces.skip_while(|piece| piece.abs_diff(first) <= slack).count();
    cells == shape.cells() && first > side + 2 && !first.is_multiple_of(side) && short_lines <= 1
}

/// Takes the cells if they are one row, with or without a label before it, or one at each end.
fn push_row(spots: &[Spot], shape: Shape, stack: &mut Stack) -> bool {
    let (label, row) = match (spots.len().checked_sub(shape.side()), spots) {
        (Some(0), row) => (None, row),
        (Some(1), [label, row @ ..]) if row[0].gap >= row[row.len() - 1].gap => (Some(label), row),
        (Some(2), [label, row @ .., again]) if label.digit == again.digit => (Some(label), row),
        _ => return false,
    };
    // A row with one more character is damaged, not labelled.
    let is_row = label.is_none() || row[0].gap > Gap::default();
    if is_row {
        push(row, label, stack);
    }
    is_row
}

/// The same for a table that has empty columns between its boxes.
fn push_divided_row(spots: &[Spot], shape: Shape, stack: &mut Stack) -> bool {
    let dividers = shape.box_rows() - 1;
    let Some(labels @ 0..=1) = spots.len().checked_sub(shape.side() + dividers) else { return false };
    let is_divider = |index: usize| index > labels && (index + 1 - labels).is_multiple_of(shape.box_columns() + 1);
    let (mut row, mut length) = ([spots[0]; Shape::MAX_SIDE + 1], 0);
    for (index, &spot) in spots.iter().enumerate() {
        if !is_divider(index) {
            row[length] = spot;
            length += 1;
        } else if spot.length > 0 {
            return false;
        }
    }
    push_row(&row[..length], shape, stack)
}

fn push(row: &[Spot], label: Option<&Spot>, stack: &mut Stack) {
    if row.iter().any(|spot| spot.digit >= OUT_OF_RANGE) { stack.push_strays(row) } else { stack.push_row(row, label) }
}
