//! The formats with no columns: a result on each line, or a picture of each grid.

use super::Format;
use crate::{
    grid::{Notation, Style},
    table::{Frame, Value},
};

/// Whether grids take several lines, with an empty line between results.
pub(super) fn is_picture(format: Format) -> bool {
    matches!(format, Format::Grid | Format::Pretty)
}

#[inline(always)]
pub(super) fn write_results(frame: &Frame<'_>, format: Format, bytes: &mut Vec<u8>) {
    let notation = frame.batch.schema.notation;
    for result in frame.results() {
        if is_picture(format) && !bytes.is_empty() {
            bytes.push(b'\n');
        }
        match (result, format) {
            (Value::Grid(cells), Format::Grid) => picture(Style::Spaced, "0", cells, notation, bytes),
            (Value::Grid(cells), Format::Pretty) => picture(Style::Boxed, ".", cells, notation, bytes),
            _ => {
                result.write_bare(notation, bytes);
                bytes.push(b'\n');
            }
        }
    }
}

fn picture(style: Style, blank: &str, cells: &[u8], notation: Notation, bytes: &mut Vec<u8>) {
    style.write(notation, cells, blank, bytes);
    bytes.push(b'\n');
}
