//! Rows of CSV and TSV. Each field is written with a delimiter after it, and the last becomes the line ending.

use super::Format;
use crate::{
    error::{Error, Result},
    grid::Notation,
    table::{Field, Frame, InputLayout, Kind, Origin, Projection, Schema, Value},
    text::starts_formula,
};

pub(super) fn delimiter(format: Format) -> Option<u8> {
    match format {
        Format::Csv => Some(b','),
        Format::Tsv => Some(b'\t'),
        _ => None,
    }
}

pub(super) fn write_header(projection: &Projection, schema: &Schema, delimiter: u8, bytes: &mut Vec<u8>) {
    let write = if matches!(schema.layout, InputLayout::Table { .. }) { write_cell } else { write_loose };
    let start = bytes.len();
    for name in &projection.names {
        write(name, delimiter, bytes);
    }
    end_row(start, bytes);
}

/// A note that has no column would make its row wider than the header.
pub(super) fn refuse_late_note(frame: &Frame<'_>) -> Result<()> {
    let batch = frame.batch;
    let (InputLayout::Lines, Some(carried)) = (batch.schema.layout, frame.projection.carried) else { return Ok(()) };
    let Some(row) = (0..frame.len()).map(frame.row_of()).find(|&row| batch.fields.width(row) > carried) else {
        return Ok(());
    };
    let cause = "this is the first note, and it comes too late to get a column; \
                 save the input as an uncompressed file, or write JSON Lines";
    Err(Error::input(batch.place(row), cause).see("format jsonl"))
}

#[inline(always)]
pub(super) fn write_rows(frame: &Frame<'_>, delimiter: u8, bytes: &mut Vec<u8>) {
    let (fields, schema, origins) = (&frame.batch.fields, &frame.batch.schema, &frame.projection.origins);
    let carried = frame.projection.carried.filter(|_| !schema.names.is_empty());
    // Where the input's columns come first and unchanged, a record can be copied whole.
    let is_alike = matches!(schema.layout, InputLayout::Lines | InputLayout::Grids)
        || schema.layout == InputLayout::Table { delimiter };
    let copied = carried.filter(|&count| is_alike && origins[..count].iter().all(|origin| origin.column().is_none()));
    let in_record = copied.map_or(0, |width| width - schema.path_columns);
    for index in 0..frame.len() {
        let (start, row) = (bytes.len(), frame.row_of()(index));
        let record = copied.and_then(|width| fields.plain_record(row, width));
        if let Some(record) = record {
            bytes.extend_from_slice(record);
            bytes.push(delimiter);
        }
        for (column, origin) in origins.iter().enumerate().skip(record.map_or(0, |_| in_record)) {
            match (origin, frame.value(column, index)) {
                (&Origin::Input(input) | &Origin::Either(_, input), Value::Null) => {
                    write_field(fields.get(row, input), schema.notation, delimiter, bytes);
                }
                (_, value) => write_value(value, schema.notation, delimiter, bytes),
            }
        }
        for extra in carried.filter(|_| record.is_none()).map_or(0..0, |carried| carried..fields.width(row)) {
            match (fields.get(row, extra), fields.extra_key(row, extra).or(schema.awaited_key(extra))) {
                (Field { kind: Kind::Missing, .. }, _) => {}
                (field, Some(key)) => write_loose(&[key, b"=", &field.text()].concat(), delimiter, bytes),
                (field, None) => write_field(field, schema.notation, delimiter, bytes),
            }
        }
        end_row(start, bytes);
    }
}

#[inline]
fn end_row(start: usize, bytes: &mut Vec<u8>) {
    bytes.pop();
    // Readers skip an empty line.
    if bytes.len() == start {
        bytes.extend_from_slice(b"\"\"");
    }
    bytes.push(b'\n');
}

pub(crate) fn write_field(field: Field<'_>, notation: Notation, delimiter: u8, bytes: &mut Vec<u8>) {
    let (text, is_number) = (field.text(), field.kind == Kind::Json && field.raw.starts_with(b"-"));
    if matches!(field.kind, Kind::Cell | Kind::NotFinite) || is_number || !starts_formula(&text) {
        return write_cell(&text, delimiter, bytes);
    }
    let mut cells = vec![0; notation.shape.cells()];
    match field.read_grid(notation, &mut cells) {
        // Its blanks are dashes. With dots, it is still a puzzle and no formula.
        Ok(()) if !notation.has_pencilmarks => write_value(&Value::Grid(&cells), notation, delimiter, bytes),
        _ => write_loose(&text, delimiter, bytes),
    }
}

#[inline(always)]
fn write_value(value: &Value<'_>, notation: Notation, delimiter: u8, bytes: &mut Vec<u8>) {
    match value {
        Value::Text(text) => write_loose(text.as_bytes(), delimiter, bytes),
        Value::Record(text) => write_loose(text, delimiter, bytes),
        Value::Json(json) => write_cell(json.as_bytes(), delimiter, bytes),
        _ => {
            value.write_bare(notation, bytes);
            bytes.push(delimiter);
        }
    }
}

pub(crate) fn write_loose(text: &[u8], delimiter: u8, bytes: &mut Vec<u8>) {
    match starts_formula(text) {
        true => write_cell(&[b"'", text].concat(), delimiter, bytes),
        false => write_cell(text, delimiter, bytes),
    }
}

fn write_cell(text: &[u8], delimiter: u8, bytes: &mut Vec<u8>) {
    let is_special = |byte: u8| (byte == delimiter) | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
    if text.iter().fold(false, |found, &byte| found | is_special(byte)) {
        let start = bytes.len() + 1;
        bytes.resize(start + 2 * text.len() + 1, b'"');
        let (_, _, written) = csv_core::quote(text, &mut bytes[start..], b'"', b'\\', true);
        bytes.truncate(start + written + 1);
    } else {
        bytes.extend_from_slice(text);
    }
    bytes.push(delimiter);
}
