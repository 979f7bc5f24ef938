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
        match unpacked_size(reader.fill_buf()?) {
            Some(size) if size > MAX_PAGE_BYTES.max(self.len() * MAX_EXPANSION) => {
                Err(ParquetError::General(format!("a page claims to hold {size} bytes")))
            }
            _ => Ok(reader),
        }
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        Ok(self.0.bytes(start, length)?.into())
    }
}

/// A page's header starts with its type and its unpacked size. In Thrift, each is the byte 0x15 and then twice the
/// number, seven bits at a time.
fn unpacked_size(header: &[u8]) -> Option<u64> {
    let [0x15, _, 0x15, number @ ..] = header else { return None };
    let last = number.iter().take(9).position(|byte| byte & 0x80 == 0)?;
    Some(number[..=last].iter().rfold(0, |size, byte| size << 7 | u64::from(byte & 0x7f)) / 2)
}
