//! A seeded sequence of puzzles.

use std::ops::Bound::{self, Included, Unbounded};

use pyo3::{PyResult, Python, exceptions::PyValueError, pyclass, pymethods};
use sudolane::{generate, rate::Rating};

use crate::{
    arrays::{Grids, grids_mut},
    error::exception,
    workers::{every_core, on_pool},
};

/// The puzzles that are held outside the arrays at one time.
const BLOCK: usize = 1 << 18;

/// A range with both ends included, either of which may be missing.
type Span<T> = (Option<T>, Option<T>);

#[pyclass(frozen, module = "sudolane._native")]
pub struct Options(pub generate::Options);

#[pymethods]
impl Options {
    #[new]
    fn new(
        seed: u64,
        clues: Option<Span<usize>>,
        symmetry: &str,
        rating: Option<Span<String>>,
        min_effort: u64,
        patience: f64,
    ) -> PyResult<Options> {
        let pattern = symmetry.parse().map_err(exception)?;
        let mut options = generate::Options::new(seed).pattern(pattern).min_effort(min_effort).patience(patience);
        if let Some((low, high)) = clues {
            options = options.clues((low.map_or(Unbounded, Included), high.map_or(Unbounded, Included)));
        }
        if let Some((low, high)) = rating {
            options = options.rating((rating_bound(low)?, rating_bound(high)?));
        }
        options.validate().map_err(exception)?;
        Ok(Options(options))
    }

    /// Fills the arrays with the puzzles from index `start` on.
    fn fill(
        &self,
        py: Python<'_>,
        start: u64,
        mut puzzles: Grids<'_>,
        mut solutions: Grids<'_>,
        threads: Option<usize>,
    ) -> PyResult<()> {
        let (puzzles, solutions) = (grids_mut(&mut puzzles)?, grids_mut(&mut solutions)?);
        let threads = threads.unwrap_or_else(every_core).min(puzzles.len().max(1));
        let filled = on_pool(py, threads, |stop| {
            let (mut made, mut next) = (Vec::new(), start);
            for (puzzles, solutions) in puzzles.chunks_mut(BLOCK).zip(solutions.chunks_mut(BLOCK)) {
                let indices = next..next + puzzles.len() as u64;
                next = indices.end;
                generate::generate(&self.0, indices, &mut made, || stop.is_set())?;
                for (each, (puzzle, solution)) in made.drain(..).zip(puzzles.iter_mut().zip(solutions)) {
                    (*puzzle, *solution) = (*each.puzzle().digits(), *each.solution().digits());
                }
            }
            Ok(())
        });
        filled?.map_err(exception)
    }
}

fn rating_bound(text: Option<String>) -> PyResult<Bound<Rating>> {
    let parse = |text: String| text.parse::<Rating>().map_err(|error| PyValueError::new_err(error.to_string()));
    Ok(text.map(parse).transpose()?.map_or(Unbounded, Included))
}
