//! Ctrl-C. A worker may be deep in a search, so the process does not wait for it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::EXIT_INTERRUPTED;
use crate::{
    error::{Error, Result},
    files::{abandon_all_and_exit, list_unfinished},
};

static WINDS_DOWN: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn install() {
    list_unfinished();
    // This fails only if an earlier call has set it.
    _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Relaxed) || !WINDS_DOWN.load(Relaxed) {
            abandon_all_and_exit(EXIT_INTERRUPTED);
        }
    });
}

/// For a command that has other programs to stop: the first Ctrl-C only makes [`check`] fail.
pub(super) fn wind_down_first() {
    WINDS_DOWN.store(true, Relaxed);
}

pub(super) fn check() -> Result<()> {
    if IS_INTERRUPTED.load(Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
}
