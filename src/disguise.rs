//! Canonical forms and disguised copies of many grids.

use std::ops::Range;

use crate::{
    error::Error,
    grid::Grids,
    symmetry::{Symmetry, canonical, puzzle_invariant, solution_invariant},
    workers::{Grain, Workers},
};

/// The [canonical form](crate::AnyGrid::canonical) of each grid.
///
/// # Errors
/// If the workers are stopped.
pub fn canon<'a>(grids: &Grids, workers: impl Into<Workers<'a>>) -> Result<Grids, Error> {
    let shape = grids.shape();
    let cells = workers.into().collect(grids.len(), Grain { least: 16, most: 64 }, |rows, _| {
        let mut forms = vec![0; rows.len() * shape.cells()];
        for (row, form) in rows.zip(forms.chunks_exact_mut(shape.cells())) {
            canonical(shape, &grids[row], form);
        }
        Ok(forms)
    })?;
    Ok(Grids { shape, cells })
}

/// A hash of each grid that all its disguises share. Grids of different classes seldom do, but they may. It is several
/// times quicker than [`canon`], and so serves to bring twins together before they are compared.
///
/// # Errors
/// If the workers are stopped.
pub fn invariants<'a>(grids: &Grids, workers: impl Into<Workers<'a>>) -> Result<Vec<u64>, Error> {
    let shape = grids.shape();
    let invariant =
        |cells| if shape.is_solved(cells) { solution_invariant(shape, cells) } else { puzzle_invariant(shape, cells) };
    let of_rows = |rows: Range<usize>, _: &Workers<'_>| Ok(rows.map(|row| invariant(&grids[row])).collect());
    workers.into().collect(grids.len(), Grain { least: 256, most: 1024 }, of_rows)
}

/// What [`augment`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Augmented {
    /// Each puzzle, and then its copies.
    pub puzzles: Grids,
    /// The solution of each of those.
    pub solutions: Grids,
}

/// Each puzzle and its solution, and then `copies` of them under the symmetries of [`Symmetry::for_copy`].
///
/// It knows nothing of splits. At 4x4 and 6x6, where solutions are compared cell for cell, split its results afterwards.
///
/// # Errors
/// If there is not one solution for each puzzle, the copies do not fit in memory, or the workers are stopped.
pub fn augment<'a>(
    puzzles: &Grids,
    solutions: &Grids,
    copies: u32,
    seed: u64,
    workers: impl Into<Workers<'a>>,
) -> Result<Augmented, Error> {
    let (shape, workers) = (puzzles.shape(), workers.into());
    if (solutions.shape(), solutions.len()) != (shape, puzzles.len()) {
        return Err(Error::usage(format_args!("{} puzzles need as many {shape} solutions", puzzles.len())));
    }
    let (cells, each) = (shape.cells(), (copies as usize).saturating_add(1));
    let room = || {
        let (mut room, len) = (Vec::<u8>::new(), puzzles.cells().len().saturating_mul(each));
        room.try_reserve_exact(len).map_err(|_| Error::usage("so many copies do not fit in memory").see("copies"))?;
        Ok::<_, Error>(Grids { shape, cells: vec![0; len] })
    };
    let mut all = Augmented { puzzles: room()?, solutions: room()? };

    let part_len = COPIES_IN_A_PART * cells;
    let parts = all.puzzles.cells.chunks_mut(part_len).zip(all.solutions.cells.chunks_mut(part_len)).enumerate();
    let write = |(part, (new_puzzles, new_solutions)): (usize, (&mut [u8], &mut [u8])), _: &Workers<'_>| {
        let places = new_puzzles.chunks_exact_mut(cells).zip(new_solutions.chunks_exact_mut(cells));
        for ((puzzle, solution), index) in places.zip(part * COPIES_IN_A_PART..) {
            let (row, copy) = (index / each, index % each);
            let symmetry = Symmetry::for_copy_of(seed, shape, &puzzles[row], copy as u64);
            symmetry.apply_to(&puzzles[row], puzzle);
            symmetry.apply_to(&solutions[row], solution);
        }
        Ok(())
    };
    workers.share(parts, write, Ok)?;
    Ok(all)
}

/// Enough to be worth a hand-over to another thread.
const COPIES_IN_A_PART: usize = 4096;
