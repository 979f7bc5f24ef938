//! The commands that turn an array of puzzles into arrays of results.

use std::cell::RefCell;

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use sudolane::{
    Grid, Lanes, Limits, Outcome, Solver, Status, Symmetry,
    rate::{Difficulty, Technique, rate_batch},
};

use crate::puzzles::{Chunks, Grain, Rows};

/// A status crosses to Python as its place in this list.
pub const STATUSES: [Status; 6] =
    [Status::Unique, Status::Multiple, Status::Solved, Status::Unsolvable, Status::Malformed, Status::Undecided];

pub type Grids<'py> = PyReadwriteArray2<'py, u8>;
type Codes<'py> = PyReadwriteArray1<'py, u8>;

thread_local!(static LANES: RefCell<Lanes> = RefCell::default());

fn code(status: Status) -> u8 {
    STATUSES.iter().position(|&each| each == status).expect("every status is listed") as u8
}

pub fn grids_mut<'a>(array: &'a mut Grids<'_>) -> PyResult<&'a mut [[u8; 81]]> {
    Ok(array.as_slice_mut()?.as_chunks_mut().0)
}

#[pyfunction]
pub fn solve(
    puzzles: &Bound<'_, PyAny>,
    mut solutions: Grids<'_>,
    mut codes: Codes<'_>,
    first: bool,
    max_guesses: Option<u64>,
    threads: Option<usize>,
) -> PyResult<()> {
    let limits = Limits::default().first(first).max_guesses(max_guesses);
    let (solutions, codes) = (grids_mut(&mut solutions)?, codes.as_slice_mut()?);
    let chunks = Chunks::new(codes.len(), threads, Grain { inline: 64, least: 64, most: 2048 });
    let parts = solutions.chunks_mut(chunks.length).zip(codes.chunks_mut(chunks.length));
    chunks.for_each(puzzles, parts, |grids, (solutions, codes), _| {
        let mut outcomes = vec![Outcome::default(); grids.len()];
        LANES.with_borrow_mut(|lanes| lanes.solve_batch(grids, limits, &mut outcomes));
        for ((outcome, solution), status) in outcomes.iter().zip(solutions).zip(codes) {
            (*solution, *status) = (*outcome.solution().unwrap_or(&Grid::EMPTY).digits(), code(outcome.status()));
        }
        Ok(())
    })
}

#[pyfunction]
pub fn count(
    puzzles: &Bound<'_, PyAny>,
    mut counts: PyReadwriteArray1<'_, u64>,
    limit: u64,
    threads: Option<usize>,
) -> PyResult<()> {
    let counts = counts.as_slice_mut()?;
    let chunks = Chunks::new(counts.len(), threads, Grain { inline: 0, least: 1, most: 1024 });
    chunks.for_each(puzzles, counts.chunks_mut(chunks.length), |grids, counts, stop| {
        LANES.with_borrow_mut(|lanes| lanes.count_batch_until(grids, limit, counts, || stop.is_set()));
        Ok(())
    })
}

/// Gives the techniques. The places of a puzzle that has no rating are left as they are.
#[pyfunction]
pub fn rate(
    puzzles: &Bound<'_, PyAny>,
    mut ratings: PyReadwriteArray1<'_, f64>,
    mut efforts: PyReadwriteArray1<'_, u64>,
    mut codes: Codes<'_>,
    threads: Option<usize>,
) -> PyResult<Vec<&'static str>> {
    let (ratings, efforts, codes) = (ratings.as_slice_mut()?, efforts.as_slice_mut()?, codes.as_slice_mut()?);
    let chunks = Chunks::new(codes.len(), threads, Grain { inline: 4, least: 4, most: 64 });
    let mut rated = vec![Err(Status::Undecided); codes.len()];
    chunks.for_each(puzzles, rated.chunks_mut(chunks.length), |grids, rated, _| {
        rated.copy_from_slice(&rate_batch(grids));
        Ok(())
    })?;
    for (index, result) in rated.iter().enumerate() {
        codes[index] = code(result.err().unwrap_or(Status::Unique));
        if let Ok(difficulty) = result {
            (ratings[index], efforts[index]) = (f64::from(difficulty.rating().tenths()) / 10.0, difficulty.effort());
        }
    }
    Ok(rated.iter().map(|result| result.ok().and_then(Difficulty::technique).map_or("", Technique::name)).collect())
}

#[pyfunction]
pub fn canon(puzzles: &Bound<'_, PyAny>, mut forms: Grids<'_>, threads: Option<usize>) -> PyResult<()> {
    let forms = grids_mut(&mut forms)?;
    let chunks = Chunks::new(forms.len(), threads, Grain { inline: 16, least: 16, most: 64 });
    chunks.for_each(puzzles, forms.chunks_mut(chunks.length), |grids, forms, _| {
        forms.iter_mut().zip(grids).for_each(|(form, grid)| *form = *grid.canonical().digits());
        Ok(())
    })
}

#[pyfunction]
pub fn augment(
    puzzles: &Bound<'_, PyAny>,
    solutions: PyReadonlyArray2<'_, u8>,
    mut new_puzzles: Grids<'_>,
    mut new_solutions: Grids<'_>,
    copies: usize,
    seed: u64,
    threads: Option<usize>,
) -> PyResult<()> {
    let (size, solutions) = (copies + 1, solutions.as_slice()?.as_chunks::<81>().0);
    let grain = Grain { inline: 1024 / size, least: 1024_usize.div_ceil(size), most: 8192_usize.div_ceil(size) };
    let chunks = Chunks::new(solutions.len(), threads, grain);
    let new_puzzles = grids_mut(&mut new_puzzles)?.chunks_mut(chunks.length * size);
    let new_solutions = grids_mut(&mut new_solutions)?.chunks_mut(chunks.length * size);
    let parts = solutions.chunks(chunks.length).zip(new_puzzles.zip(new_solutions));
    chunks.for_each(puzzles, parts, |grids, (solutions, places), stop| {
        let mut places = places.0.iter_mut().zip(places.1).take_while(|_| !stop.is_set());
        for (puzzle, solution) in grids.iter().zip(solutions.grids(0..solutions.len())?) {
            for (copy, place) in (0..size as u64).zip(&mut places) {
                let symmetry = Symmetry::for_copy(seed, puzzle, copy);
                (*place.0, *place.1) = (*symmetry.apply(puzzle).digits(), *symmetry.apply(&solution).digits());
            }
        }
        Ok(())
    })
}
