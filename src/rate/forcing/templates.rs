//! Whole layouts of one digit, with a place in each row, column and box.
//!
//! No assumption that is true of such a template can fail on that digit alone, so they spare Nishio most digits.

use crate::rate::sets::{Cells, UNIT_CELLS, each_cell, first_cell, only, peers};

/// Whether each of a digit's `places` is in some template.
pub(super) fn cover(places: Cells) -> bool {
    let open_rows = UNIT_CELLS[..9].iter().filter(|&&row| row & places != 0).fold(0, |rows, row| rows | row);
    let mut uncovered = places;
    while let Some(cell) = first_cell(uncovered) {
        let rows = open_rows & !UNIT_CELLS[cell.row()];
        let Some(rest) = complete(places & !peers(cell), rows, uncovered) else { return false };
        uncovered &= !(rest | only(cell));
    }
    true
}

/// One of the `places` in each of the `rows`, of which no two see each other. The `preferred` are tried first.
fn complete(places: Cells, rows: Cells, preferred: Cells) -> Option<Cells> {
    let Some(row) = first_cell(rows).map(|cell| UNIT_CELLS[cell.row()]) else { return Some(0) };
    let choices = each_cell(places & row & preferred).chain(each_cell(places & row & !preferred));
    for cell in choices {
        if let Some(rest) = complete(places & !peers(cell), rows & !row, preferred) {
            return Some(rest | only(cell));
        }
    }
    None
}
