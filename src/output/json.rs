//! Rows of JSON Lines.

use super::{
    Plan, Value,
    encode::{Filler, LastFields},
    plan::{Column, free_name},
};
use crate::{
    input::{Fields, Kind, Layout, Row},
    text::decode,
};

/// `note` is told where each string that is not the input's ends, inside its quotes.
pub(super) fn write_row<'v>(
    plan: &Plan,
    row: Option<Row<'_>>,
    fill: impl Filler<'v>,
    mut note: impl FnMut(Column, &Value<'_>, usize),
    fields: &mut LastFields,
    bytes: &mut Vec<u8>,
) {
    let fields = fields.of(row);
    let keeps_gaps = plan.carried.is_some() && row.is_some_and(|row| row.source().shape.layout == Layout::Json);
    bytes.push(b'{');
    for (&column, key) in plan.columns.iter().zip(&plan.keys) {
        if matches!(column, Column::Input(index) if keeps_gaps && fields.raw(index).0 == Kind::Missing) {
            continue;
        }
        bytes.extend_from_slice(key.as_bytes());
        match (column, column.value(row, &fill)) {
            (Column::Input(index) | Column::Replaced(index, _), Value::Empty) => write_field(fields, index, bytes),
            (_, value) => {
                write_value(&value, bytes);
                note(column, &value, bytes.len() - 1);
            }
        }
        bytes.push(b',');
    }
    for index in plan.carried.filter(|_| row.is_some()).map_or(0..0, |carried| carried..fields.len()) {
        let key = fields.extra_key(index).map_or_else(|| format!("column_{}", index + 1), str::to_owned);
        write_string(&decode(&free_name(&key, plan.names.iter())), bytes);
        bytes.push(b':');
        write_field(fields, index, bytes);
        bytes.push(b',');
    }
    bytes.pop_if(|last| *last == b',');
    bytes.extend_from_slice(b"}\n");
}

fn write_field(fields: &Fields, index: usize, bytes: &mut Vec<u8>) {
    match fields.raw(index) {
        (Kind::Json, value) => bytes.extend_from_slice(value),
        (_, text) => write_string(&decode(text), bytes),
    }
}

fn write_value(value: &Value<'_>, bytes: &mut Vec<u8>) {
    match value {
        Value::Empty => bytes.extend_from_slice(b"null"),
        Value::Number(_) | Value::Json(_) => value.write_bare(bytes),
        Value::Text(text) => write_string(text, bytes),
        Value::Grid(_) | Value::Word(_) => {
            bytes.push(b'"');
            value.write_bare(bytes);
            bytes.push(b'"');
        }
    }
}

fn write_string(text: &str, bytes: &mut Vec<u8>) {
    serde_json::to_writer(bytes, text).expect("a string can be written to memory");
}
