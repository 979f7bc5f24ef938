//! Ctrl-C, and the other signals that ask for an end. A worker may be deep in a search, so nothing waits for it.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};

use signal_hook::consts::SIGINT;

use super::EXIT_INTERRUPTED;
use crate::{
    error::{Error, Result},
    files::{abandon_all, list_unfinished},
};

static WINDS_DOWN: AtomicBool = AtomicBool::new(false);

/// The signal that has come, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);

pub(super) fn install() {
    list_unfinished();
    // Without handlers the command still works, and a signal only leaves litter.
    _ = listen();
}

/// For a command that has other programs to stop: the first signal only makes [`check`] fail.
pub(super) fn wind_down_first() {
    WINDS_DOWN.store(true, Relaxed);
}

pub(super) fn check() -> Result<()> {
    if SIGNAL.load(Relaxed) == 0 { Ok(()) } else { Err(Error::interrupted()) }
}

/// Has the signal end the process, so that its parent sees which it was: a shell's loop stops only then.
pub(super) fn end() -> u8 {
    let signal = SIGNAL.load(Relaxed);
    if cfg!(unix) && signal != 0 {
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    EXIT_INTERRUPTED
}

fn receive(signal: i32) {
    if SIGNAL.swap(signal, Relaxed) != 0 || !WINDS_DOWN.load(Relaxed) {
        let _nothing_new_starts = abandon_all();
        std::process::exit(end().into());
    }
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM, SIGXFSZ};

    // Only Linux shows safe code what is ignored. Elsewhere, a hang-up is left alone for the sake of `nohup`.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded = |signal: &i32| ignored.unwrap_or(1 << (SIGHUP - 1)) >> (signal - 1) & 1 == 0;

    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP, SIGXFSZ].into_iter().filter(is_heeded))?;
    // Once the limit on file sizes no longer kills, it fails a write as a full disk does.
    let relay = move || signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(receive);
    std::thread::Builder::new().name("signals".to_owned()).spawn(relay).map(drop)
}

#[cfg(windows)]
fn listen() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| receive(SIGINT))
}
