//! Opening, sniffing, and a source and a sink for each format. It knows no solver.
//!
//! [`Files`] [`open`]s each input, [`sniff`]s its [`syntax`] from its first bytes, and has [`read`] hand out its parts.

mod files;
pub(crate) mod npy;
mod open;
mod read;
mod reading;
mod sniff;
mod syntax;
mod write;

pub(crate) use files::Files;
pub(crate) use open::{Raw, expand_folders};
pub use reading::InputFormat;
pub(crate) use reading::{Needs, Reading};
pub use write::Format;
pub(crate) use write::{Packing, Writing, write_field, write_loose};
