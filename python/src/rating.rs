//! Ratings, the steps behind them, and depths. The places of a puzzle that has none are left as they are.

use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use sudolane::{
    Grain, Status,
    rate::{Options, Rating, Technique, efforts_all, explain_all, rate_all},
};

use crate::{
    arrays::{Codes, GridRows, code},
    error::exception,
    options::Keywords,
    puzzles::Batch,
};

/// Explanations are large, so the workers turn them into text a few at a time.
const EXPLAINING: Grain = Grain { least: 1, most: 64 };

/// ER, EP and ED for each puzzle.
type Ratings<'py> = PyReadwriteArray2<'py, f64>;

/// Gives the techniques.
#[pyfunction]
pub fn rate(
    puzzles: Batch<'_>,
    options: Keywords,
    mut ratings: Ratings<'_>,
    mut efforts: PyReadwriteArray1<'_, i64>,
    mut codes: Codes<'_>,
) -> PyResult<Vec<&'static str>> {
    let rate: Options = options.parse()?;
    let rated = puzzles.with_either(options.threads(), |puzzles, workers| rate_all(puzzles, &rate, workers))?;
    let ratings = ratings.as_slice_mut()?.as_chunks_mut::<3>().0;
    let (efforts, codes) = (efforts.as_slice_mut()?, codes.as_slice_mut()?);
    let mut techniques = vec![""; puzzles.len()];
    for (row, found) in rated.iter().enumerate() {
        codes[row] = code(status_of(found));
        if let Ok(found) = found {
            ratings[row] = [found.rating(), found.pearl(), found.diamond()].map(f64::from);
            efforts[row] = found.effort() as i64;
            techniques[row] = name(found.technique());
        }
    }
    // A puzzle that is too hard to rate still has an effort.
    if codes.contains(&code(Status::Harder)) {
        let found = puzzles.with_either(options.threads(), |puzzles, workers| efforts_all(puzzles, workers))?;
        for (place, effort) in efforts.iter_mut().zip(found) {
            *place = effort.map_or(*place, |effort| effort as i64);
        }
    }
    Ok(techniques)
}

#[derive(Clone, IntoPyObject)]
pub struct Explained {
    technique: &'static str,
    /// As JSON.
    steps: String,
    text: String,
}

#[pyfunction]
pub fn explain(
    puzzles: Batch<'_>,
    options: Keywords,
    mut ratings: Ratings<'_>,
    mut reached: GridRows<'_>,
    mut codes: Codes<'_>,
) -> PyResult<Vec<Option<Explained>>> {
    let rate: Options = options.parse()?;
    let chunks = puzzles.chunks(options.threads(), EXPLAINING);
    let mut explained = vec![None; puzzles.len()];
    let ratings = ratings.as_slice_mut()?.as_chunks_mut::<3>().0.chunks_mut(chunks.rows);
    let numbers = ratings.zip(reached.as_slice_mut()?.chunks_mut(chunks.cells));
    let words = explained.chunks_mut(chunks.rows).zip(codes.as_slice_mut()?.chunks_mut(chunks.rows));
    chunks.for_each_of_either(numbers.zip(words), |puzzles, ((ratings, reached), (explained, codes)), workers| {
        for (row, found) in explain_all(puzzles, &rate, workers).map_err(exception)?.into_iter().enumerate() {
            codes[row] = code(found.as_ref().map_or_else(|&status| status, |found| found.status()));
            let Ok(found) = found else { continue };
            ratings[row] = [found.rating(), found.pearl(), found.diamond()].map(number);
            reached.as_chunks_mut().0[row] = *found.reached().digits();
            let (technique, steps) =
                (name(found.technique()), serde_json::to_string(found.steps()).expect("steps are plain data"));
            explained[row] = Some(Explained { technique, steps, text: found.to_string() });
        }
        Ok(())
    })?;
    Ok(explained)
}

/// A depth that is missing is -1.
#[pyfunction]
pub fn depth(
    puzzles: Batch<'_>,
    options: Keywords,
    mut depths: PyReadwriteArray1<'_, i64>,
    mut codes: Codes<'_>,
) -> PyResult<()> {
    let found = puzzles.with_either(options.threads(), |puzzles, workers| sudolane::depth::depth(puzzles, workers))?;
    let (depths, codes) = (depths.as_slice_mut()?, codes.as_slice_mut()?);
    for (row, found) in found.into_iter().enumerate() {
        depths[row] = found.map_or(-1, i64::from);
        codes[row] = code(status_of(&found));
    }
    Ok(())
}

fn status_of<T>(found: &Result<T, Status>) -> Status {
    found.as_ref().err().copied().unwrap_or(Status::Unique)
}

fn number(rating: Option<Rating>) -> f64 {
    rating.map_or(f64::NAN, f64::from)
}

fn name(technique: Option<Technique>) -> &'static str {
    technique.map_or("", Technique::name)
}
