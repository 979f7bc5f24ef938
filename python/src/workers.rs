//! Calls into the engine, with the GIL released and Ctrl-C answered.

use std::{
    num::NonZero,
    sync::{
        Arc, Mutex, OnceLock,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use sudolane::{Error, Workers};

use crate::error::exception;

/// How often Python's signal handlers get to run. Each time takes the GIL.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// The exception that a call is to end with, whatever its workers then give.
#[derive(Default)]
pub struct Stop(OnceLock<PyErr>);

impl Stop {
    pub fn is_set(&self) -> bool {
        self.0.get().is_some()
    }

    /// Only the first counts.
    pub fn set(&self, exception: PyErr) {
        _ = self.0.set(exception);
    }

    /// A daemon thread may still be in a call when Python exits. Its work is then stopped as if by a signal.
    fn look_for_signals(&self) {
        let exiting = || Err(PyRuntimeError::new_err("Python is exiting"));
        if let Err(exception) = Python::try_attach(|py| py.check_signals()).unwrap_or_else(exiting) {
            self.set(exception);
        }
    }

    /// `None` if the call is stopped first, or the worker has panicked.
    fn wait_for<T>(&self, result: &Receiver<T>) -> Option<T> {
        while !self.is_set() {
            match result.recv_timeout(SIGNAL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => self.look_for_signals(),
                received => return received.ok(),
            }
        }
        None
    }

    fn outcome<T>(&self, py: Python<'_>, result: Option<Result<T, Error>>) -> PyResult<T> {
        match self.0.get() {
            Some(exception) => Err(exception.clone_ref(py)),
            None => result.ok_or_else(|| PyRuntimeError::new_err("a worker panicked"))?.map_err(exception),
        }
    }
}

pub fn every_core() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Gives `work` so many workers, which a signal stops. Their threads end with the call, so none is ever missing in a
/// forked child, as those of a lasting pool are.
pub fn watched<T: Send>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Workers<'_>, &Stop) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let stop = &Stop::default();
    let result = py.detach(|| {
        if threads <= 1 {
            return Some(work(&on_this_thread(stop), stop));
        }
        // Only the calling thread can run signal handlers, so it does nothing else.
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            let workers = Workers::default().threads(threads).stop_when(|| stop.is_set());
            if let Err(error) =
                thread::Builder::new().spawn_scoped(scope, move || _ = sender.send(work(&workers, stop)))
            {
                stop.set(error.into());
            }
            stop.wait_for(&receiver)
        })
    });
    stop.outcome(py, result)
}

fn on_this_thread(stop: &Stop) -> Workers<'_> {
    let last_look = Mutex::new(Instant::now());
    Workers::default().threads(1).stop_when(move || {
        let mut last_look = last_look.lock().expect("only this thread takes it");
        if last_look.elapsed() > SIGNAL_INTERVAL {
            stop.look_for_signals();
            *last_look = Instant::now();
        }
        stop.is_set()
    })
}

/// Has another thread do a run, which has workers of its own. After a signal it is waited for, so that it can clean up,
/// unless it `may_block` on a pipe for good.
pub fn on_thread<T: Send + 'static>(
    py: Python<'_>,
    may_block: bool,
    work: impl FnOnce(&Stop) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let stop = &Arc::new(Stop::default());
    let (sender, receiver) = mpsc::channel();
    let its_stop = Arc::clone(stop);
    let thread = thread::Builder::new().spawn(move || _ = sender.send(work(&its_stop)))?;
    let result = py.detach(move || {
        let result = stop.wait_for(&receiver);
        if !may_block || !matches!(receiver.recv_timeout(10 * SIGNAL_INTERVAL), Err(RecvTimeoutError::Timeout)) {
            _ = thread.join();
        }
        result
    });
    stop.outcome(py, result)
}
