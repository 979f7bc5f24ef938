//! The commands that turn an array of puzzles into arrays of results.

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::{exceptions::PyValueError, prelude::*};
use sudolane::{Count, Grain, Grids, Solve, Status, count_all, disguise, generate, solve_all};

use crate::{error::exception, options::Keywords, puzzles::Batch};

/// A row of cells for each grid.
pub type GridRows<'py> = PyReadwriteArray2<'py, u8>;

/// A [`code`] for each row.
pub type Codes<'py> = PyReadwriteArray1<'py, u8>;

/// The bytes of copies that are held outside the arrays by one worker.
const COPIED_BYTES: usize = 512 << 10;

/// A status crosses to Python as its place among all of them.
pub fn code(status: Status) -> u8 {
    Status::ALL.iter().position(|&each| each == status).expect("every status is listed") as u8
}

fn write_codes(statuses: &[Status], codes: &mut [u8]) {
    for (place, &status) in codes.iter_mut().zip(statuses) {
        *place = code(status);
    }
}

#[pyfunction]
pub fn solve(puzzles: Batch<'_>, options: Keywords, mut solutions: GridRows<'_>, mut codes: Codes<'_>) -> PyResult<()> {
    let solve: Solve = options.parse()?;
    let chunks = puzzles.chunks(options.threads(), Grain { least: 64, most: 2048 });
    let parts = solutions.as_slice_mut()?.chunks_mut(chunks.cells).zip(codes.as_slice_mut()?.chunks_mut(chunks.rows));
    chunks.for_each_of_either(parts, |puzzles, (solutions, codes), workers| {
        let outcomes = solve_all(puzzles, &solve, workers).map_err(exception)?;
        solutions.copy_from_slice(outcomes.solutions().cells());
        write_codes(outcomes.statuses(), codes);
        Ok(())
    })
}

/// Gives the limit.
#[pyfunction]
pub fn count(
    puzzles: Batch<'_>,
    options: Keywords,
    mut counts: PyReadwriteArray1<'_, u64>,
    mut codes: Codes<'_>,
) -> PyResult<u64> {
    let count: Count = options.parse()?;
    let found = puzzles.with_either(options.threads(), |puzzles, workers| count_all(puzzles, &count, workers))?;
    let (counts, codes) = (counts.as_slice_mut()?, codes.as_slice_mut()?);
    for (row, found) in found.into_iter().enumerate() {
        counts[row] = found.unwrap_or(0);
        codes[row] = code(count.status(found));
    }
    Ok(count.limit.get())
}

#[pyfunction]
pub fn canon(puzzles: Batch<'_>, options: Keywords, mut forms: GridRows<'_>) -> PyResult<()> {
    let chunks = puzzles.chunks(options.threads(), Grain { least: 16, most: 64 });
    chunks.for_each(forms.as_slice_mut()?.chunks_mut(chunks.cells), |grids, forms, workers| {
        forms.copy_from_slice(disguise::canon(grids, workers).map_err(exception)?.cells());
        Ok(())
    })
}

#[pyfunction]
pub fn augment(
    puzzles: Batch<'_>,
    options: Keywords,
    solutions: PyReadonlyArray2<'_, u8>,
    copies: u32,
    seed: u64,
    mut new_puzzles: GridRows<'_>,
    mut new_solutions: GridRows<'_>,
) -> PyResult<()> {
    let size = copies as usize + 1;
    let most = COPIED_BYTES.div_ceil(2 * size * puzzles.notation.cells());
    let chunks = puzzles.chunks(options.threads(), Grain { least: most.div_ceil(4), most });
    let new_puzzles = new_puzzles.as_slice_mut()?.chunks_mut(chunks.cells * size);
    let new_solutions = new_solutions.as_slice_mut()?.chunks_mut(chunks.cells * size);
    let parts = solutions.as_slice()?.chunks(chunks.cells).zip(new_puzzles.zip(new_solutions));
    chunks.for_each(parts, |puzzles, (solutions, (new_puzzles, new_solutions)), workers| {
        let solutions = Grids::from_cells(puzzles.shape(), solutions.to_vec());
        let solutions = solutions.ok_or_else(|| PyValueError::new_err("a solution holds a number that is no digit"))?;
        let made = disguise::augment(puzzles, &solutions, copies, seed, workers).map_err(exception)?;
        new_puzzles.copy_from_slice(made.puzzles.cells());
        new_solutions.copy_from_slice(made.solutions.cells());
        Ok(())
    })
}

#[pyfunction]
pub fn minimize(
    puzzles: Batch<'_>,
    options: Keywords,
    mut minimal: GridRows<'_>,
    mut solutions: GridRows<'_>,
    mut codes: Codes<'_>,
) -> PyResult<()> {
    let minimize = options.parse()?;
    let chunks = puzzles.chunks(options.threads(), Grain { least: 32, most: 512 });
    let grids =
        minimal.as_slice_mut()?.chunks_mut(chunks.cells).zip(solutions.as_slice_mut()?.chunks_mut(chunks.cells));
    let parts = grids.zip(codes.as_slice_mut()?.chunks_mut(chunks.rows));
    chunks.for_each(parts, |puzzles, ((minimal, solutions), codes), workers| {
        let found = generate::minimize(puzzles, &minimize, workers).map_err(exception)?;
        minimal.copy_from_slice(found.puzzles.cells());
        solutions.copy_from_slice(found.solutions.cells());
        write_codes(&found.statuses, codes);
        Ok(())
    })
}

/// Copies the puzzles as bytes, and so checks that their numbers are digits.
#[pyfunction]
pub fn narrow(puzzles: Batch<'_>, mut digits: GridRows<'_>) -> PyResult<()> {
    let chunks = puzzles.chunks(Some(1), Grain { least: 8192, most: 8192 });
    chunks.for_each(digits.as_slice_mut()?.chunks_mut(chunks.cells), |grids, digits, _| {
        digits.copy_from_slice(grids.cells());
        Ok(())
    })
}

/// Fills in a hash of each grid that all its disguises share.
#[pyfunction]
pub fn invariants(grids: Batch<'_>, options: Keywords, mut hashes: PyReadwriteArray1<'_, u64>) -> PyResult<()> {
    let chunks = grids.chunks(options.threads(), Grain { least: 256, most: 1024 });
    chunks.for_each(hashes.as_slice_mut()?.chunks_mut(chunks.rows), |grids, hashes, workers| {
        hashes.copy_from_slice(&disguise::invariants(grids, workers).map_err(exception)?);
        Ok(())
    })
}
