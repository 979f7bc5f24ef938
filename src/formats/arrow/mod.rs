//! Typed columns: Arrow's own files, and what Parquet and NumPy share with them.

mod columns;
mod ipc;
mod pandas;
mod path_columns;
mod reader;
mod records;
mod stored;
mod text;

pub(super) use columns::{arrow_schema, record_batch};
pub(super) use ipc::{open_file, open_stream};
pub(super) use pandas::RangeIndex;
pub(super) use path_columns::{with_path_columns, with_path_fields};
pub(super) use reader::{Decoded, Reader, SLICE_BYTES, Slice, decoding};
pub(super) use stored::{is_categorical, stored_type, unstorable_part, with_leaves};
pub(super) use text::{MAX_TEXT, grid_depth, printer, text_or_hex};
