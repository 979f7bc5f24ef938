//! The rows of one row group, as they are gathered and then encoded.

use arrow_array::RecordBatch;
use arrow_select::concat::concat;
use parquet::{
    arrow::arrow_writer::{ArrowColumnChunk, ArrowColumnWriter, compute_leaves},
    errors::Result,
    file::writer::SerializedRowGroupWriter,
    schema::types::SchemaDescriptor,
};

use super::{
    categories::{self, CategoryChunk},
    columns::Columns,
};

pub(super) const MAX_ROWS: usize = 1 << 16;
const MAX_BYTES: usize = 32 << 20;

/// Rows are encoded this many at a time, so that where a page ends does not depend on the sizes of the batches.
const RUN_ROWS: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Group {
    runs: Vec<Vec<RecordBatch>>,
    rows: usize,
    bytes: usize,
}

/// One column of a group, encoded.
pub(super) enum Encoded {
    /// A chunk for each of its leaves.
    Values(Vec<ArrowColumnChunk>),
    Categories(Box<CategoryChunk>),
}

impl Encoded {
    pub fn append_to(self, group: &mut SerializedRowGroupWriter<'_, Vec<u8>>) -> Result<()> {
        match self {
            Encoded::Values(chunks) => chunks.into_iter().try_for_each(|chunk| chunk.append_to_row_group(group)),
            Encoded::Categories(chunk) => group.append_column(&chunk.bytes, chunk.facts),
        }
    }
}

impl Group {
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// Takes as many of these rows as there is room for, which is never none of them if it is empty.
    pub fn take_from(&mut self, rows: &mut RecordBatch, row_bytes: usize) {
        while rows.num_rows() > 0 && self.rows < MAX_ROWS && self.bytes < MAX_BYTES {
            let count = rows.num_rows().min(RUN_ROWS - self.rows % RUN_ROWS);
            self.runs.resize_with(self.rows / RUN_ROWS + 1, Vec::new);
            self.runs[self.rows / RUN_ROWS].push(rows.slice(0, count));
            (self.rows, self.bytes) = (self.rows + count, self.bytes + count * row_bytes);
            *rows = rows.slice(count, rows.num_rows() - count);
        }
    }

    /// One column is finished before the next is begun, so that only its dictionary need stay in the cache.
    pub fn encode(
        self,
        columns: &Columns,
        leaves: &SchemaDescriptor,
        writers: Vec<ArrowColumnWriter>,
    ) -> Result<Vec<Encoded>> {
        let mut writers = writers.into_iter().enumerate().peekable();
        let mut encoded = Vec::new();
        for (column, field) in columns.stored.fields().iter().enumerate() {
            let is_own = |(leaf, _): &(usize, _)| leaves.get_column_root_idx(*leaf) == column;
            let mut own: Vec<_> = std::iter::from_fn(|| writers.next_if(is_own)).collect();
            if let Some(known) = &columns.categories[column] {
                let arrays: Vec<_> = self.runs.iter().flatten().map(|rows| rows.column(column)).collect();
                encoded.push(Encoded::Categories(Box::new(categories::encode(
                    leaves.column(own[0].0),
                    known,
                    &arrays,
                )?)));
                continue;
            }
            for run in &self.runs {
                let values = concat(&run.iter().map(|rows| &**rows.column(column)).collect::<Vec<_>>())?;
                for (leaf, (_, writer)) in compute_leaves(field, &values)?.iter().zip(&mut own) {
                    writer.write(leaf)?;
                }
            }
            encoded.push(Encoded::Values(own.into_iter().map(|(_, writer)| writer.close()).collect::<Result<_>>()?));
        }
        Ok(encoded)
    }
}
