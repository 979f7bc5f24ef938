//! Sharing out the rows of a batch, for work in which one row may take a minute.
//!
//! Batches are sized by the time that earlier ones took, so a run of slow rows after quick ones lands in one batch.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use crossbeam_channel::RecvTimeoutError;
use rayon::ThreadPool;

use super::{Out, ordered::pool};
use crate::{
    error::{Error, Result},
    table::Batch,
};

/// How often the finished rows of a slow batch are handed on.
const TICK: Duration = Duration::from_millis(100);

/// Threads that answer the rows of one batch after another, while the workers that brought them wait.
pub(crate) struct Crew(ThreadPool);

impl Crew {
    pub fn new(threads: usize) -> Result<Crew> {
        pool(threads).map(Crew)
    }

    /// Has `answer` called for each row. `write` gets the answers in order, some at a time, after their first row.
    pub fn share<T: Send>(
        &self,
        batch: &Batch,
        out: &mut Out<'_>,
        answer: impl Fn(usize) -> Result<T> + Sync,
        mut write: impl FnMut(usize, &[T], &mut Out<'_>) -> Result<()>,
    ) -> Result<()> {
        let (answers, next_row) = (Vec::from_iter(batch.rows().map(|_| Mutex::new(None))), AtomicUsize::new(0));
        let replace = |row: usize, new| std::mem::replace(&mut *answers[row].lock().expect("it is held briefly"), new);
        let take_row = || Some(next_row.fetch_add(1, Relaxed)).filter(|&row| row < batch.len());
        let (is_working, has_ended) = crossbeam_channel::bounded::<()>(0);
        let mut write_in_order = || {
            let mut written = 0;
            loop {
                let is_last = has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected);
                let ready = (written..batch.len()).map_while(|row| replace(row, None)).collect::<Result<Vec<T>>>()?;
                write(written, &ready, out)?;
                written += ready.len();
                if is_last || written == batch.len() {
                    return Ok(());
                } else if out.has_stopped() {
                    return Err(Error::interrupted());
                } else if !ready.is_empty() {
                    out.reach(batch, written)?;
                }
            }
        };
        self.0.in_place_scope(|scope| {
            for is_working in std::iter::repeat_n(is_working, self.0.current_num_threads().min(batch.len())) {
                scope.spawn(|_| {
                    while let Some(row) = take_row() {
                        replace(row, Some(answer(row)));
                    }
                    drop(is_working);
                });
            }
            write_in_order().inspect_err(|_| next_row.store(batch.len(), Relaxed))
        })
    }
}
