//! The formats with no columns: a result on each line, or a picture of each grid.

use std::io::Write;

use super::Format;
use crate::{
    grid::{Notation, Style, append_zeros},
    table::{Frame, Value},
};

/// Whether grids take several lines, with an empty line between results.
pub(super) fn is_picture(format: Format) -> bool {
    matches!(format, Format::Grid | Format::Pretty)
}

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
                write_bare(result, notation, bytes);
                bytes.push(b'\n');
            }
        }
    }
}

/// A value with no quotes and no escapes.
#[inline(always)]
pub(in crate::formats) fn write_bare(value: &Value<'_>, notation: Notation, bytes: &mut Vec<u8>) {
    match value {
        Value::Null => {}
        Value::Grid(cells) => write_grid(cells, b'.', notation, bytes),
        Value::ZeroGrid(cells) => write_grid(cells, b'0', notation, bytes),
        Value::Integer(number) => bytes.extend_from_slice(itoa::Buffer::new().format(*number).as_bytes()),
        Value::Decimal(number) => _ = write!(bytes, "{number:?}"),
        Value::Boolean(truth) => _ = write!(bytes, "{truth}"),
        Value::Word(text) | Value::Json(text) | Value::Text(text) => bytes.extend_from_slice(text.as_bytes()),
        Value::Record(record) => bytes.extend_from_slice(record),
    }
}

#[inline(always)]
fn write_grid(cells: &[u8], blank: u8, notation: Notation, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    append_zeros(bytes, cells.len());
    notation.write(cells, blank, &mut bytes[start..]);
}

fn picture(style: Style, blank: &str, cells: &[u8], notation: Notation, bytes: &mut Vec<u8>) {
    style.write(notation, cells, blank, bytes);
    bytes.push(b'\n');
}
