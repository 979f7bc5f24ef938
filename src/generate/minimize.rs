//! Removing the redundant clues of given puzzles.

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Pattern, Puzzle,
    thin::{self, Draft},
};
use crate::{
    Error, Grid, Lanes, Limits, Outcome, Solver, Status,
    random::{Purpose, Random},
};

const BATCH: usize = 512;

/// Removes clues from each puzzle until every one that is left is needed, on the current rayon pool.
///
/// The clues are tried in an order that depends on the puzzle and on `seed` alone, in every release. Another seed may
/// give another minimal puzzle; none is sure to give the smallest. A puzzle that does not have exactly one solution
/// gets its status instead. `cancelled` is asked many times a second, on the pool's threads, whether to stop.
///
/// ```
/// use sudolane::{Grid, Status, generate::minimize};
///
/// let full: Grid = "123456789456789123789123456231564897564897231897231564312645978645978312978312645".parse()?;
/// let results = minimize(&[full, Grid::EMPTY], 0, || false)?;
/// assert!(results[0].is_ok_and(|minimal| minimal.puzzle().clue_count() < 40));
/// assert_eq!(results[1], Err(Status::Multiple));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Interrupted`](crate::ErrorKind::Interrupted) if it is cancelled.
pub fn minimize(
    puzzles: &[Grid],
    seed: u64,
    cancelled: impl Fn() -> bool + Sync,
) -> Result<Vec<Result<Puzzle, Status>>, Error> {
    let mut results = vec![Err(Status::Undecided); puzzles.len()];
    let batches = puzzles.par_chunks(BATCH).zip(results.par_chunks_mut(BATCH));
    batches.try_for_each_init(Lanes::default, |lanes, (puzzles, results)| {
        if cancelled() {
            return Err(Error::interrupted());
        }
        results.copy_from_slice(&minimize_batch(lanes, puzzles, seed));
        Ok(())
    })?;
    Ok(results)
}

/// [`minimize`] on the calling thread.
pub(crate) fn minimize_batch(lanes: &mut Lanes, puzzles: &[Grid], seed: u64) -> Vec<Result<Puzzle, Status>> {
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    lanes.solve_batch(puzzles, Limits::default(), &mut outcomes);
    let orbits = Pattern::None.orbits();
    let draft = |(&puzzle, outcome): (&Grid, &Outcome)| {
        let mut random = Random::new(Purpose::Minimize, seed, xxh3_64(&puzzle.0));
        Draft::new(Puzzle { puzzle, solution: outcome.grid }, &orbits, 0, &mut random)
    };
    let unique = puzzles.iter().zip(&outcomes).filter(|(_, outcome)| outcome.status() == Status::Unique);
    let mut drafts: Vec<_> = unique.map(draft).collect();
    thin::thin(lanes, &orbits, &mut drafts);
    let mut drafts = drafts.iter();
    let result = |outcome: &Outcome| match outcome.status() {
        Status::Unique => Ok(drafts.next().expect("one for each unique puzzle").puzzle),
        status => Err(status),
    };
    outcomes.iter().map(result).collect()
}
