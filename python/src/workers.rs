//! Work on every core, with the GIL released and Ctrl-C answered.

use std::{
    num::NonZero,
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

/// How often Python's signal handlers get to run. Each time takes the GIL.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// Tells workers that the call has been interrupted, and that their results will be thrown away.
#[derive(Default)]
pub struct Stop(AtomicBool);

impl Stop {
    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}

pub fn every_core() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

pub fn check_signals() -> PyResult<()> {
    Python::attach(|py| py.check_signals())
}

/// Runs `work` in a rayon pool, while this thread watches for signals.
///
/// The pool's threads end with the call. So none is ever missing in a forked child, as those of a lasting pool are.
pub fn on_pool<T: Send>(py: Python<'_>, threads: usize, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        ThreadPoolBuilder::new().num_threads(threads).build_scoped(ThreadBuilder::run, |pool| watch(pool, work))
    })
    .map_err(|error| PyRuntimeError::new_err(format!("cannot start {threads} threads: {error}")))?
}

fn watch<T: Send>(pool: &ThreadPool, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let (stop, (sender, receiver)) = (&Stop::default(), mpsc::channel());
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| _ = sender.send(work(stop)));
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => check_signals().inspect_err(|_| stop.0.store(true, Relaxed))?,
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("a worker panicked")),
            }
        }
    })
}
