//! A seeded sequence of puzzles.

use std::ops::Bound::{self, Included, Unbounded};

use pyo3::{PyResult, Python, exceptions::PyValueError, pyclass, pymethods};
use sudolane::{Grids, generate, rate::Rating};

use crate::{
    arrays::GridRows,
    error::exception,
    notation::Notation,
    workers::{every_core, on_pool},
};

/// The puzzles that are held outside the arrays at one time.
const BLOCK: usize = 1 << 18;

/// A range with both ends included, either of which may be missing.
type Span<T> = (Option<T>, Option<T>);

/// The seed, the clues, the symmetry, the rating, the technique and the effort.
type Recipe = (u64, Option<Span<usize>>, String, Option<Span<String>>, Option<String>, Span<u64>);

#[pyclass(frozen, module = "sudolane._native")]
pub struct Options {
    pub options: generate::Options,
    /// The cells in a grid.
    #[pyo3(get)]
    cells: usize,
}

#[pymethods]
impl Options {
    #[new]
    fn new(recipe: Recipe, patience: f64, notation: Notation) -> PyResult<Options> {
        let (seed, clues, symmetry, rating, technique, effort) = recipe;
        let pattern = symmetry.parse().map_err(exception)?;
        let mut options = generate::Options::new(seed)
            .shape(notation.shape())
            .pattern(pattern)
            .effort(bounds(effort))
            .patience(patience);
        options = clues.map(bounds).into_iter().fold(options, generate::Options::clues);
        if let Some(name) = technique {
            options = options.technique(name.parse().map_err(exception)?);
        }
        if let Some((low, high)) = rating {
            options = options.rating((rating_bound(low)?, rating_bound(high)?));
        }
        options.validate().map_err(exception)?;
        Ok(Options { options, cells: notation.cells() })
    }

    fn repeat_warning(&self, count: u64) -> Option<String> {
        self.options.repeat_warning(count)
    }

    /// Fills the arrays with the puzzles from index `start` on.
    fn fill(
        &self,
        py: Python<'_>,
        start: u64,
        mut puzzles: GridRows<'_>,
        mut solutions: GridRows<'_>,
        threads: Option<usize>,
    ) -> PyResult<()> {
        let (puzzles, solutions) = (puzzles.as_slice_mut()?, solutions.as_slice_mut()?);
        let threads = threads.unwrap_or_else(every_core).min(puzzles.len() / self.cells).max(1);
        let filled = on_pool(py, threads, |stop| {
            let (length, mut next) = (BLOCK * self.cells, start);
            for (puzzles, solutions) in puzzles.chunks_mut(length).zip(solutions.chunks_mut(length)) {
                let indices = next..next + (puzzles.len() / self.cells) as u64;
                next = indices.end;
                let (mut made, mut solved) = (Grids::default(), Grids::default());
                generate::generate_grids(&self.options, indices, &mut made, &mut solved, || stop.is_set())?;
                puzzles.copy_from_slice(made.cells());
                solutions.copy_from_slice(solved.cells());
            }
            Ok(())
        });
        filled?.map_err(exception)
    }
}

fn bounds<T>((low, high): Span<T>) -> (Bound<T>, Bound<T>) {
    (low.map_or(Unbounded, Included), high.map_or(Unbounded, Included))
}

fn rating_bound(text: Option<String>) -> PyResult<Bound<Rating>> {
    let parse = |text: String| text.parse::<Rating>().map_err(|error| PyValueError::new_err(error.to_string()));
    Ok(text.map(parse).transpose()?.map_or(Unbounded, Included))
}
