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
use crate::{Error, Grids, error::Result};

/// Appends the 9x9 puzzles with these indices to `puzzles`, in order, working on the current rayon pool.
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
    options.require_classic()?;
    in_batches(options, indices, &cancelled, &mut |[made, solutions]| {
        puzzles.extend(made.iter().zip(solutions.iter()).map(|(puzzle, solution)| Puzzle::of(puzzle, solution)));
    })
}

/// [`generate`] at any shape. Columns of another shape are emptied first.
///
/// ```
/// use sudolane::{Grids, Shape, generate::{Options, generate_grids}};
///
/// let options = Options::new(7).shape(Shape::with_side(6).unwrap()).clues(12..=16);
/// let (mut puzzles, mut solutions) = (Grids::default(), Grids::default());
/// generate_grids(&options, 0..100, &mut puzzles, &mut solutions, || false)?;
/// assert!(solutions.grid(99).solves(&puzzles.grid(99)));
/// # Ok::<(), sudolane::Error>(())
/// ```
///
/// # Errors
/// Those of [`Options::validate`] and of [`Generator::fill_grids`].
pub fn generate_grids(
    options: &Options,
    indices: Range<u64>,
    puzzles: &mut Grids,
    solutions: &mut Grids,
    cancelled: impl Fn() -> bool + Sync,
) -> Result<(), Error> {
    options.reshape([puzzles, solutions]);
    in_batches(options, indices, &cancelled, &mut |[made, solved]| {
        puzzles.cells.extend(made.cells);
        solutions.cells.extend(solved.cells);
    })
}

/// Puzzles, and their solutions.
type Batch = [Grids; 2];

fn in_batches(
    options: &Options,
    indices: Range<u64>,
    cancelled: &(dyn Fn() -> bool + Sync),
    take: &mut (dyn FnMut(Batch) + Send),
) -> Result<()> {
    options.validate()?;
    let share = indices.end.saturating_sub(indices.start).div_ceil(rayon::current_num_threads() as u64);
    let len = share.clamp(1, options.batch_len() as u64) as usize;
    // Batches are handed out in order, so that no thread spends its time far beyond a puzzle that will fail.
    let queue = Mutex::new(batches(indices.clone(), len));
    let first_failure = AtomicU64::new(u64::MAX);
    let collector = Mutex::new(Collector { take, next: indices.start, early: BTreeMap::new(), error: None });
    (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
        let mut generator = Generator::new(options)?;
        let next_batch = || queue.lock().expect("no worker panics").next();
        while let Some(batch) = next_batch().filter(|batch| batch.start < first_failure.load(Relaxed)) {
            let [mut puzzles, mut solutions] = Batch::default();
            let is_moot = || first_failure.load(Relaxed) < batch.start || cancelled();
            let error = generator.fill_grids(batch.clone(), &mut puzzles, &mut solutions, is_moot).err();
            if error.is_some() {
                first_failure.fetch_min(batch.start, Relaxed);
            }
            collector.lock().expect("no worker panics").add(batch.start, [puzzles, solutions], error);
        }
        Ok::<(), Error>(())
    })?;
    collector.into_inner().expect("no worker panics").error.map_or(Ok(()), Err)
}

/// Puts batches back in order, as far as the first error.
struct Collector<'a> {
    take: &'a mut (dyn FnMut(Batch) + Send),
    next: u64,
    early: BTreeMap<u64, (Batch, Option<Error>)>,
    error: Option<Error>,
}

impl Collector<'_> {
    fn add(&mut self, start: u64, made: Batch, error: Option<Error>) {
        self.early.insert(start, (made, error));
        while self.error.is_none()
            && let Some((made, error)) = self.early.remove(&self.next)
        {
            self.next += made[0].len() as u64;
            (self.take)(made);
            self.error = error;
        }
    }
}
