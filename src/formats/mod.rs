//! Opening, sniffing, and a source and a sink for each format. It knows no solver.
//!
//! [`Files`] [`open`]s each input, [`sniff`]s its [`syntax`] from its first bytes, and has [`read`] hand out its parts.

#[cfg(feature = "parquet")]
mod arrow;
mod files;
mod folder;
#[cfg(feature = "parquet")]
mod memory;
pub(crate) mod npy;
mod open;
#[cfg(feature = "parquet")]
mod parquet;
mod read;
mod reading;
mod sniff;
mod survey;
mod syntax;
#[cfg(feature = "parquet")]
mod typed;
mod widening;
mod write;

pub(crate) use files::Files;
pub(crate) use folder::expand_folders;
#[cfg(feature = "parquet")]
pub use memory::GridColumn;
pub(crate) use open::Raw;
#[cfg(feature = "parquet")]
pub(crate) use parquet::encode_report;
pub(crate) use reading::Needs;
pub use reading::{InputFormat, Reading};
pub(crate) use sniff::is_json_with_no_grid;
pub use write::Format;
#[cfg(feature = "cli")]
pub(crate) use write::is_foreign;
pub(crate) use write::{Packing, Writing, write_field, write_loose};
