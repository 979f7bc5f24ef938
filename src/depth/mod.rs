//! Denis Berthier's trial-and-error depth: a measure of hardness that no disguise or search order changes.
//!
//! Level 0 applies naked and hidden singles. Level n also assumes each candidate in turn, and removes it if level n - 1
//! then finds a contradiction. A puzzle's depth is the lowest level that solves it.
//!
//! ```
//! use sudolane::{Grid, Status, Workers, depth::depth};
//!
//! let hard: Grid = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1".parse()?;
//! assert_eq!(depth(&[hard, Grid::EMPTY][..], Workers::default())?, [Ok(2), Err(Status::Multiple)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cover;
mod probes;
mod singles;
mod trials;

use crate::{
    error::{Error, Result},
    grid::Shape,
    solver::{Limits, Outcomes, Puzzles, Status},
    workers::{Grain, Workers},
};
use cover::Cover;
use probes::Probes;

/// The depth of each puzzle, at any size. One that does not have exactly one solution gets its status instead.
///
/// # Errors
/// [`Interrupted`](crate::ErrorKind::Interrupted) if the workers are stopped.
pub fn depth<'a, 'w>(
    puzzles: impl Into<Puzzles<'a>>,
    workers: impl Into<Workers<'w>>,
) -> Result<Vec<Result<u8, Status>>, Error> {
    depths(puzzles.into(), &workers.into())
}

fn depths(puzzles: Puzzles<'_>, workers: &Workers<'_>) -> Result<Vec<Result<u8, Status>>> {
    // Above 9x9, one puzzle may outlast all the others.
    let grain = if puzzles.shape().side() > 9 { Grain { least: 1, most: 1 } } else { Grain { least: 8, most: 256 } };
    workers.collect(puzzles.len(), grain, |rows, workers| {
        puzzles.with_rows(rows, |part| {
            let mut outcomes = Outcomes::default();
            workers.lanes().solve_all(part, Limits::default(), &mut outcomes, || workers.has_stopped())?;
            let depth_of = |(index, &status): (usize, &Status)| match status {
                Status::Unique => {
                    Ok(of_unique(part, index, &outcomes.solutions()[index], u8::MAX, workers)?.ok_or(status))
                }
                _ => Ok(Err(status)),
            };
            outcomes.statuses().iter().enumerate().map(depth_of).collect()
        })
    })
}

/// The depth of one of the puzzles, whose only solution is this, or `None` if it is above the ceiling.
pub(crate) fn of_unique(
    puzzles: Puzzles<'_>,
    index: usize,
    solution: &[u8],
    ceiling: u8,
    workers: &Workers<'_>,
) -> Result<Option<u8>> {
    let shape = puzzles.shape();
    let sets = &mut [0; Shape::MAX_CELLS][..shape.cells()];
    match puzzles {
        Puzzles::Classic(grids) => singles::write_candidates(shape, grids[index].digits(), sets),
        Puzzles::Grids(grids) => singles::write_candidates(shape, &grids[index], sets),
        Puzzles::Pencilmarks(marks) => sets.copy_from_slice(marks[index].masks()),
    }
    if singles::solve(shape, sets) {
        return Ok(Some(0));
    }
    let cover = Cover::new(shape, sets);
    let is_false: Vec<bool> = cover.candidates.iter().map(|each| solution[each.cell] != each.digit).collect();
    let mut probes = Probes::new(&cover, workers.instruction_set());
    for level in 1..=ceiling {
        workers.check()?;
        trials::apply_level(level, &mut probes, &is_false, workers)?;
        if !probes.live().any(|candidate| is_false[candidate]) {
            return Ok(Some(level));
        }
    }
    Ok(None)
}
