//! Removing the redundant clues of given puzzles.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Pair, Pattern,
    pattern::Orbits,
    thin::{self, Draft},
};
use crate::{
    error::{Error, Result},
    grid::{AnyGrid, Grids, Shape},
    random::{Purpose, Random},
    solver::{Limits, Outcomes, Puzzles, Status},
    workers::{Grain, Workers},
};

/// The options of [`minimize`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Minimize {
    /// Chooses the order in which clues are tried; another seed may give another minimal puzzle
    #[cfg_attr(feature = "clap", arg(long, value_name = "S", default_value_t))]
    pub seed: u64,
}

/// What [`minimize`] makes of a batch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimized {
    /// A minimal form of each puzzle that has exactly one solution, and all blanks for any other.
    pub puzzles: Grids,
    /// The solution of each, likewise.
    pub solutions: Grids,
    /// The status of each.
    pub statuses: Vec<Status>,
}

/// Removes clues from each puzzle, at any size, until every one that is left is needed.
///
/// The clues are tried in an order that depends on the puzzle and on the seed alone, in every release. Another seed may
/// give another minimal puzzle; none is sure to give the smallest.
///
/// ```
/// use sudolane::{Grid, Status, Workers, generate::{Minimize, minimize}};
///
/// let full: Grid = "123456789456789123789123456231564897564897231897231564312645978645978312978312645".parse()?;
/// let minimal = minimize(&[full, Grid::EMPTY][..], &Minimize::default(), Workers::default())?;
/// assert_eq!(minimal.statuses, [Status::Unique, Status::Multiple]);
/// assert!(minimal.puzzles.grid(0).clue_count() < 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Usage`](crate::ErrorKind::Usage) for pencilmarks, or [`Interrupted`](crate::ErrorKind::Interrupted).
pub fn minimize<'a, 'w>(
    puzzles: impl Into<Puzzles<'a>>,
    options: &Minimize,
    workers: impl Into<Workers<'w>>,
) -> Result<Minimized, Error> {
    match puzzles.into() {
        Puzzles::Grids(grids) => in_parts(grids, options.seed, &workers.into()),
        Puzzles::Classic(grids) => in_parts(&grids.iter().copied().collect(), options.seed, &workers.into()),
        Puzzles::Pencilmarks(_) => Err(Error::usage("these are pencilmarks, and minimize takes only clues")),
    }
}

fn in_parts(puzzles: &Grids, seed: u64, workers: &Workers<'_>) -> Result<Minimized> {
    let (mut all, orbits) = (Minimized::new(puzzles.shape()), Orbits::new(puzzles.shape(), Pattern::None));
    let minimize_rows = |rows, workers: &Workers<'_>| {
        let mut part = Grids::new(puzzles.shape());
        part.extend(Iterator::map(rows, |row| puzzles.grid(row)));
        minimize_part(&part, &orbits, seed, workers)
    };
    workers.share(workers.ranges(puzzles.len(), Grain { least: 32, most: 512 }), minimize_rows, |part| {
        all.puzzles.cells.extend(part.puzzles.cells);
        all.solutions.cells.extend(part.solutions.cells);
        all.statuses.extend(part.statuses);
        Ok(())
    })?;
    Ok(all)
}

fn minimize_part(puzzles: &Grids, orbits: &Orbits, seed: u64, workers: &Workers<'_>) -> Result<Minimized> {
    let (mut lanes, mut outcomes) = (workers.lanes(), Outcomes::default());
    lanes.solve_all(puzzles, Limits::default(), &mut outcomes, || workers.has_stopped())?;
    let draft = |row: usize| {
        let pair = Pair { puzzle: puzzles.grid(row), solution: outcomes.solutions().grid(row) };
        Draft::new(pair, orbits, 0, &mut Random::new(Purpose::Minimize, seed, xxh3_64(&puzzles[row])))
    };
    let statuses = outcomes.statuses().to_vec();
    let mut drafts: Vec<_> = (0..puzzles.len()).filter(|&row| statuses[row] == Status::Unique).map(draft).collect();
    thin::thin(&mut lanes, orbits, &mut drafts, &|| workers.has_stopped())?;

    let (mut minimized, mut drafts, blank) =
        (Minimized::new(orbits.shape), drafts.iter(), AnyGrid::empty(orbits.shape));
    for &status in &statuses {
        let pair = if status == Status::Unique { drafts.next().map(|draft| &draft.pair) } else { None };
        minimized.puzzles.extend([pair.map_or(blank, |pair| pair.puzzle)]);
        minimized.solutions.extend([pair.map_or(blank, |pair| pair.solution)]);
    }
    Ok(Minimized { statuses, ..minimized })
}

impl Minimized {
    fn new(shape: Shape) -> Minimized {
        Minimized { puzzles: Grids::new(shape), solutions: Grids::new(shape), statuses: Vec::new() }
    }
}
