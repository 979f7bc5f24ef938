//! A column of categories, whose dictionary page lists them in their own order, used or not.
//!
//! That page is all that pandas learns them from, and the `parquet` crate fills it in the order of first use.

use std::collections::HashMap;

use arrow_array::{Array, ArrayRef, cast::AsArray};
use arrow_schema::DataType;
use bytes::Bytes;
use parquet::{
    basic::Encoding,
    column::{
        page::{CompressedPage, Page, PageWriter},
        writer::ColumnCloseResult,
    },
    errors::Result,
    file::{
        metadata::{ColumnChunkMetaData, OffsetIndexBuilder},
        writer::{SerializedPageWriter, TrackedWrite},
    },
    schema::types::ColumnDescPtr,
};

use super::write::{ZSTD_LEVEL, compression};

/// A column chunk of two pages.
pub(super) struct CategoryChunk {
    pub bytes: Bytes,
    pub facts: ColumnCloseResult,
    /// The values that were not among the known categories.
    pub new_categories: usize,
}

/// Encodes the strings of a row group, which come in several arrays.
pub(super) fn encode(column: ColumnDescPtr, categories: &ArrayRef, arrays: &[&ArrayRef]) -> Result<CategoryChunk> {
    let mut dictionary = Dictionary::default();
    for category in strings(categories).flatten() {
        dictionary.key_of(category);
    }
    let known = dictionary.keys.len();
    let values = arrays.iter().flat_map(|array| strings(array));
    let keys: Vec<Option<u32>> = values.map(|value| value.map(|value| dictionary.key_of(value))).collect();
    let size = dictionary.keys.len();
    let rows = keys.len();

    let mut chunk = TrackedWrite::new(Vec::new());
    let mut writer = SerializedPageWriter::new(&mut chunk);
    let compressed = |plain: &[u8]| zstd::bulk::compress(plain, ZSTD_LEVEL).map(Bytes::from);
    let buf = compressed(&dictionary.page)?;
    let encoding = Encoding::PLAIN;
    let page = Page::DictionaryPage { buf, num_values: size as u32, encoding, is_sorted: false };
    let first = writer.write_page(CompressedPage::new(page, dictionary.page.len()))?;
    let plain = data_page(&keys, size, column.max_def_level() > 0);
    let page = Page::DataPage {
        buf: compressed(&plain)?,
        num_values: rows as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let second = writer.write_page(CompressedPage::new(page, plain.len()))?;
    writer.close()?;
    let bytes = Bytes::from(chunk.into_inner()?);

    let metadata = ColumnChunkMetaData::builder(column)
        .set_compression(compression())
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_num_values(rows as i64)
        .set_total_compressed_size(bytes.len() as i64)
        .set_total_uncompressed_size((first.uncompressed_size + second.uncompressed_size) as i64)
        .set_dictionary_page_offset(Some(0))
        .set_data_page_offset(second.offset as i64)
        .build()?;
    let mut offsets = OffsetIndexBuilder::new();
    offsets.append_row_count(rows as i64);
    offsets.append_offset_and_size(second.offset as i64, second.compressed_size as i32);
    let facts = ColumnCloseResult {
        bytes_written: bytes.len() as u64,
        rows_written: rows as u64,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: Some(offsets.build()),
    };
    Ok(CategoryChunk { bytes, facts, new_categories: size - known })
}

fn strings(array: &ArrayRef) -> Box<dyn Iterator<Item = Option<&[u8]>> + '_> {
    fn bytes(text: Option<&str>) -> Option<&[u8]> {
        text.map(str::as_bytes)
    }
    match array.data_type() {
        DataType::LargeUtf8 => Box::new(array.as_string::<i64>().iter().map(bytes)),
        DataType::Utf8View => Box::new(array.as_string_view().iter().map(bytes)),
        DataType::Binary => Box::new(array.as_binary::<i32>().iter()),
        DataType::LargeBinary => Box::new(array.as_binary::<i64>().iter()),
        DataType::BinaryView => Box::new(array.as_binary_view().iter()),
        _ => Box::new(array.as_string::<i32>().iter().map(bytes)),
    }
}

#[derive(Default)]
struct Dictionary<'a> {
    keys: HashMap<&'a [u8], u32>,
    /// Each value after its length.
    page: Vec<u8>,
}

impl<'a> Dictionary<'a> {
    fn key_of(&mut self, value: &'a [u8]) -> u32 {
        let next = self.keys.len() as u32;
        *self.keys.entry(value).or_insert_with(|| {
            self.page.extend((value.len() as u32).to_le_bytes());
            self.page.extend(value);
            next
        })
    }
}

/// A bit for each row that says whether it has a value, and then the keys. Those take whole bytes, and zstd packs them.
fn data_page(keys: &[Option<u32>], dictionary_size: usize, is_nullable: bool) -> Vec<u8> {
    let mut page = Vec::new();
    if is_nullable {
        let mut levels = run_header(keys.len());
        levels
            .extend(keys.chunks(8).map(|eight| eight.iter().rfold(0, |bits, key| bits << 1 | u8::from(key.is_some()))));
        page.extend((levels.len() as u32).to_le_bytes());
        page.extend(levels);
    }
    let count = keys.iter().flatten().count();
    let width = dictionary_size.max(1).ilog(256) as usize + 1;
    page.push(8 * width as u8);
    page.extend(run_header(count));
    for key in keys.iter().flatten() {
        page.extend(&key.to_le_bytes()[..width]);
    }
    page.resize(page.len() + (count.next_multiple_of(8) - count) * width, 0);
    page
}

/// What starts a run of bit-packed values: the number of eights, doubled and plus 1, seven bits at a time.
fn run_header(values: usize) -> Vec<u8> {
    let mut number = values.div_ceil(8) * 2 + 1;
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}
