//! The commands that turn an array of puzzles into arrays of results.

use std::{cell::RefCell, num::NonZero};

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use sudolane::{
    Lanes, Limits, Outcomes, Status, binding,
    commands::Count,
    generate::{Minimized, minimize_grids},
};

use crate::{
    error::exception,
    puzzles::{Batch, Chunks, Grain},
};

/// A status crosses to Python as its place in this list.
pub const STATUSES: [Status; 6] =
    [Status::Unique, Status::Multiple, Status::Solved, Status::Unsolvable, Status::Malformed, Status::Undecided];

/// A row of cells for each grid.
pub type GridRows<'py> = PyReadwriteArray2<'py, u8>;
type Codes<'py> = PyReadwriteArray1<'py, u8>;

thread_local!(pub static LANES: RefCell<Lanes> = RefCell::default());

pub fn code(status: Status) -> u8 {
    STATUSES.iter().position(|&each| each == status).expect("every status is listed") as u8
}

#[pyfunction]
pub fn solve(
    puzzles: Batch<'_>,
    mut solutions: GridRows<'_>,
    mut codes: Codes<'_>,
    first: bool,
    max_guesses: Option<u64>,
    threads: Option<usize>,
) -> PyResult<()> {
    let limits = Limits::default().first(first).max_guesses(max_guesses);
    let (solutions, codes) = (solutions.as_slice_mut()?, codes.as_slice_mut()?);
    let chunks = Chunks::new(codes.len(), threads, Grain { inline: 64, least: 64, most: 2048 });
    let parts = solutions.chunks_mut(chunks.length * puzzles.notation.cells()).zip(codes.chunks_mut(chunks.length));
    chunks.for_each_of_either(&puzzles, parts, |puzzles, (solutions, codes), stop| {
        let mut outcomes = Outcomes::default();
        LANES
            .with_borrow_mut(|lanes| lanes.solve_all(puzzles, limits, &mut outcomes, || stop.is_set()))
            .map_err(exception)?;
        solutions.copy_from_slice(outcomes.solutions().cells());
        codes.iter_mut().zip(outcomes.statuses()).for_each(|(place, &status)| *place = code(status));
        Ok(())
    })
}

#[pyfunction]
pub fn count(
    puzzles: Batch<'_>,
    mut counts: PyReadwriteArray1<'_, u64>,
    mut codes: Codes<'_>,
    limit: NonZero<u64>,
    max_guesses: Option<u64>,
    threads: Option<usize>,
) -> PyResult<()> {
    let (counts, codes) = (counts.as_slice_mut()?, codes.as_slice_mut()?);
    let chunks = Chunks::new(counts.len(), threads, Grain { inline: 0, least: 1, most: 1024 });
    let parts = counts.chunks_mut(chunks.length).zip(codes.chunks_mut(chunks.length));
    chunks.for_each_of_either(&puzzles, parts, |puzzles, (counts, codes), stop| {
        let mut found = Vec::new();
        let count =
            |lanes: &mut Lanes| lanes.count_all(puzzles, limit.get(), max_guesses, &mut found, || stop.is_set());
        LANES.with_borrow_mut(count).map_err(exception)?;
        for (index, count) in found.into_iter().enumerate() {
            (counts[index], codes[index]) = (count.unwrap_or(0), code(Count::new(limit).status(count)));
        }
        Ok(())
    })
}

#[pyfunction]
pub fn canon(puzzles: Batch<'_>, mut forms: GridRows<'_>, threads: Option<usize>) -> PyResult<()> {
    let (forms, cells) = (forms.as_slice_mut()?, puzzles.notation.cells());
    let chunks = Chunks::new(forms.len() / cells, threads, Grain { inline: 16, least: 16, most: 64 });
    chunks.for_each(&puzzles, forms.chunks_mut(chunks.length * cells), |grids, forms, _| {
        grids
            .iter()
            .zip(forms.chunks_mut(cells))
            .for_each(|(grid, form)| binding::canonical(grids.shape(), grid, form));
        Ok(())
    })
}

#[pyfunction]
pub fn augment(
    puzzles: Batch<'_>,
    solutions: PyReadonlyArray2<'_, u8>,
    mut new_puzzles: GridRows<'_>,
    mut new_solutions: GridRows<'_>,
    copies: usize,
    seed: u64,
    threads: Option<usize>,
) -> PyResult<()> {
    let (size, cells, solutions) = (copies + 1, puzzles.notation.cells(), solutions.as_slice()?);
    let grain = Grain { inline: 1024 / size, least: 1024_usize.div_ceil(size), most: 8192_usize.div_ceil(size) };
    let chunks = Chunks::new(solutions.len() / cells, threads, grain);
    let new_puzzles = new_puzzles.as_slice_mut()?.chunks_mut(chunks.length * size * cells);
    let new_solutions = new_solutions.as_slice_mut()?.chunks_mut(chunks.length * size * cells);
    let parts = solutions.chunks(chunks.length * cells).zip(new_puzzles.zip(new_solutions));
    chunks.for_each(&puzzles, parts, |grids, (solutions, places), stop| {
        let mut places = places.0.chunks_mut(cells).zip(places.1.chunks_mut(cells)).take_while(|_| !stop.is_set());
        for originals in grids.iter().zip(solutions.chunks(cells)) {
            for (copy, images) in (0..size as u64).zip(&mut places) {
                binding::write_copy(seed, grids.shape(), copy, originals.into(), images.into());
            }
        }
        Ok(())
    })
}

#[pyfunction]
pub fn minimize(
    puzzles: Batch<'_>,
    mut minimal: GridRows<'_>,
    mut solutions: GridRows<'_>,
    mut codes: Codes<'_>,
    seed: u64,
    threads: Option<usize>,
) -> PyResult<()> {
    let (minimal, solutions, codes) = (minimal.as_slice_mut()?, solutions.as_slice_mut()?, codes.as_slice_mut()?);
    let chunks = Chunks::new(codes.len(), threads, Grain { inline: 0, least: 32, most: 512 });
    let length = chunks.length * puzzles.notation.cells();
    let parts = minimal.chunks_mut(length).zip(solutions.chunks_mut(length)).zip(codes.chunks_mut(chunks.length));
    chunks.for_each(&puzzles, parts, |grids, ((minimal, solutions), codes), stop| {
        let found = LANES.with_borrow_mut(|lanes| minimize_grids(lanes, grids, seed, || stop.is_set()));
        let Minimized { puzzles, outcomes, .. } = found.map_err(exception)?;
        minimal.copy_from_slice(puzzles.cells());
        solutions.copy_from_slice(outcomes.solutions().cells());
        codes.iter_mut().zip(outcomes.statuses()).for_each(|(place, &status)| *place = code(status));
        Ok(())
    })
}

/// Copies the puzzles as bytes, and so checks that their numbers are digits.
#[pyfunction]
pub fn narrow(puzzles: Batch<'_>, mut digits: GridRows<'_>, threads: Option<usize>) -> PyResult<()> {
    let (digits, cells) = (digits.as_slice_mut()?, puzzles.notation.cells());
    let chunks = Chunks::new(digits.len() / cells, threads, Grain { inline: 8192, least: 8192, most: 8192 });
    chunks.for_each(&puzzles, digits.chunks_mut(chunks.length * cells), |grids, digits, _| {
        digits.copy_from_slice(grids.cells());
        Ok(())
    })
}
