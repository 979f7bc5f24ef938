//! Helpers that the integration tests share.
#![allow(dead_code, reason = "each test program uses its own part")]

#[cfg(feature = "cli")]
pub mod folder;

use std::path::PathBuf;

/// A file of the public corpora, if `SUDOLANE_CORPORA` names their folder.
pub fn corpus(name: &str) -> Option<PathBuf> {
    std::env::var_os("SUDOLANE_CORPORA").map(|folder| PathBuf::from(folder).join(name))
}
