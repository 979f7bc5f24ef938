//! Helpers that the integration tests share.
#![allow(dead_code, reason = "each test program uses its own part")]

#[cfg(feature = "cli")]
pub mod folder;

use std::path::PathBuf;

/// A file of the public corpora, for a test that is ignored unless it is asked for.
pub fn corpus(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SUDOLANE_CORPORA").expect("SUDOLANE_CORPORA names the folder of corpora"))
        .join(name)
}
