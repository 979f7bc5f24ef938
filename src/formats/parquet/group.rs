//! The rows of one row group, as they are gathered and then encoded.

use std::collections::HashSet;

use arrow_array::{RecordBatch, cast::AsArray, types::Int8Type};
use arrow_select::concat::concat_batches;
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

    pub fn encode(self, mut writers: Vec<ArrowColumnWriter>) -> Result<Vec<ArrowColumnChunk>> {
        for run in self.runs {
            let (rows, mut writers) = (concat_batches(run[0].schema_ref(), &run)?, writers.iter_mut());
            for (field, column) in rows.schema_ref().fields().iter().zip(rows.columns()) {
                let leaves = compute_leaves(field, column)?;
                leaves.iter().zip(&mut writers).try_for_each(|(leaf, writer)| writer.write(leaf))?;
            }
        }
        writers.into_iter().map(ArrowColumnWriter::close).collect()
    }
}
