//! How large the rows of a row group are, before any is decoded. Its first rows say nothing about the rest.

use std::{
    io::{BufRead, BufReader},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use bytes::Bytes;
use parquet::{
    basic::Type as Physical,
    column::page::{Page, PageReader},
    errors::Result,
    file::{
        metadata::{ColumnChunkMetaData, RowGroupMetaData},
        reader::{ChunkReader, Length},
        serialized_reader::SerializedPageReader,
    },
};

use super::pages::{Pages, sizes};
use crate::files::SharedFile;

/// A chunk of this size may be as uneven as it likes.
const SMALL_CHUNK_BYTES: u64 = 16 << 20;

/// About the bytes of a decoded row, where the rows are largest.
pub(super) fn row_bytes(pages: &Pages, group: &RowGroupMetaData) -> Result<usize> {
    let rows = group.num_rows().max(1) as u64;
    let mut total = 0u64;
    for chunk in group.columns() {
        total = total.saturating_add(chunk_bytes(pages, chunk, rows)?);
    }
    Ok(total.div_ceil(rows).try_into().unwrap_or(usize::MAX).max(1))
}

/// The size of the chunk if all of it were like its largest values.
fn chunk_bytes(pages: &Pages, chunk: &ColumnChunkMetaData, rows: u64) -> Result<u64> {
    let values = chunk.num_values().max(0) as u64;
    let value_bytes = match chunk.column_type() {
        Physical::BYTE_ARRAY => match chunk.unencoded_byte_array_data_bytes().map(|bytes| bytes as u64) {
            Some(bytes) if bytes <= SMALL_CHUNK_BYTES => return Ok(bytes),
            stated => largest_value(pages, chunk, rows)?.max(stated.unwrap_or(0) / values.max(1)),
        },
        Physical::FIXED_LEN_BYTE_ARRAY => chunk.column_descr().type_length().max(0) as u64,
        Physical::BOOLEAN | Physical::INT32 | Physical::FLOAT => 4,
        Physical::INT64 | Physical::INT96 | Physical::DOUBLE => 8,
    };
    Ok(values.saturating_mul(value_bytes))
}

/// The longest string of the dictionary, or the mean of the page with the longest ones.
fn largest_value(pages: &Pages, chunk: &ColumnChunkMetaData, rows: u64) -> Result<u64> {
    let measured = Arc::new(Measured { pages: pages.clone(), largest: AtomicU64::new(0) });
    let mut reader = SerializedPageReader::new(Arc::clone(&measured), chunk, rows as usize, None)?;
    while let Some(page) = reader.peek_next_page()? {
        if !page.is_dict {
            reader.skip_next_page()?;
        } else if let Some(Page::DictionaryPage { buf, .. }) = reader.get_next_page()? {
            let mut rest = &buf[..];
            while let Some((length, text)) = rest.split_first_chunk() {
                let length = text.len().min(u32::from_le_bytes(*length) as usize);
                measured.largest.fetch_max(length as u64, Relaxed);
                rest = &text[length..];
            }
        }
    }
    Ok(measured.largest.load(Relaxed))
}

/// Notes the size of the values in each page whose header is read, which the page reader does not tell.
struct Measured {
    pages: Pages,
    largest: AtomicU64,
}

impl Length for Measured {
    fn len(&self) -> u64 {
        self.pages.len()
    }
}

impl ChunkReader for Measured {
    type T = BufReader<SharedFile>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        let mut reader = self.pages.get_read(start)?;
        if let Some((_, bytes, values @ 1..)) = sizes(reader.fill_buf()?) {
            self.largest.fetch_max(bytes / values, Relaxed);
        }
        Ok(reader)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        self.pages.get_bytes(start, length)
    }
}
