//! A Parquet file's bytes, with the sizes that it claims checked before memory is taken for them.

use std::io::{BufRead, BufReader};

use bytes::Bytes;
use parquet::{
    errors::{ParquetError, Result},
    file::reader::{ChunkReader, Length},
};

use crate::files::SharedFile;

/// Writers aim at pages of one megabyte, or of a hundred at most. A larger one must be large in the file too.
const MAX_PAGE_BYTES: u64 = 128 << 20;
const MAX_EXPANSION: u64 = 100;

const DICTIONARY_PAGE: u64 = 2;

#[derive(Clone)]
pub(super) struct Pages(pub SharedFile);

impl Length for Pages {
    fn len(&self) -> u64 {
        self.0.length()
    }
}

impl ChunkReader for Pages {
    type T = BufReader<SharedFile>;

    /// But for the file's last bytes, this is called only to read a page's header.
    fn get_read(&self, start: u64) -> Result<Self::T> {
        let mut reader = BufReader::with_capacity(1024, self.0.at(start));
        let claim = match sizes(reader.fill_buf()?) {
            Some((_, bytes, _)) if bytes > MAX_PAGE_BYTES.max(self.len() * MAX_EXPANSION) => format!("{bytes} bytes"),
            Some((DICTIONARY_PAGE, bytes, values)) if values > bytes => format!("{values} values in {bytes} bytes"),
            _ => return Ok(reader),
        };
        Err(ParquetError::General(format!("a page claims to hold {claim}")))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        Ok(self.0.bytes(start, length)?.into())
    }
}

/// A page's type, its unpacked size and its number of values.
///
/// Its header is in Thrift: the type, two sizes, perhaps a checksum, and then a struct that starts with that number.
pub(super) fn sizes(mut header: &[u8]) -> Option<(u64, u64, u64)> {
    let (kind, bytes) = (take_integer(&mut header)?, take_integer(&mut header)?);
    while take_integer(&mut header).is_some() {}
    Some((kind, bytes, header.get(1..).and_then(|mut inner| take_integer(&mut inner)).unwrap_or(0)))
}

/// A field that is an integer is the byte 0x15 and then twice the number, seven bits at a time.
fn take_integer(fields: &mut &[u8]) -> Option<u64> {
    let rest = fields.strip_prefix(&[0x15])?;
    let number;
    (number, *fields) = rest.split_at(rest.iter().take(9).position(|byte| byte & 0x80 == 0)? + 1);
    Some(number.iter().rfold(0, |twice, byte| twice << 7 | u64::from(byte & 0x7f)) / 2)
}
