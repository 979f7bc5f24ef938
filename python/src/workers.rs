//! Work on every core, with the GIL released and Ctrl-C answered.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// How often Python's signal handlers get to run. Each time takes the GIL.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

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

/// A daemon thread may still be in a call when Python exits. Its work is then stopped as if by a signal.
fn check_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or_else(|| Err(PyRuntimeError::new_err("Python is exiting")))
}

/// Runs `work` in a rayon pool, while this thread watches for signals.
///
/// The pool's threads end with the call. So none is ever missing in a forked child, as those of a lasting pool are.
pub fn on_pool<T: Send>(py: Python<'_>, threads: usize, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let (stop, (sender, receiver)) = (&Stop::default(), mpsc::channel());
    py.detach(move || {
        ThreadPoolBuilder::new().num_threads(threads).build_scoped(ThreadBuilder::run, |pool| {
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| _ = sender.send(work(stop)));
                watch(&receiver, stop)
            })
        })
    })
    .map_err(|error| PyRuntimeError::new_err(format!("cannot start {threads} threads: {error}")))?
}

/// Runs `work` on one other thread, while this one watches for signals. After a signal it is waited for, so that it
/// can clean up, unless it `may_block` on a pipe for good.
pub fn on_thread<T: Send + 'static>(
    py: Python<'_>,
    may_block: bool,
    work: impl FnOnce(&Stop) -> T + Send + 'static,
) -> PyResult<T> {
    let (stop, (sender, receiver)) = (Arc::new(Stop::default()), mpsc::channel());
    let its_stop = Arc::clone(&stop);
    let thread = thread::Builder::new().spawn(move || _ = sender.send(work(&its_stop)))?;
    py.detach(move || {
        let result = watch(&receiver, &stop);
        if !may_block || !matches!(receiver.recv_timeout(10 * SIGNAL_INTERVAL), Err(RecvTimeoutError::Timeout)) {
            _ = thread.join();
        }
        result
    })
}

fn watch<T>(result: &Receiver<T>, stop: &Stop) -> PyResult<T> {
    loop {
        match result.recv_timeout(SIGNAL_INTERVAL) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => check_signals().inspect_err(|_| stop.0.store(true, Relaxed))?,
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("a worker panicked")),
        }
    }
}
