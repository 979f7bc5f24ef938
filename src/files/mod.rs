//! Where bytes come from and go to, whatever they mean.

mod appender;
mod destination;
mod digest;
mod guard;
mod input;
mod output;
mod placement;
mod shared_file;
mod staged;

pub(crate) use destination::Destination;
pub(crate) use digest::{Digest, Fingerprint};
pub(crate) use guard::{Guard, Stamps};
pub use input::Input;
pub(crate) use input::Origin;
pub use output::Output;
pub(crate) use placement::{PathColumn, Placement};
pub(crate) use shared_file::{FileAt, SharedFile};
pub(crate) use staged::{Staged, StagedFolder};
#[cfg(feature = "cli")]
pub(crate) use staged::{abandon_all, list_unfinished};
