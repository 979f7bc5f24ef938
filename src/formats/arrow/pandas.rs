//! The note in which pandas describes a table. It must stay true when rows move and columns change.

use std::{io, sync::Arc};

use arrow_array::{Int64Array, RecordBatch};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use serde::Deserialize;
use serde_json::{Value, json};

use super::reader::{Reader, Slice};

pub(super) const KEY: &str = "pandas";

fn note_of(schema: &Schema) -> Option<Value> {
    serde_json::from_str(schema.metadata().get(KEY)?).ok().filter(Value::is_object)
}

/// The note for an output that has these columns of the input unchanged, and perhaps others.
pub(super) fn note_for(input: &Schema, unchanged: &[&str], has_others: bool) -> Option<String> {
    let mut note = note_of(input)?;
    let is_unchanged = |name: &Value| name.as_str().is_some_and(|name| unchanged.contains(&name));
    note["columns"].as_array_mut()?.retain(|column| is_unchanged(column.get("field_name").unwrap_or(&column["name"])));
    // A range of numbers would label other rows.
    note["index_columns"].as_array_mut()?.retain(is_unchanged);
    // pandas converts the names to the type that they had, and ours are no numbers or tuples.
    let is_text = |level: &Value| matches!(level["pandas_type"].as_str(), Some("unicode" | "string" | "object"));
    let levels = note["column_indexes"].as_array().map_or(&[][..], Vec::as_slice);
    if has_others && !matches!(levels, [only] if is_text(only)) {
        note["column_indexes"] = json!([]);
    }
    Some(note.to_string())
}

/// An index of consecutive numbers, which pandas keeps in its note and in no column.
#[derive(Deserialize)]
pub(crate) struct RangeIndex {
    name: Value,
    start: i64,
    stop: i64,
    step: i64,
}

impl RangeIndex {
    /// `None` if the table has none, or one that only counts its rows.
    pub fn of(schema: &Schema) -> Option<RangeIndex> {
        let note = note_of(schema)?;
        let [only] = &note["index_columns"].as_array()?[..] else { return None };
        RangeIndex::deserialize(only).ok().filter(|index| index.is_named() || (index.start, index.step) != (0, 1))
    }

    pub fn is_named(&self) -> bool {
        !self.name.is_null()
    }

    /// A note of another length was left by a program that dropped rows.
    pub fn has_length(&self, rows: u64) -> bool {
        let (span, step) = (i128::from(self.stop) - i128::from(self.start), i128::from(self.step));
        step != 0 && ((span + step - step.signum()) / step).max(0) == rows.into()
    }

    /// The table with the index as its last column, as pandas writes any other.
    pub fn added_to<'a>(self, inner: Box<dyn Reader + 'a>) -> Box<dyn Reader + 'a> {
        let own = inner.schema();
        let name = self.name.as_str().filter(|name| own.field_with_name(name).is_err()).unwrap_or("__index_level_0__");
        let mut note = note_of(&own).unwrap_or_default();
        note["index_columns"] = json!([name]);
        if let Some(columns) = note["columns"].as_array_mut() {
            let kind = "int64";
            columns.push(json!({
                "name": self.name, "field_name": name, "pandas_type": kind, "numpy_type": kind, "metadata": null,
            }));
        }
        let mut metadata = own.metadata().clone();
        metadata.insert(KEY.to_owned(), note.to_string());
        let index = Arc::new(Field::new(name, DataType::Int64, true));
        let fields: Vec<_> = own.fields().iter().cloned().chain([index]).collect();
        let schema = Arc::new(Schema::new_with_metadata(fields, metadata));
        Box::new(Indexed { inner, schema, next: self.start, step: self.step })
    }
}

struct Indexed<'a> {
    inner: Box<dyn Reader + 'a>,
    schema: SchemaRef,
    next: i64,
    step: i64,
}

impl Reader for Indexed<'_> {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    fn share(&self, rows: u64, read: f64) -> f64 {
        self.inner.share(rows, read)
    }

    fn lossy_columns(&self) -> Vec<(usize, &'static str)> {
        self.inner.lossy_columns()
    }

    fn next(&mut self, wanted: usize) -> io::Result<Option<Slice>> {
        let Some(Slice { rows, load: load_others }) = self.inner.next(wanted)? else { return Ok(None) };
        let schema = self.schema();
        let start = self.next;
        let step = self.step;
        self.next = label(start, step, rows);
        let load = move || {
            let mut columns = load_others()?.columns().to_vec();
            columns.push(Arc::new(Int64Array::from_iter_values((0..rows).map(|row| label(start, step, row)))));
            RecordBatch::try_new(schema, columns).map_err(io::Error::other)
        };
        Ok(Some(Slice { rows, load: Box::new(load) }))
    }
}

fn label(start: i64, step: i64, row: usize) -> i64 {
    start.wrapping_add(step.wrapping_mul(row as i64))
}
