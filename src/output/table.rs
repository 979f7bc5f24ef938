//! Rows of CSV and TSV.

use super::{
    Format, Plan, Value,
    encode::{Filler, LastFields},
    plan::Column,
};
use crate::{
    input::{Fields, Kind, Row},
    text::starts_formula,
};

/// The header line, if the format has one. `is_loose` says that the names have never been in a table.
pub(super) fn header(plan: &Plan, is_loose: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let delimiter = match plan.format {
        Format::Csv => b',',
        Format::Tsv => b'\t',
        _ => return bytes,
    };
    for name in &plan.names {
        if is_loose { write_loose(name, delimiter, &mut bytes) } else { write_cell(name, delimiter, &mut bytes) }
    }
    end_row(0, &mut bytes);
    bytes
}

/// Each field is written with a delimiter after it, and the last delimiter becomes the line ending.
#[inline]
pub(super) fn write_row<'v>(
    plan: &Plan,
    delimiter: u8,
    row: Option<Row<'_>>,
    fill: impl Filler<'v>,
    fields: &mut LastFields,
    bytes: &mut Vec<u8>,
) {
    let start = bytes.len();
    let fitting = row.filter(|row| !plan.replaces && plan.carried == Some(row.source().shape.names.len()));
    if let (Some(text), Some(carried)) = (fitting.and_then(|row| row.verbatim(delimiter)), plan.carried) {
        bytes.extend_from_slice(text);
        bytes.push(delimiter);
        plan.columns[carried..].iter().for_each(|column| write_value(&column.value(row, &fill), delimiter, bytes));
        return end_row(start, bytes);
    }
    write_fields(plan, delimiter, row, fill, |_, _, _| (), fields, bytes);
}

/// The same, a field at a time. `note` is told where each value that is not the input's ends.
pub(super) fn write_fields<'v>(
    plan: &Plan,
    delimiter: u8,
    row: Option<Row<'_>>,
    fill: impl Filler<'v>,
    mut note: impl FnMut(Column, &Value<'_>, usize),
    fields: &mut LastFields,
    bytes: &mut Vec<u8>,
) {
    let (start, fields) = (bytes.len(), fields.of(row));
    for &column in &plan.columns {
        match (column, column.value(row, &fill)) {
            (Column::Input(index) | Column::Replaced(index, _), Value::Empty) => {
                write_field(fields, index, delimiter, bytes)
            }
            (_, value) => {
                write_value(&value, delimiter, bytes);
                note(column, &value, bytes.len() - 1);
            }
        }
    }
    for index in plan.carried.filter(|_| row.is_some()).map_or(0..0, |carried| carried..fields.len()) {
        match fields.extra_key(index) {
            Some(key) => write_loose(&[key.as_bytes(), b"=", &fields.text(index)].concat(), delimiter, bytes),
            None if fields.raw(index).0 == Kind::Missing => {}
            None => write_field(fields, index, delimiter, bytes),
        }
    }
    end_row(start, bytes);
}

#[inline]
fn end_row(start: usize, bytes: &mut Vec<u8>) {
    bytes.pop();
    // Readers skip an empty line.
    bytes.extend_from_slice(if bytes.len() == start { b"\"\"\n" } else { b"\n" });
}

pub(crate) fn write_field(fields: &Fields, index: usize, delimiter: u8, bytes: &mut Vec<u8>) {
    let ((kind, raw), text) = (fields.raw(index), fields.text(index));
    let is_number = kind == Kind::Json && raw.starts_with(b"-");
    if kind == Kind::Cell || is_number || !starts_formula(&text) {
        return write_cell(&text, delimiter, bytes);
    }
    match fields.grid(index) {
        // Its blanks are dashes. With dots, it is still a puzzle and no formula.
        Ok(grid) => write_value(&Value::Grid(&grid), delimiter, bytes),
        Err(_) => write_loose(&text, delimiter, bytes),
    }
}

#[inline]
fn write_value(value: &Value<'_>, delimiter: u8, bytes: &mut Vec<u8>) {
    match value {
        Value::Text(text) => write_loose(text.as_bytes(), delimiter, bytes),
        Value::Json(json) => write_cell(json.as_bytes(), delimiter, bytes),
        _ => {
            value.write_bare(bytes);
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
        bytes.push(b'"');
        for part in text.split_inclusive(|&byte| byte == b'"') {
            bytes.extend_from_slice(part);
            bytes.extend(part.ends_with(b"\"").then_some(b'"'));
        }
        bytes.push(b'"');
    } else {
        bytes.extend_from_slice(text);
    }
    bytes.push(delimiter);
}
