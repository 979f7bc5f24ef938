//! The Parquet sink.
//!
//! A row group is many batches long, and takes longer to encode than to solve. So the sink only gathers rows into
//! groups, in order, and hands each back to the workers, who encode it between two batches.

use std::{cell::Cell, collections::VecDeque, mem, sync::Arc};

use arrow_array::RecordBatch;
use crossbeam_channel::{Receiver, Sender};
use parquet::{
    arrow::{
        ARROW_SCHEMA_META_KEY, ArrowWriter,
        arrow_writer::{ArrowColumnWriter, ArrowRowGroupWriterFactory, ArrowWriterOptions},
        encode_arrow_schema,
    },
    basic::{Compression, ZstdLevel},
    errors::ParquetError,
    file::{
        metadata::KeyValue,
        properties::{EnabledStatistics, WriterProperties},
        writer::SerializedFileWriter,
    },
    schema::types::SchemaDescriptor,
};

use super::{
    columns::Columns,
    group::{self, Encoded, Group},
};
use crate::{
    error::{Error, ErrorKind, Result},
    files::Destination,
    formats::arrow::record_batch,
    table::{Column, Encoder, Frame, Piece, Projection, Schema, Sink},
};

/// A column is written plainly once its dictionary holds as many 9x9 grids as half a group has rows.
const DICTIONARY_BYTES: usize = group::MAX_ROWS / 2 * 85;

pub(super) const ZSTD_LEVEL: i32 = 1;

pub(super) fn compression() -> Compression {
    Compression::ZSTD(ZstdLevel::try_new(ZSTD_LEVEL).expect("zstd has this level"))
}

type EncodedGroup = Result<Vec<Encoded>, ParquetError>;

/// A row group that waits for a worker.
struct Waiting {
    group: Group,
    columns: Arc<Columns>,
    leaves: SchemaDescriptor,
    writers: Vec<ArrowColumnWriter>,
    done: Sender<EncodedGroup>,
}

impl Waiting {
    fn encode(self) {
        _ = self.done.send(self.group.encode(&self.columns, &self.leaves, self.writers));
    }
}

/// What an encoder gives the sink.
struct Rows {
    columns: Arc<Columns>,
    /// Each with about how many bytes it takes.
    batches: Vec<(RecordBatch, usize)>,
}

struct File {
    /// It needs a target that can move between threads, so it writes to memory first.
    writer: SerializedFileWriter<Vec<u8>>,
    factory: ArrowRowGroupWriterFactory,
    columns: Arc<Columns>,
    /// For each column, at most how many categories it has beyond the first file's.
    new_categories: Vec<usize>,
}

impl File {
    fn open(columns: Arc<Columns>) -> Result<File, ParquetError> {
        let properties = WriterProperties::builder()
            .set_compression(compression())
            .set_dictionary_page_size_limit(DICTIONARY_BYTES)
            .set_statistics_enabled(EnabledStatistics::Chunk);
        let options = ArrowWriterOptions::new().with_properties(properties.build()).with_skip_arrow_metadata(true);
        let writer = ArrowWriter::try_new_with_options(Vec::new(), Arc::clone(&columns.stored), options)?;
        let (writer, factory) = writer.into_serialized_writer()?;
        Ok(File { writer, factory, new_categories: vec![0; columns.categories.len()], columns })
    }

    fn write_group(&mut self, encoded: EncodedGroup) -> Result<(), ParquetError> {
        let mut group = self.writer.next_row_group()?;
        for (column, new_categories) in encoded?.into_iter().zip(&mut self.new_categories) {
            if let Encoded::Categories(chunk) = &column {
                *new_categories += chunk.new_categories;
            }
            column.append_to(&mut group)?;
        }
        group.close().map(drop)
    }

    fn write_footer(&mut self) -> Result<(), ParquetError> {
        let note = encode_arrow_schema(&self.columns.noted(&self.new_categories));
        self.writer.append_key_value_metadata(KeyValue::new(ARROW_SCHEMA_META_KEY.to_owned(), note));
        self.writer.finish().map(drop)
    }
}

pub(crate) struct ParquetSink<'a> {
    destination: Destination<'a>,
    columns: Vec<Column>,
    select: Option<Vec<String>>,
    /// It is opened by the first piece, which brings the schema.
    file: Option<File>,
    gathered: Group,
    waiting: (Sender<Waiting>, Receiver<Waiting>),
    /// The groups that have been handed out and not yet written, in order.
    unwritten: VecDeque<Receiver<EncodedGroup>>,
    workers: Cell<usize>,
}

impl<'a> ParquetSink<'a> {
    pub fn new(columns: Vec<Column>, select: Option<Vec<String>>, destination: Destination<'a>) -> ParquetSink<'a> {
        ParquetSink {
            destination,
            columns,
            select,
            file: None,
            gathered: Group::default(),
            waiting: crossbeam_channel::unbounded(),
            unwritten: VecDeque::new(),
            workers: Cell::new(0),
        }
    }

    fn gather(&mut self, Rows { columns, batches }: Rows) -> Result<(), ParquetError> {
        if self.file.is_none() {
            self.file = Some(File::open(columns)?);
        }
        for (mut rows, bytes) in batches {
            let row_bytes = bytes.div_ceil(rows.num_rows().max(1));
            while rows.num_rows() > 0 {
                self.gathered.take_from(&mut rows, row_bytes);
                if rows.num_rows() > 0 {
                    self.hand_out()?;
                }
            }
        }
        Ok(())
    }

    fn hand_out(&mut self) -> Result<(), ParquetError> {
        let group = mem::take(&mut self.gathered);
        let Some(file) = self.file.as_ref().filter(|_| !group.is_empty()) else { return Ok(()) };
        let writers =
            file.factory.create_column_writers(file.writer.flushed_row_groups().len() + self.unwritten.len())?;
        let columns = Arc::clone(&file.columns);
        let leaves = file.writer.schema_descr().clone();
        let (done, result) = crossbeam_channel::bounded(1);
        self.unwritten.push_back(result);
        _ = self.waiting.0.send(Waiting { group, columns, leaves, writers, done });
        Ok(())
    }

    /// Writes the groups that are ready, or with `all`, every one.
    fn flush(&mut self, all: bool) -> Result<()> {
        while let Some(result) = self.unwritten.pop_front() {
            if !all && result.is_empty() {
                self.unwritten.push_front(result);
                break;
            }
            let encoded = result.recv().map_err(|_| Error::new(ErrorKind::Internal, "a worker panicked"))?;
            self.write_with(|file| file.write_group(encoded))?;
        }
        Ok(())
    }

    fn write_with(&mut self, write: impl FnOnce(&mut File) -> Result<(), ParquetError>) -> Result<()> {
        let file = self.file.as_mut().expect("the file is open");
        write(file).map_err(|error| unwritable(&self.destination, error))?;
        self.destination.write(file.writer.inner())?;
        file.writer.inner_mut().clear();
        Ok(())
    }

    /// Where no input had any columns. Some readers refuse a file that has none.
    fn columns_of_nothing(&self) -> Result<Columns> {
        let schema = Schema { names: vec![b"puzzle".to_vec()], ..Schema::default() };
        let selected = Projection::new(&schema, &self.columns, self.select.as_deref());
        Columns::new(&schema, &selected.or_else(|_| Projection::new(&schema, &self.columns, None))?)
    }
}

fn unwritable(destination: &Destination<'_>, error: ParquetError) -> Error {
    Error::input(&destination.name, format_args!("Parquet cannot hold these columns: {error}")).caused_by(error)
}

impl Sink for ParquetSink<'_> {
    fn encoder(&self) -> Box<dyn Encoder> {
        self.workers.update(|count| count + 1);
        let columns = self.columns.clone();
        let select = self.select.clone();
        let waiting = self.waiting.1.clone();
        Box::new(ParquetEncoder { columns, select, waiting, file: None, pending: Vec::new() })
    }

    fn write(&mut self, piece: Piece) -> Result<()> {
        let rows = *piece.downcast::<Rows>().expect("its encoder makes rows");
        self.gather(rows).map_err(|error| unwritable(&self.destination, error))?;
        // Rows must not pile up while each worker is in the middle of a batch with very many results.
        while self.waiting.1.len() > self.workers.get() {
            if let Ok(group) = self.waiting.1.try_recv() {
                group.encode();
            }
        }
        self.flush(false)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        let last = if self.file.is_some() {
            self.hand_out()
        } else {
            let columns = Arc::new(self.columns_of_nothing()?);
            self.gather(Rows { columns, batches: Vec::new() })
        };
        last.map_err(|error| unwritable(&self.destination, error))?;
        self.waiting.1.try_iter().for_each(Waiting::encode);
        self.flush(true)?;
        self.write_with(File::write_footer)?;
        self.destination.commit()
    }
}

struct ParquetEncoder {
    columns: Vec<Column>,
    select: Option<Vec<String>>,
    waiting: Receiver<Waiting>,
    /// The file of the last batch, its columns, and the output's.
    file: Option<(Arc<Schema>, Arc<Projection>, Arc<Columns>)>,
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
                let first = schema.first.as_ref().unwrap_or(schema);
                let select = self.select.as_deref();
                let projection = Projection::under_one_header(schema, &self.columns, select)?;
                let output = Columns::new(first, &Projection::under_one_header(first, &self.columns, select)?)?;
                self.file.insert((Arc::clone(schema), Arc::new(projection), Arc::new(output)))
            }
        };
        if opens_output {
            self.pending.push((RecordBatch::new_empty(Arc::clone(&output.stored)), 0));
        }
        Ok(Arc::clone(projection))
    }

    fn encode(&mut self, frame: &Frame<'_>) -> Result<()> {
        if let Some((.., output)) = self.file.as_ref().filter(|_| frame.len() > 0) {
            self.pending.push(record_batch(frame, &output.stored)?);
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
        let Some((.., columns)) = self.file.as_ref().filter(|_| !self.pending.is_empty()) else { return Ok(None) };
        Ok(Some(Box::new(Rows { columns: Arc::clone(columns), batches: mem::take(&mut self.pending) })))
    }
}
