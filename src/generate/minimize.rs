//! Removing the redundant clues of given puzzles.

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Pair, Pattern, Puzzle,
    pattern::Orbits,
    thin::{self, Draft},
};
use crate::{
    Error, Grid, Grids, Lanes, Limits, Outcomes, Status,
    random::{Purpose, Random},
};

const BATCH: usize = 512;

/// Removes clues from each 9x9 puzzle until every one that is left is needed, on the current rayon pool.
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
        let minimized = minimize_grids(lanes, &puzzles.iter().copied().collect(), seed, &cancelled)?;
        for (index, (result, &status)) in results.iter_mut().zip(minimized.outcomes.statuses()).enumerate() {
            let minimal = Puzzle::of(&minimized.puzzles[index], &minimized.outcomes.solutions()[index]);
            *result = if status == Status::Unique { Ok(minimal) } else { Err(status) };
        }
        Ok(())
    })?;
    Ok(results)
}

/// What [`minimize_grids`] makes of a batch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Minimized {
    /// A minimal form of each puzzle that has exactly one solution, and all blanks for any other.
    pub puzzles: Grids,
    /// The status and the solution of each.
    pub outcomes: Outcomes,
}

/// [`minimize`] at any shape, on the calling thread.
///
/// # Errors
/// [`Interrupted`](crate::ErrorKind::Interrupted) if it is cancelled.
pub fn minimize_grids(
    lanes: &mut Lanes,
    puzzles: &Grids,
    seed: u64,
    cancelled: impl Fn() -> bool,
) -> Result<Minimized, Error> {
    let (shape, mut outcomes) = (puzzles.shape(), Outcomes::default());
    lanes.solve_all(puzzles, Limits::default(), &mut outcomes, &cancelled)?;
    let orbits = Orbits::new(shape, Pattern::None);
    let unique = || (0..puzzles.len()).filter(|&index| outcomes.statuses()[index] == Status::Unique);
    let draft = |index: usize| {
        let mut random = Random::new(Purpose::Minimize, seed, xxh3_64(&puzzles[index]));
        Draft::new(
            Pair { puzzle: puzzles.grid(index), solution: outcomes.solutions().grid(index) },
            &orbits,
            0,
            &mut random,
        )
    };
    let mut drafts: Vec<_> = unique().map(draft).collect();
    thin::thin(lanes, &orbits, &mut drafts, &cancelled)?;
    let mut cells = vec![0; puzzles.cells().len()];
    for (index, draft) in unique().zip(&drafts) {
        cells[index * shape.cells()..][..shape.cells()].copy_from_slice(draft.pair.puzzle.digits());
    }
    Ok(Minimized { puzzles: Grids { shape, cells }, outcomes })
}
