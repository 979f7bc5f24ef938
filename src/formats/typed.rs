//! The source for files of typed columns. Each value also becomes a field of text, so the rules for choosing a column
//! and for reading a grid are those of any table.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufReader},
    sync::Arc,
};

use arrow_array::{RecordBatch, cast::AsArray};
use arrow_schema::DataType;

use super::{
    Reading,
    arrow::{self, MAX_TEXT, RangeIndex, Reader, SLICE_BYTES, Slice, grid_depth, printer},
    folder::holds_tokens,
    npy::{self, NpyReader},
    open::Typed,
    parquet::ParquetReader,
    read::{Feed, PuzzleReader},
    sniff::{columns, notation},
    syntax::names,
};
use crate::{
    error::{Error, ErrorKind, Result},
    files::SharedFile,
    grid::Notation,
    table::{Batch, Field, Fields, InputLayout, Schema, Span},
};

/// The rows that settle the columns. If they hold no grid, the sample grows.
const SAMPLE_ROWS: usize = 128;
const MAX_SAMPLE_ROWS: usize = 1 << 16;

/// About the most that a sample should hold.
const MAX_SAMPLE_BYTES: usize = 16 << 20;

pub(super) fn hand_out(feed: &mut Feed<'_>, name: &str, format: Typed, file: File) -> Result<()> {
    let file = SharedFile::new(file).map_err(|error| Error::io(name, error))?;
    let mut archives = Vec::new();
    let reader = open(format, name, file.clone(), &mut archives, feed);
    read(feed, name, &mut *reader.map_err(|error| unreadable(name, error))?, Some(&file))
}

/// The arrays of an archive borrow a handle each, from `archives`.
fn open<'a>(
    format: Typed,
    name: &str,
    file: SharedFile,
    archives: &'a mut Vec<npy::Archive>,
    feed: &Feed<'_>,
) -> io::Result<Box<dyn Reader + 'a>> {
    let array = |file| npy::Array::open(BufReader::new(file));
    match format {
        Typed::Parquet => with_index(&|| Ok(Box::new(ParquetReader::open(file.clone(), feed.threads)?)), feed),
        Typed::ArrowFile => with_index(&|| Ok(Box::new(arrow::open_file(file.clone())?)), feed),
        Typed::ArrowStream => with_index(&|| Ok(Box::new(arrow::open_stream(file.clone())?)), feed),
        Typed::Npy => Ok(Box::new(NpyReader::of_grids(array(file)?, None, holds_tokens(name))?)),
        Typed::LabelledNpy(labels) => {
            let labels = array(SharedFile::new(labels)?);
            let labels = labels.map_err(|error| io::Error::new(error.kind(), format!("its labels: {error}")))?;
            Ok(Box::new(NpyReader::of_grids(array(file)?, Some(labels), holds_tokens(name))?))
        }
        Typed::Npz(archive) => {
            archives.resize(archive.names.len(), archive.clone());
            let arrays = archives.iter_mut().enumerate().map(|(index, archive)| archive.array(index));
            let columns = archive.names.iter().zip(arrays).map(|(name, array)| Ok((name.clone(), array?)));
            Ok(Box::new(NpyReader::new(columns.collect::<io::Result<_>>()?, feed.reading.column.as_deref())?))
        }
    }
}

/// Opens a table, and makes a column of an index that pandas has only noted.
fn with_index(open: &dyn Fn() -> io::Result<Box<dyn Reader>>, feed: &Feed<'_>) -> io::Result<Box<dyn Reader>> {
    let mut reader = open()?;
    // One with no name means something only to pandas. In a set of files it says where each was cut.
    let is_kept = |index: &RangeIndex| index.is_named() || feed.reading.needs.types && feed.has_one_file;
    let Some(index) = RangeIndex::of(&reader.schema()).filter(is_kept) else { return Ok(reader) };
    let rows = reader.count_rows()?;
    if index.has_length(rows) { Ok(index.added_to(open()?)) } else { open() }
}

fn unreadable(name: &str, error: io::Error) -> Error {
    if error.raw_os_error().is_some() { Error::io(name, error) } else { Error::input(name, &error).caused_by(error) }
}

/// `file` is what the reader reads, for the progress.
pub(super) fn read(feed: &mut Feed<'_>, name: &str, reader: &mut dyn Reader, file: Option<&SharedFile>) -> Result<()> {
    let mut sample = Sample::default();
    let schema = sample.settle(reader, &feed.reading, name)?;
    let schema = feed.register(schema);
    let most = (SLICE_BYTES * sample.rows).div_ceil(sample.bytes.max(1)).max(1);
    let mut done = 0;
    let mut slices = sample.slices;
    loop {
        let rows = feed.wanted_rows().min(most);
        let slice = match slices.pop_front() {
            Some(sampled) if sampled.num_rows() > rows => {
                slices.push_front(sampled.slice(rows, sampled.num_rows() - rows));
                Some(sampled.slice(0, rows).into())
            }
            Some(sampled) => Some(sampled.into()),
            None => reader.next(rows).map_err(|error| unreadable(name, error))?,
        };
        let Some(Slice { rows, load }) = slice else { return Ok(()) };
        let schema = Arc::clone(&schema);
        let first = done + 1;
        done += rows as u64;
        if let Some(file) = file {
            feed.meter().reach(reader.share(done, file.share_read()) * file.length() as f64);
        }
        let part = move |batch: &mut Batch| {
            fill(batch, &schema, load().map_err(|error| unreadable(&schema.file, error))?, first)
        };
        feed.push(rows, Box::new(part))?;
    }
}

#[derive(Default)]
struct Sample {
    slices: VecDeque<RecordBatch>,
    fields: Fields,
    rows: usize,
    bytes: usize,
}

impl Sample {
    /// Reads rows until it is clear which column holds the puzzles. There is then at least one slice.
    fn settle(&mut self, reader: &mut dyn Reader, reading: &Reading, name: &str) -> Result<Schema> {
        let arrow = reader.schema();
        let mut wanted = SAMPLE_ROWS;
        loop {
            while self.rows < wanted && self.bytes < MAX_SAMPLE_BYTES {
                let slice = reader.next(wanted - self.rows);
                let rows = slice.and_then(|slice| slice.map(|slice| (slice.load)()).transpose());
                let Some(rows) = rows.map_err(|error| unreadable(name, error))? else { break };
                add_fields(&rows, 0, &mut self.fields).map_err(|error| error.at(name))?;
                self.rows += rows.num_rows();
                self.bytes = self.fields.text.len();
                self.slices.push_back(rows);
            }
            if self.rows == 0 {
                self.slices.push_back(RecordBatch::new_empty(Arc::clone(&arrow)));
            }
            let dictionaries = self.slices[0].columns().iter().map(|column| column.as_any_dictionary_opt());
            let mut schema = Schema {
                file: name.to_owned(),
                layout: InputLayout::Typed,
                names: arrow.fields().iter().map(|field| field.name().clone().into_bytes()).collect(),
                is_named: !arrow.fields().is_empty(),
                extracts: reading.extract,
                arrow: Some(Arc::clone(&arrow)),
                categories: dictionaries.map(|column| Some(Arc::clone(column?.values()))).collect(),
                lossy: reader.lossy_columns(),
                ..Schema::default()
            };
            if schema.is_empty() {
                return if self.rows == 0 { Ok(schema) } else { Err(Error::input(name, "it has no columns")) };
            }
            schema.notation = self.notation(&schema, reading).map_err(|error| error.at(name))?;
            let evidence =
                columns::choose(&mut schema, &self.fields, self.rows, reading).map_err(|error| error.at(name))?;
            if evidence.grids > 0 || self.rows == 0 {
                return Ok(schema);
            } else if self.rows < wanted || wanted == MAX_SAMPLE_ROWS {
                let data_type = arrow.field(schema.puzzle.column).data_type();
                return check_choice(&schema, data_type, reading).map(|()| schema).map_err(|error| error.at(name));
            }
            wanted *= 8;
        }
    }

    fn notation(&self, schema: &Schema, reading: &Reading) -> Result<Notation> {
        let fields =
            (0..self.rows).flat_map(|row| (0..schema.names.len()).map(move |column| self.fields.get(row, column)));
        let texts: Vec<_> = fields.map(Field::text).collect();
        notation::find(&texts.iter().map(AsRef::as_ref).collect::<Vec<_>>(), reading.stated, |notation| {
            Ok(columns::choose(&mut Schema { notation, ..schema.clone() }, &self.fields, self.rows, reading)?.grids)
        })
    }
}

/// With no grid in the sample, a column is still taken for malformed puzzles if it is meant for them and could hold one.
fn check_choice(schema: &Schema, data_type: &DataType, reading: &Reading) -> Result<()> {
    let is_meant = reading.column.is_some()
        || schema.names.len() == 1
        || names::is_for_puzzles(&schema.names[schema.puzzle.column]);
    let may_be_inside = schema.extracts || !schema.puzzle.path.is_empty();
    let cause = match schema.name_of(&schema.puzzle) {
        _ if !is_meant => "no column holds puzzles, as strings or as lists of numbers".to_owned(),
        _ if may_be_inside || grid_depth(data_type).is_some() => return Ok(()),
        name => format!("column {name:?} is {data_type}, and puzzles are strings or lists of numbers"),
    };
    Err(Error::new(ErrorKind::Input, cause).see("column"))
}

/// Makes a batch of rows whose numbers start at `first`.
fn fill(batch: &mut Batch, schema: &Arc<Schema>, rows: RecordBatch, first: u64) -> Result<()> {
    batch.reset(schema);
    batch.fields.text.clear();
    add_fields(&rows, schema.puzzle.column, &mut batch.fields).map_err(|error| error.at(&schema.file))?;
    let mut puzzles = PuzzleReader::new(schema);
    let numbers = first..first + rows.num_rows() as u64;
    for number in numbers.clone() {
        batch.push(number, |fields, row, cells| puzzles.read(fields, row, cells));
    }
    batch.extent = numbers;
    batch.is_first = first == 1;
    batch.size = batch.fields.text.len();
    batch.arrays = Some(rows);
    Ok(())
}

/// A row has no text of its own, so one column stands as its record.
fn add_fields(rows: &RecordBatch, record: usize, fields: &mut Fields) -> Result<()> {
    let printers: Vec<_> = rows.columns().iter().map(|column| printer(column)).collect();
    let mut spans = Vec::with_capacity(printers.len());
    for row in 0..rows.num_rows() {
        spans.extend(printers.iter().map(|print| {
            let start = fields.text.len();
            let kind = print(row, &mut fields.text);
            (kind, Span::from(start..fields.text.len()))
        }));
        if fields.text.len() > MAX_TEXT {
            return Err(Error::new(ErrorKind::Input, "its rows are too large: a few of them take over 256 MiB"));
        }
        fields.begin_row(spans.get(record).map_or_else(Span::default, |field| field.1), false);
        for (kind, span) in spans.drain(..) {
            fields.push(kind, span);
        }
    }
    Ok(())
}
