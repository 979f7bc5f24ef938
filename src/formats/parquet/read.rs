//! Reading Parquet in parallel.
//!
//! A row group may hold a million rows, and a part only a few. So a group is cut into blocks, each decoded once, by
//! the first worker that needs it. A worker that would have to wait for that decodes one of the next blocks meanwhile.

use std::{
    collections::VecDeque,
    io,
    ops::Range,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use parquet::{
    arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder},
    basic::Compression,
    file::metadata::ColumnChunkMetaData,
};

use super::{pages::Pages, row_size::row_bytes, types::Types};
use crate::{
    files::SharedFile,
    formats::arrow::{Decoded, Reader, SLICE_BYTES, Slice, decoding},
};

const FORMAT: &str = "Parquet";

/// A few pages of each column, since the pages at a block's ends are unpacked twice.
const BLOCK_ROWS: usize = 1 << 16;
const BLOCK_BYTES: usize = 16 << 20;

/// Blocks of larger rows would be a small part of a page each, so such a group is read from start to end.
const MAX_ROW_BYTES_IN_BLOCKS: usize = 2 << 10;

/// Rows of lists can be skipped only by decoding them, so a group with more blocks of them is read from start to end.
const MAX_BLOCKS_OF_LISTS: usize = 4;

#[derive(Clone)]
struct File {
    pages: Pages,
    metadata: ArrowReaderMetadata,
}

impl File {
    fn group(&self, group: usize) -> ParquetRecordBatchReaderBuilder<Pages> {
        ParquetRecordBatchReaderBuilder::new_with_metadata(self.pages.clone(), self.metadata.clone())
            .with_row_groups(vec![group])
    }
}

struct Block {
    file: File,
    group: usize,
    rows: Range<usize>,
    row_bytes: usize,
    is_claimed: AtomicBool,
    decoded: OnceLock<Result<RecordBatch, String>>,
}

impl Block {
    fn decoded(&self) -> &Result<RecordBatch, String> {
        let decode = || {
            let (start, count) = (self.rows.start, self.rows.len());
            let mut reader =
                self.file.group(self.group).with_offset(start).with_limit(count).with_batch_size(count).build()?;
            Ok(reader.next().transpose()?.filter(|rows| rows.num_rows() == count).ok_or("some rows are missing")?)
        };
        self.decoded.get_or_init(|| decoding(FORMAT, decode).map_err(|error| error.to_string()))
    }
}

/// Some rows of the first of these blocks.
fn load(blocks: &[Arc<Block>], rows: Range<usize>) -> io::Result<RecordBatch> {
    for block in blocks.iter().take_while(|_| blocks[0].decoded.get().is_none()) {
        if !block.is_claimed.swap(true, Relaxed) {
            block.decoded();
        }
    }
    let decoded = blocks[0].decoded().as_ref();
    Ok(decoded
        .map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause.as_str()))?
        .slice(rows.start, rows.len()))
}

pub(crate) struct ParquetReader {
    file: File,
    threads: usize,
    /// The rows of each group.
    groups: Vec<usize>,
    has_lists: bool,
    lossy: Vec<(usize, &'static str)>,
    /// The group and the row at which the next block starts.
    next: (usize, usize),
    /// The size of the rows in that group, once a block of it is planned.
    row_bytes: usize,
    blocks: VecDeque<Arc<Block>>,
    /// The rows of the first block that have been handed out.
    taken: usize,
    /// What is left of a group that is read from start to end.
    stream: Option<Decoded>,
}

impl ParquetReader {
    pub fn open(file: SharedFile, threads: usize) -> io::Result<ParquetReader> {
        let pages = Pages(file);
        // The note of Arrow's types may hold one that only its writer knows. Parquet's own types are then enough.
        let load = |skips_note| {
            ArrowReaderMetadata::load(&pages, ArrowReaderOptions::new().with_skip_arrow_metadata(skips_note))
        };
        let mut metadata = decoding(FORMAT, || Ok(load(false).or_else(|_| load(true))?))?;
        let claimed = metadata.metadata().file_metadata().num_rows();
        let groups = metadata.metadata().row_groups();
        let chunks = || groups.iter().flat_map(|group| group.columns());
        if chunks().any(|chunk| matches!(chunk.compression(), Compression::BROTLI(_) | Compression::LZO)) {
            let cause = "it is compressed with Brotli or LZO; write it with Snappy, zstd, gzip or LZ4";
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        let groups = decoding(FORMAT, || {
            let start =
                |chunk: &ColumnChunkMetaData| chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
            if chunks().any(|chunk| start(chunk) < 0 || chunk.compressed_size() < 0) {
                return Err("a column lies outside the file".into());
            }
            let rows = groups.iter().map(|group| group.num_rows().try_into()).collect::<Result<Vec<usize>, _>>()?;
            let total: i128 = rows.iter().map(|&rows| rows as i128).sum();
            if total == claimed.into() { Ok(rows) } else { Err("its counts of rows disagree".into()) }
        })?;
        let has_lists = metadata.parquet_schema().columns().iter().any(|column| column.max_rep_level() > 0);
        let Types { schema, lossy } = decoding(FORMAT, || Ok(Types::of(&pages, &metadata)?))?;
        if schema != **metadata.schema() {
            let options = ArrowReaderOptions::new().with_schema(Arc::new(schema));
            metadata =
                decoding(FORMAT, || Ok(ArrowReaderMetadata::try_new(Arc::clone(metadata.metadata()), options)?))?;
        }
        Ok(ParquetReader {
            file: File { pages, metadata },
            threads,
            groups,
            has_lists,
            lossy,
            next: (0, 0),
            row_bytes: 0,
            blocks: VecDeque::new(),
            taken: 0,
            stream: None,
        })
    }

    /// Queues blocks until there is one for each worker and one more, or else starts a stream.
    fn plan(&mut self) -> io::Result<()> {
        while self.blocks.len() <= self.threads && self.stream.is_none() {
            let (group, start) = self.next;
            let Some(left) = self.groups.get(group).map(|rows| rows - start) else { break };
            if start == 0 && left > 0 {
                let File { pages, metadata } = &self.file;
                self.row_bytes = decoding(FORMAT, || Ok(row_bytes(pages, metadata.metadata().row_group(group))?))?;
            }
            let row_bytes = self.row_bytes.max(1);
            let mut end = start + left;
            let blocks = left.div_ceil(BLOCK_BYTES.div_ceil(row_bytes).min(BLOCK_ROWS));
            if blocks > 1 && row_bytes > MAX_ROW_BYTES_IN_BLOCKS || self.has_lists && blocks > MAX_BLOCKS_OF_LISTS {
                let batches = self.file.group(group).with_batch_size(SLICE_BYTES.div_ceil(row_bytes));
                self.stream = Some(Decoded::new(FORMAT, decoding(FORMAT, || Ok(batches.build()?))?));
            } else if blocks > 0 {
                end = start + left.div_ceil(blocks);
                self.blocks.push_back(Arc::new(Block {
                    file: self.file.clone(),
                    group,
                    rows: start..end,
                    row_bytes,
                    is_claimed: AtomicBool::new(false),
                    decoded: OnceLock::new(),
                }));
            }
            self.next = if end < self.groups[group] { (group, end) } else { (group + 1, 0) };
        }
        Ok(())
    }
}

impl Reader for ParquetReader {
    fn schema(&self) -> SchemaRef {
        Arc::clone(self.file.metadata.schema())
    }

    fn share(&self, rows: u64, _: f64) -> f64 {
        rows as f64 / self.file.metadata.metadata().file_metadata().num_rows().max(1) as f64
    }

    fn lossy_columns(&self) -> Vec<(usize, &'static str)> {
        self.lossy.clone()
    }

    fn count_rows(&mut self) -> io::Result<u64> {
        Ok(self.groups.iter().map(|&rows| rows as u64).sum())
    }

    fn next(&mut self, wanted: usize) -> io::Result<Option<Slice>> {
        self.plan()?;
        let Some(block) = self.blocks.front() else {
            let Some(stream) = &mut self.stream else { return Ok(None) };
            if let Some(slice) = stream.next(wanted)? {
                return Ok(Some(slice));
            }
            self.stream = None;
            return self.next(wanted);
        };
        let blocks = Vec::from(self.blocks.clone());
        let rows = self.taken..block.rows.len().min(self.taken + wanted.min(SLICE_BYTES.div_ceil(block.row_bytes)));
        self.taken = rows.end % block.rows.len();
        if self.taken == 0 {
            self.blocks.pop_front();
        }
        Ok(Some(Slice { rows: rows.len(), load: Box::new(move || load(&blocks, rows)) }))
    }
}
