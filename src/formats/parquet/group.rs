//! The rows of one row group, as they are gathered and then encoded.

use std::collections::HashSet;

use arrow_array::{RecordBatch, cast::AsArray, types::Int8Type};
use arrow_select::concat::concat;
use parquet::{
    arrow::arrow_writer::{ArrowColumnChunk, ArrowColumnWriter, compute_leaves},
    errors::Result,
};

use crate::formats::arrow::printer;

pub(super) const MAX_ROWS: usize = 1 << 16;
const MAX_BYTES: usize = 64 << 20;

/// Rows are encoded this many at a time, so that where a page ends does not depend on the sizes of the batches.
const RUN_ROWS: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Group {
    runs: Vec<Vec<RecordBatch>>,
    rows: usize,
    bytes: usize,
    /// The values in each column that is a dictionary with 8-bit keys, as pandas makes.
    categories: Vec<HashSet<Vec<u8>>>,
}

impl Group {
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// Takes as many of these rows as there is room for, which is never none of them if it is empty.
    pub fn take_from(&mut self, rows: &mut RecordBatch, row_bytes: usize) {
        if !self.has_keys_for(rows) && !self.is_empty() {
            return;
        }
        while rows.num_rows() > 0 && self.rows < MAX_ROWS && self.bytes < MAX_BYTES {
            let count = rows.num_rows().min(RUN_ROWS - self.rows % RUN_ROWS);
            self.runs.resize_with(self.rows / RUN_ROWS + 1, Vec::new);
            self.runs[self.rows / RUN_ROWS].push(rows.slice(0, count));
            (self.rows, self.bytes) = (self.rows + count, self.bytes + count * row_bytes);
            *rows = rows.slice(count, rows.num_rows() - count);
        }
    }

    /// A group has one dictionary for each column, and readers must be able to number it with the column's own keys.
    fn has_keys_for(&mut self, rows: &RecordBatch) -> bool {
        self.categories.resize_with(rows.num_columns(), HashSet::new);
        let mut has_keys = true;
        for (column, known) in rows.columns().iter().zip(&mut self.categories) {
            let Some(values) = column.as_dictionary_opt::<Int8Type>().map(|column| column.values()) else { continue };
            let print = printer(values);
            for row in 0..values.len() {
                let mut text = Vec::new();
                print(row, &mut text);
                has_keys &= !known.insert(text) || known.len() <= i8::MAX as usize;
            }
        }
        has_keys
    }

    /// One column is finished before the next is begun, so that only its dictionary need stay in the cache.
    pub fn encode(self, writers: Vec<ArrowColumnWriter>) -> Result<Vec<ArrowColumnChunk>> {
        let (fields, mut writers, mut chunks) =
            (self.runs[0][0].schema_ref().fields(), writers.into_iter(), Vec::new());
        for (column, field) in fields.iter().enumerate() {
            let mut own_writers = Vec::new();
            for run in &self.runs {
                let values = concat(&run.iter().map(|rows| &**rows.column(column)).collect::<Vec<_>>())?;
                let leaves = compute_leaves(field, &values)?;
                own_writers.extend(writers.by_ref().take(leaves.len() - own_writers.len()));
                leaves.iter().zip(&mut own_writers).try_for_each(|(leaf, writer)| writer.write(leaf))?;
            }
            chunks.extend(own_writers.into_iter().map(ArrowColumnWriter::close));
        }
        chunks.into_iter().collect()
    }
}
