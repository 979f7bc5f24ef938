//! A row that is written many times with other grids in it. Its other columns are encoded only once.

use super::{Encoder, Format, Plan, Value, json, plan::Column, table};
use crate::input::Row;

#[derive(Default)]
pub(crate) struct Stencil {
    text: Vec<u8>,
    /// Where each of the job's grids ends, and the name of its column.
    holes: Vec<(usize, &'static str)>,
}

impl Stencil {
    /// Encodes a row in a format that has columns.
    pub fn cut<'v>(&mut self, encoder: &mut Encoder, plan: &Plan, row: Row<'_>, fill: impl Fn(&str) -> Value<'v>) {
        let (Stencil { text, holes }, fields) = (self, &mut encoder.fields);
        text.clear();
        holes.clear();
        let note = |column: Column, value: &Value<'_>, end: usize| {
            if let (Column::Job(name) | Column::Replaced(_, name), Value::Grid(_)) = (column, value) {
                holes.push((end, name));
            }
        };
        match plan.format {
            Format::Jsonl => json::write_row(plan, Some(row), fill, note, fields, text),
            Format::Tsv => table::write_fields(plan, b'\t', Some(row), fill, note, fields, text),
            _ => table::write_fields(plan, b',', Some(row), fill, note, fields, text),
        }
    }

    /// Writes the row with the 81 characters that `fill` gives for each column that had a grid.
    #[inline]
    pub fn print(&self, bytes: &mut Vec<u8>, fill: impl Fn(&str) -> [u8; 81]) {
        let start = bytes.len();
        bytes.extend_from_slice(&self.text);
        for &(end, name) in &self.holes {
            bytes[start + end - 81..][..81].copy_from_slice(&fill(name));
        }
    }
}
