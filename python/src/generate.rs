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
    fn new(
        seed: u64,
        clues: Option<Span<usize>>,
        symmetry: &str,
        rating: Option<Span<String>>,
        min_effort: u64,
        patience: f64,
        notation: Notation,
    ) -> PyResult<Options> {
        let pattern = symmetry.parse().map_err(exception)?;
        let mut options = generate::Options::new(seed)
            .shape(notation.shape())
            .pattern(pattern)
            .min_effort(min_effort)
            .patience(patience);
        if let Some((low, high)) = clues {
            options = options.clues((low.map_or(Unbounded, Included), high.map_or(Unbounded, Included)));
        }
        if let Some((low, high)) = rating {
            options = options.rating((rating_bound(low)?, rating_bound(high)?));
        }
        options.validate().map_err(exception)?;
        Ok(Options { options, cells: notation.cells() })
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

fn rating_bound(text: Option<String>) -> PyResult<Bound<Rating>> {
    let parse = |text: String| text.parse::<Rating>().map_err(|error| PyValueError::new_err(error.to_string()));
    Ok(text.map(parse).transpose()?.map_or(Unbounded, Included))
}
