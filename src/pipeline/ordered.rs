//! Tasks that are done in parallel, and whose results are taken in order.
//!
//! ```text
//! feeder ──tasks──▶ rayon workers ──pieces──▶ a channel for each task
//!    └──────those channels, in order────────▶ the calling thread
//! ```
//!
//! Every channel is bounded, and so memory is too. The feeder is never joined, because it may be waiting on a stream
//! that stays open after the run has failed.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    thread,
    time::Duration,
};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, TryRecvError, bounded, select_biased};

use crate::error::{Error, ErrorKind, Result};

/// How often the calling thread gets a say while nothing arrives.
const TICK: Duration = Duration::from_millis(50);

/// The feeder's end.
pub(super) struct Queue<T, P> {
    tasks: Sender<(T, Outlet<P>)>,
    order: Sender<Result<Receiver<Result<P>>>>,
    last_turn: Receiver<()>,
    has_stopped: Receiver<()>,
}

impl<T, P> Queue<T, P> {
    pub fn push(&mut self, task: T) -> Result<()> {
        let ((pieces, results), (own_turn, next_turn)) = (bounded(2), bounded(0));
        let previous_turn = std::mem::replace(&mut self.last_turn, next_turn);
        self.order.send(Ok(results)).map_err(|_| Error::interrupted())?;
        let outlet = Outlet { pieces, previous_turn, own_turn: Some(own_turn), has_stopped: self.has_stopped.clone() };
        self.tasks.send((task, outlet)).map_err(|_| Error::interrupted())
    }
}

/// Where the results of one task go. Nothing is ever sent on a turn: it is over when its channel closes.
pub(super) struct Outlet<P> {
    pieces: Sender<Result<P>>,
    previous_turn: Receiver<()>,
    own_turn: Option<Sender<()>>,
    has_stopped: Receiver<()>,
}

impl<P> Outlet<P> {
    pub fn send(&self, piece: P) -> Result<()> {
        self.deliver(Ok(piece))
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped.try_recv() == Err(TryRecvError::Disconnected)
    }

    pub fn stop_signal(&self) -> impl Fn() -> bool + use<P> {
        let has_stopped = self.has_stopped.clone();
        move || has_stopped.try_recv() == Err(TryRecvError::Disconnected)
    }

    fn deliver(&self, message: Result<P>) -> Result<()> {
        select_biased! {
            recv(self.has_stopped) -> _ => Err(Error::interrupted()),
            send(self.pieces, message) -> sent => sent.map_err(|_| Error::interrupted()),
        }
    }

    /// Waits until the task before has had its turn. This one's lasts until the result is dropped.
    pub fn take_turn(&mut self) -> impl Sized + use<P> {
        _ = self.previous_turn.recv();
        self.own_turn.take()
    }
}

/// Runs `feed` on a thread of its own, `work` on `threads` workers that each have a state from `init`, and `take` on
/// this thread. `take` gets `None` now and then while it waits. The first error, in the order of the tasks, ends all.
pub(super) fn run<T: Send + 'static, P: Send + 'static, S>(
    threads: usize,
    feed: impl FnOnce(&mut Queue<T, P>) -> Result<()> + Send + 'static,
    init: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T, &mut Outlet<P>) -> Result<()> + Sync,
    between_tasks: impl Fn(&mut S) + Sync,
    take: impl FnMut(Option<P>) -> Result<()>,
) -> Result<()> {
    let pool = pool(threads)?;
    let ((tasks, waiting), (order, ordered)) = (bounded(2 * threads), bounded(4 * threads + 4));
    let (is_running, has_stopped) = bounded::<()>(0);
    let mut queue = Queue { tasks, order, last_turn: bounded(0).1, has_stopped: has_stopped.clone() };
    let feeder = move || {
        if let Err(error) = without_panic(|| feed(&mut queue)) {
            _ = queue.order.send(Err(error));
        }
    };
    thread::Builder::new().name("reader".to_owned()).spawn(feeder).map_err(|error| cannot_start(threads, &error))?;

    let next_task = || select_biased! { recv(has_stopped) -> _ => None, recv(waiting) -> task => task.ok() };
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| {
            let mut state = None;
            while let Some((task, mut outlet)) = next_task() {
                if let Err(error) = without_panic(|| work(state.get_or_insert_with(&init), task, &mut outlet)) {
                    _ = outlet.deliver(Err(error));
                }
                drop(outlet);
                if let Some(state) = &mut state {
                    between_tasks(state);
                }
            }
        });
        let _is_running = is_running;
        drain(&ordered, take)
    })
}

/// Each run has its own, because a shared one would be dead in a forked process.
pub(super) fn pool(threads: usize) -> Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| cannot_start(threads, &error))
}

fn cannot_start(threads: usize, error: &dyn std::error::Error) -> Error {
    Error::usage(format_args!("cannot start {threads} threads: {error}"))
}

fn drain<P>(
    ordered: &Receiver<Result<Receiver<Result<P>>>>,
    mut take: impl FnMut(Option<P>) -> Result<()>,
) -> Result<()> {
    while let Some(pieces) = receive(ordered, &mut take)? {
        while let Some(piece) = receive(&pieces, &mut take)? {
            take(Some(piece))?;
        }
    }
    Ok(())
}

fn receive<T, P>(channel: &Receiver<Result<T>>, take: &mut impl FnMut(Option<P>) -> Result<()>) -> Result<Option<T>> {
    loop {
        match channel.recv_timeout(TICK) {
            Ok(message) => return message.map(Some),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => take(None)?,
        }
    }
}

fn without_panic(action: impl FnOnce() -> Result<()>) -> Result<()> {
    panic::catch_unwind(AssertUnwindSafe(action)).unwrap_or_else(|payload: Box<dyn Any + Send>| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Err(Error::new(ErrorKind::Internal, format_args!("internal error: {}", text.unwrap_or("a thread panicked"))))
    })
}

#[test]
fn worker_panic_ends_the_run_with_an_error() {
    let error =
        run(2, |queue| queue.push(()), || (), |(), (), _: &mut Outlet<()>| panic!("a bug"), |()| (), |_| Ok(()))
            .unwrap_err();
    assert_eq!((error.kind(), error.to_string().as_str()), (ErrorKind::Internal, "internal error: a bug"));
}
