//! Typed columns: Arrow's own files, and what Parquet and NumPy share with them.

mod columns;
mod ipc;
mod reader;
mod records;
mod text;

pub(super) use columns::{arrow_schema, record_batch};
pub(super) use ipc::{open_file, open_stream};
pub(super) use reader::{Decoded, Reader, Slice, Wanted, decoding};
pub(super) use text::MAX_TEXT;
pub use text::grid_depth;
pub(crate) use text::printer;
