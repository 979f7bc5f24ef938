//! Ratings, and the steps behind them. The places of a puzzle that has none are left as they are.

use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::{exceptions::PyValueError, prelude::*};
use sudolane::{
    Error, Puzzles, Shape, Status, binding,
    rate::{Difficulty, Rating, Scale, Technique, explain_all, rate_all},
};

use crate::{
    arrays::{GridRows, code},
    error::exception,
    puzzles::{Batch, Chunks, Grain},
    workers::Stop,
};

pub fn scale(full: bool) -> Scale {
    if full { Scale::Full } else { Scale::Basic }
}

/// Fills a row of `ratings` each for ER, EP and ED, and gives the techniques.
#[pyfunction]
pub fn rate(
    puzzles: Batch<'_>,
    full: bool,
    mut ratings: PyReadwriteArray2<'_, f64>,
    mut efforts: PyReadwriteArray1<'_, u64>,
    mut codes: PyReadwriteArray1<'_, u8>,
    threads: Option<usize>,
) -> PyResult<Vec<&'static str>> {
    let find = |puzzles: Puzzles<'_>, stop: &Stop| rate_all(puzzles, scale(full), || stop.is_set());
    let rated = answer(&puzzles, full, codes.as_slice_mut()?, threads, find)?;
    let (ratings, efforts) = (ratings.as_slice_mut()?, efforts.as_slice_mut()?);
    for (index, found) in rated.iter().enumerate().filter_map(|(index, found)| Some((index, (*found)?))) {
        put(ratings, index, [found.rating(), found.pearl(), found.diamond()]);
        efforts[index] = found.effort();
    }
    Ok(rated.iter().map(|found| name(found.and_then(Difficulty::technique))).collect())
}

/// A puzzle's technique, its steps as JSON, and its text.
type Explained = (&'static str, String, String);

/// Fills `ratings` as [`rate`] does, and explains each puzzle.
#[pyfunction]
pub fn explain(
    puzzles: Batch<'_>,
    full: bool,
    mut ratings: PyReadwriteArray2<'_, f64>,
    mut reached: GridRows<'_>,
    mut codes: PyReadwriteArray1<'_, u8>,
    threads: Option<usize>,
) -> PyResult<Vec<Option<Explained>>> {
    let explained = answer(&puzzles, full, codes.as_slice_mut()?, threads, |puzzles, stop| {
        let found = explain_all(puzzles, scale(full), || stop.is_set())?.into_iter();
        let written = found.map(|found| {
            let found = found?;
            let words = (name(found.technique()), binding::steps_json(&found), found.to_string());
            Ok(([found.rating(), found.pearl(), found.diamond()], *found.reached(), words))
        });
        Ok(written.collect())
    })?;
    let (ratings, grids) = (ratings.as_slice_mut()?, reached.as_slice_mut()?.as_chunks_mut().0);
    let unpack = |(index, found): (usize, Option<(_, sudolane::Grid, _)>)| {
        let (three, grid, words) = found?;
        put(ratings, index, three);
        grids[index] = *grid.digits();
        Some(words)
    };
    Ok(explained.into_iter().enumerate().map(unpack).collect())
}

/// Has `find` answer the puzzles a chunk at a time, and fills in their statuses.
fn answer<T: Send>(
    puzzles: &Batch<'_>,
    full: bool,
    codes: &mut [u8],
    threads: Option<usize>,
    find: impl Fn(Puzzles<'_>, &Stop) -> Result<Vec<Result<T, Status>>, Error> + Sync,
) -> PyResult<Vec<Option<T>>> {
    if puzzles.notation.shape() != Shape::CLASSIC {
        return Err(PyValueError::new_err(format!("only 9x9 puzzles are rated, not {}", puzzles.notation.shape())));
    }
    // None is inline, since rating outside our own pool would start rayon's global one.
    let chunks = Chunks::new(codes.len(), threads, Grain { inline: 0, least: if full { 1 } else { 4 }, most: 64 });
    let mut parts = Vec::from_iter(codes.chunks(chunks.length).map(|_| Vec::new()));
    chunks.for_each_of_either(puzzles, parts.iter_mut(), |puzzles, part, stop| {
        find(puzzles, stop).map(|found| *part = found).map_err(exception)
    })?;
    let note_status = |(found, place): (Result<T, Status>, &mut u8)| {
        *place = code(found.as_ref().err().copied().unwrap_or(Status::Unique));
        found.ok()
    };
    Ok(parts.into_iter().flatten().zip(codes).map(note_status).collect())
}

fn put(table: &mut [f64], index: usize, ratings: [Rating; 3]) {
    let rows = table.chunks_mut(table.len() / ratings.len());
    rows.zip(ratings).for_each(|(row, rating)| row[index] = f64::from(rating.tenths()) / 10.0);
}

fn name(technique: Option<Technique>) -> &'static str {
    technique.map_or("", Technique::name)
}
