//! NumPy's arrays: one in a `.npy` file, or several in an `.npz` archive.

mod archive;
mod array;
mod element;
#[cfg(feature = "parquet")]
mod grids;
mod header;
#[cfg(feature = "parquet")]
mod read;
mod write;

use std::io::{self, Read};

pub(crate) use archive::Archive;
pub(crate) use array::Array;
pub(crate) use header::{HEADER_BYTES, header};
#[cfg(feature = "parquet")]
pub(super) use read::NpyReader;
pub(super) use write::NpySink;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

/// Memory is taken as the bytes arrive, since a header may claim any size.
fn read_exactly(reader: &mut dyn Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count.min(1 << 23));
    if reader.take(count as u64).read_to_end(&mut bytes)? < count {
        return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the array is cut short"));
    }
    Ok(bytes)
}
