//! One result, in any format.

use std::{borrow::Cow, mem};

use super::{Format, Plan, json, picture, plan::Column, table};
use crate::{
    Grid,
    input::{Fields, Row},
};

/// What a job puts in a column.
pub(crate) enum Value<'a> {
    Empty,
    Grid(&'a Grid),
    Number(u64),
    /// One of our own words, which needs no quotes and no escapes.
    Word(&'a str),
    /// JSON of our own, on one line. It nests in JSON Lines, and is a field of text in a table.
    Json(&'a str),
    /// Anything else. It is kept from becoming a formula.
    Text(Cow<'a, str>),
}

/// Gives the value of one of a job's columns, by its name.
pub(super) trait Filler<'v>: Fn(&str) -> Value<'v> {}
impl<'v, F: Fn(&str) -> Value<'v>> Filler<'v> for F {}

#[derive(Default)]
pub(crate) struct Encoder {
    pub bytes: Vec<u8>,
    pub fields: LastFields,
}

/// The fields of the row that was last asked for, so that a row with many results is split once.
#[derive(Default)]
pub(crate) struct LastFields {
    fields: Fields,
    /// The row's source and line.
    place: Option<(usize, u64)>,
}

impl LastFields {
    /// With no row, the fields mean nothing.
    #[inline]
    pub fn of(&mut self, row: Option<Row<'_>>) -> &Fields {
        if let Some(row) = row {
            let place = Some((row.source().index, row.line()));
            if mem::replace(&mut self.place, place) != place {
                row.load_fields(&mut self.fields);
            }
        }
        &self.fields
    }
}

impl Encoder {
    /// Writes a result: `headline` in a format without columns, and otherwise what `fill` gives for each.
    #[inline]
    pub fn write<'v>(
        &mut self,
        plan: &Plan,
        row: Option<Row<'_>>,
        headline: Value<'_>,
        fill: impl Fn(&str) -> Value<'v>,
    ) {
        let Encoder { bytes, fields } = self;
        match plan.format {
            Format::Lines => write_line(&headline, bytes),
            Format::Csv => table::write_row(plan, b',', row, fill, fields, bytes),
            Format::Tsv => table::write_row(plan, b'\t', row, fill, fields, bytes),
            Format::Jsonl => json::write_row(plan, row, fill, |_, _, _| (), fields, bytes),
            Format::Grid | Format::Pretty => {
                self.separate(plan);
                let bytes = &mut self.bytes;
                match headline {
                    Value::Grid(grid) if plan.format == Format::Grid => picture::spaced(grid, bytes),
                    Value::Grid(grid) => picture::boxed(grid, bytes),
                    _ => write_line(&headline, bytes),
                }
            }
        }
    }

    /// Parts the next result from the one before. The writer does this between pieces.
    pub fn separate(&mut self, plan: &Plan) {
        if !self.bytes.is_empty() {
            self.bytes.extend_from_slice(plan.format.separator());
        }
    }
}

#[inline(always)]
fn write_line(value: &Value<'_>, bytes: &mut Vec<u8>) {
    value.write_bare(bytes);
    bytes.push(b'\n');
}

impl Value<'_> {
    #[inline(always)]
    pub(super) fn write_bare(&self, bytes: &mut Vec<u8>) {
        match self {
            Value::Empty => {}
            Value::Grid(grid) => {
                bytes.extend_from_slice(&[0; 81]);
                grid.write_ascii(bytes.last_chunk_mut().expect("just added"));
            }
            Value::Number(number) => bytes.extend_from_slice(itoa::Buffer::new().format(*number).as_bytes()),
            Value::Word(word) | Value::Json(word) => bytes.extend_from_slice(word.as_bytes()),
            Value::Text(text) => bytes.extend_from_slice(text.as_bytes()),
        }
    }
}

impl Column {
    /// The value of a column that is not one of the input's.
    #[inline]
    pub(super) fn value<'a, 'v: 'a>(self, row: Option<Row<'a>>, fill: &impl Filler<'v>) -> Value<'a> {
        match (self, row) {
            (Column::Job(name) | Column::Replaced(_, name), _) => fill(name),
            (Column::File, Some(row)) => Value::Text(Cow::Borrowed(&row.source().name)),
            (Column::Line, Some(row)) => Value::Number(row.line()),
            (Column::Clues, Some(row)) => {
                row.puzzle().map_or(Value::Empty, |puzzle| Value::Number(puzzle.clue_count() as u64))
            }
            _ => Value::Empty,
        }
    }
}
