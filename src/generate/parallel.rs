//! The puzzles of a range of indices, on every core.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use rayon::prelude::*;

use super::{Generator, Options, Puzzle, generator::batches};
use crate::{Error, error::Result};

/// Appends the puzzles with these indices to `puzzles`, in order, working on the current rayon pool.
///
/// `cancelled` is asked many times a second, on the pool's threads, whether to stop.
///
/// # Errors
/// Those of [`Options::validate`] and of [`Generator::fill`]. The puzzles before the first that failed have then been
/// appended.
pub fn generate(
    options: &Options,
    indices: Range<u64>,
    puzzles: &mut Vec<Puzzle>,
    cancelled: impl Fn() -> bool + Sync,
) -> Result<(), Error> {
    options.validate()?;
    let share = indices.end.saturating_sub(indices.start).div_ceil(rayon::current_num_threads() as u64);
    let len = share.clamp(1, options.batch_len() as u64) as usize;
    // Batches are handed out in order, so that no thread spends its time far beyond a puzzle that will fail.
    let queue = Mutex::new(batches(indices.clone(), len));
    let first_failure = AtomicU64::new(u64::MAX);
    let collector = Mutex::new(Collector { puzzles, next: indices.start, early: BTreeMap::new(), error: None });
    (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
        let mut generator = Generator::new(options)?;
        let next_batch = || queue.lock().expect("no worker panics").next();
        while let Some(batch) = next_batch().filter(|batch| batch.start < first_failure.load(Relaxed)) {
            let mut made = Vec::with_capacity(len);
            let is_moot = || first_failure.load(Relaxed) < batch.start || cancelled();
            let error = generator.fill(batch.clone(), &mut made, is_moot).err();
            if error.is_some() {
                first_failure.fetch_min(batch.start, Relaxed);
            }
            collector.lock().expect("no worker panics").take(batch.start, made, error);
        }
        Ok::<(), Error>(())
    })?;
    collector.into_inner().expect("no worker panics").error.map_or(Ok(()), Err)
}

/// Puts batches back in order, as far as the first error.
struct Collector<'a> {
    puzzles: &'a mut Vec<Puzzle>,
    next: u64,
    early: BTreeMap<u64, (Vec<Puzzle>, Option<Error>)>,
    error: Option<Error>,
}

impl Collector<'_> {
    fn take(&mut self, start: u64, made: Vec<Puzzle>, error: Option<Error>) {
        self.early.insert(start, (made, error));
        while self.error.is_none()
            && let Some((made, error)) = self.early.remove(&self.next)
        {
            self.next += made.len() as u64;
            self.puzzles.extend(made);
            self.error = error;
        }
    }
}
