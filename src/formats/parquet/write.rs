//! The Parquet sink.
//!
//! A row group is many batches long, and takes longer to encode than to solve. So the sink only gathers rows into
//! groups, in order, and hands each back to the workers, who encode it between two batches.

use std::{cell::Cell, collections::VecDeque, mem, sync::Arc};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use crossbeam_channel::{Receiver, Sender};
use parquet::{
    arrow::{
        ArrowWriter,
        arrow_writer::{ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory},
    },
    basic::{Compression, ZstdLevel},
    errors::ParquetError,
    file::{
        properties::{EnabledStatistics, WriterProperties},
        writer::SerializedFileWriter,
    },
};

use super::group::{self, Group};
use crate::{
    error::{Error, ErrorKind, Result},
    files::Destination,
    formats::arrow::{arrow_schema, record_batch},
    table::{Column, Encoder, Frame, Piece, Projection, Schema, Sink},
};

/// A column is written plainly once its dictionary holds as many 9x9 grids as half a group has rows.
const DICTIONARY_BYTES: usize = group::MAX_ROWS / 2 * 85;

type Encoded = Result<Vec<ArrowColumnChunk>, ParquetError>;

/// A row group that waits for a worker.
struct Waiting {
    group: Group,
    writers: Vec<ArrowColumnWriter>,
    done: Sender<Encoded>,
}

impl Waiting {
    fn encode(self) {
        _ = self.done.send(self.group.encode(self.writers));
    }
}

pub(crate) struct ParquetSink<'a> {
    destination: Destination<'a>,
    columns: Vec<Column>,
    select: Option<Vec<String>>,
    /// It is opened by the first piece, which brings the schema.
    file: Option<(SerializedFileWriter<Vec<u8>>, ArrowRowGroupWriterFactory)>,
    gathered: Group,
    waiting: (Sender<Waiting>, Receiver<Waiting>),
    /// The groups that have been handed out and not yet written, in order.
    unwritten: VecDeque<Receiver<Encoded>>,
    workers: Cell<usize>,
}

impl<'a> ParquetSink<'a> {
    pub fn new(columns: Vec<Column>, select: Option<Vec<String>>, destination: Destination<'a>) -> ParquetSink<'a> {
        let (waiting, (file, gathered, unwritten, workers)) = (crossbeam_channel::unbounded(), Default::default());
        ParquetSink { destination, columns, select, file, gathered, waiting, unwritten, workers }
    }

    fn open(&mut self, schema: SchemaRef) -> Result<(), ParquetError> {
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(1)?))
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_statistics_enabled(EnabledStatistics::Chunk);
        self.file = Some(ArrowWriter::try_new(Vec::new(), schema, Some(properties.build()))?.into_serialized_writer()?);
        Ok(())
    }

    fn gather(&mut self, mut rows: RecordBatch, bytes: usize) -> Result<(), ParquetError> {
        if self.file.is_none() {
            self.open(rows.schema())?;
        }
        let row_bytes = bytes.div_ceil(rows.num_rows().max(1));
        while rows.num_rows() > 0 {
            self.gathered.take_from(&mut rows, row_bytes);
            if rows.num_rows() > 0 {
                self.hand_out()?;
            }
        }
        Ok(())
    }

    fn hand_out(&mut self) -> Result<(), ParquetError> {
        let group = mem::take(&mut self.gathered);
        let Some((file, factory)) = self.file.as_ref().filter(|_| !group.is_empty()) else { return Ok(()) };
        let writers = factory.create_column_writers(file.flushed_row_groups().len() + self.unwritten.len())?;
        let (done, result) = crossbeam_channel::bounded(1);
        self.unwritten.push_back(result);
        _ = self.waiting.0.send(Waiting { group, writers, done });
        Ok(())
    }

    /// Writes the groups that are ready, or with `all`, every one.
    fn flush(&mut self, all: bool) -> Result<()> {
        while let Some(result) = self.unwritten.pop_front() {
            if !all && result.is_empty() {
                self.unwritten.push_front(result);
                break;
            }
            let chunks = result.recv().map_err(|_| Error::new(ErrorKind::Internal, "a worker panicked"))?;
            self.write_with(|file| {
                let mut group = file.next_row_group()?;
                chunks?.into_iter().try_for_each(|chunk| chunk.append_to_row_group(&mut group))?;
                group.close().map(drop)
            })?;
        }
        Ok(())
    }

    /// The writer needs a target that can move between threads, so it writes to memory first.
    fn write_with(
        &mut self,
        write: impl FnOnce(&mut SerializedFileWriter<Vec<u8>>) -> Result<(), ParquetError>,
    ) -> Result<()> {
        let (file, _) = self.file.as_mut().expect("the file is open");
        write(file).map_err(|error| unwritable(&self.destination, error))?;
        self.destination.write(file.inner())?;
        file.inner_mut().clear();
        Ok(())
    }
}

fn unwritable(destination: &Destination<'_>, error: ParquetError) -> Error {
    Error::input(&destination.name, format_args!("Parquet cannot hold these columns: {error}")).caused_by(error)
}

impl Sink for ParquetSink<'_> {
    fn encoder(&self) -> Box<dyn Encoder> {
        self.workers.update(|count| count + 1);
        let (columns, select, waiting) = (self.columns.clone(), self.select.clone(), self.waiting.1.clone());
        Box::new(ParquetEncoder { columns, select, waiting, file: None, pending: Vec::new() })
    }

    fn write(&mut self, piece: Piece) -> Result<()> {
        for (rows, bytes) in *piece.downcast::<Vec<(RecordBatch, usize)>>().expect("its encoder makes rows") {
            self.gather(rows, bytes).map_err(|error| unwritable(&self.destination, error))?;
        }
        // Rows must not pile up while each worker is in the middle of a batch with very many results.
        while self.waiting.1.len() > self.workers.get() {
            _ = self.waiting.1.try_recv().map(Waiting::encode);
        }
        self.flush(false)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        let last = if self.file.is_some() { self.hand_out() } else { self.open(self.schema_of_nothing()) };
        last.map_err(|error| unwritable(&self.destination, error))?;
        self.waiting.1.try_iter().for_each(Waiting::encode);
        self.flush(true)?;
        self.write_with(|file| file.finish().map(drop))?;
        self.destination.commit()
    }
}

impl ParquetSink<'_> {
    /// Where no input had any columns. Some readers refuse a file that has none.
    fn schema_of_nothing(&self) -> SchemaRef {
        let schema = Schema { names: vec![b"puzzle".to_vec()], ..Schema::default() };
        let selected = Projection::new(&schema, &self.columns, self.select.as_deref());
        arrow_schema(&schema, &selected.or_else(|_| Projection::new(&schema, &self.columns, None)).unwrap_or_default())
    }
}

struct ParquetEncoder {
    columns: Vec<Column>,
    select: Option<Vec<String>>,
    waiting: Receiver<Waiting>,
    /// The file of the last batch, its columns, and the output's.
    file: Option<(Arc<Schema>, Arc<Projection>, SchemaRef)>,
    /// Rows, with about how many bytes they take.
    pending: Vec<(RecordBatch, usize)>,
}

impl Encoder for ParquetEncoder {
    fn begin(&mut self, schema: &Arc<Schema>, opens_output: bool) -> Result<Arc<Projection>> {
        if schema.is_empty() {
            return Ok(Arc::default());
        }
        let (_, projection, output) = match self.file.take().filter(|(known, ..)| Arc::ptr_eq(known, schema)) {
            Some(known) => self.file.insert(known),
            None => {
                let (first, select) = (schema.first.as_ref().unwrap_or(schema), self.select.as_deref());
                let projection = Projection::under_one_header(schema, &self.columns, select)?;
                let output = arrow_schema(first, &Projection::under_one_header(first, &self.columns, select)?);
                self.file.insert((Arc::clone(schema), Arc::new(projection), output))
            }
        };
        self.pending.extend(opens_output.then(|| (RecordBatch::new_empty(Arc::clone(output)), 0)));
        Ok(Arc::clone(projection))
    }

    fn encode(&mut self, frame: &Frame<'_>) -> Result<()> {
        if let Some((.., output)) = self.file.as_ref().filter(|_| frame.len() > 0) {
            self.pending.push(record_batch(frame, output)?);
        }
        Ok(())
    }

    fn help_sink(&mut self) {
        self.waiting.try_iter().for_each(Waiting::encode);
    }

    fn pending_bytes(&self) -> usize {
        self.pending.iter().map(|(_, bytes)| bytes).sum()
    }

    fn take(&mut self) -> Result<Option<Piece>> {
        Ok((!self.pending.is_empty()).then(|| Box::new(mem::take(&mut self.pending)) as Piece))
    }
}
