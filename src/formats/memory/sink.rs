//! Results as batches of Arrow arrays.

use std::{mem, sync::Arc};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;

use crate::{
    error::Result,
    formats::{
        Writing,
        arrow::{arrow_schema, record_batch},
    },
    table::{Encoder, Frame, Piece, Projection, Schema, Sink},
};

pub(crate) struct TableSink<'a> {
    writing: Writing,
    /// They join the caller's table only when all of them are there.
    batches: Vec<RecordBatch>,
    table: &'a mut Vec<RecordBatch>,
}

impl<'a> TableSink<'a> {
    pub fn new(writing: Writing, table: &'a mut Vec<RecordBatch>) -> TableSink<'a> {
        TableSink { writing, batches: Vec::new(), table }
    }
}

impl Sink for TableSink<'_> {
    fn encoder(&self) -> Box<dyn Encoder> {
        Box::new(TableEncoder { writing: self.writing.clone(), columns: None, pending: Vec::new() })
    }

    fn write(&mut self, piece: Piece) -> Result<()> {
        self.batches.extend(*piece.downcast::<Vec<RecordBatch>>().expect("its encoder makes batches"));
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.table.extend(self.batches);
        Ok(())
    }
}

struct TableEncoder {
    writing: Writing,
    /// Those of the output, once a file has shown them.
    columns: Option<SchemaRef>,
    pending: Vec<RecordBatch>,
}

impl Encoder for TableEncoder {
    fn begin(&mut self, schema: &Arc<Schema>, opens_output: bool) -> Result<Arc<Projection>> {
        if schema.is_empty() {
            return Ok(Arc::default());
        }
        let project = |file| Projection::under_one_header(file, &self.writing.columns, self.writing.select.as_deref());
        let first = schema.first.as_ref().unwrap_or(schema);
        let columns = match self.columns.take() {
            Some(known) => known,
            None => arrow_schema(first, &project(first)?),
        };
        if opens_output {
            self.pending.push(RecordBatch::new_empty(Arc::clone(&columns)));
        }
        self.columns = Some(columns);
        project(schema).map(Arc::new)
    }

    fn encode(&mut self, frame: &Frame<'_>) -> Result<()> {
        if let Some(columns) = self.columns.as_ref().filter(|_| frame.len() > 0) {
            self.pending.push(record_batch(frame, columns)?.0);
        }
        Ok(())
    }

    /// Handing them on would free nothing.
    fn pending_bytes(&self) -> usize {
        0
    }

    fn take(&mut self) -> Result<Option<Piece>> {
        Ok((!self.pending.is_empty()).then(|| Box::new(mem::take(&mut self.pending)) as Piece))
    }
}
