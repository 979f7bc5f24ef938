//! A seeded sequence of puzzles.

use pyo3::prelude::*;
use sudolane::generate::{Options, Packed, generate};

use crate::{
    arrays::GridRows,
    error::exception,
    notation::KnownNotation,
    options::Keywords,
    workers::{every_core, watched},
};

/// The puzzles that are held outside the arrays at one time.
const BLOCK: usize = 1 << 18;

#[pyclass(frozen, module = "sudolane._native")]
pub struct Sequence {
    options: Options,
    threads: Option<usize>,
    /// The cells in a grid.
    #[pyo3(get)]
    cells: usize,
}

#[pymethods]
impl Sequence {
    #[new]
    fn new(options: Keywords) -> PyResult<Sequence> {
        let (threads, generate): (_, Options) = (options.threads(), options.parse()?);
        generate.validate().map_err(exception)?;
        Ok(Sequence { options: generate, threads, cells: KnownNotation::new(options)?.cells() })
    }

    fn repeat_warning(&self, count: u64) -> Option<String> {
        self.options.repeat_warning(count)
    }

    /// Fills the arrays with the puzzles from index `start` on.
    fn fill(&self, py: Python<'_>, start: u64, mut puzzles: GridRows<'_>, mut solutions: GridRows<'_>) -> PyResult<()> {
        let (puzzles, solutions) = (puzzles.as_slice_mut()?, solutions.as_slice_mut()?);
        let threads = self.threads.unwrap_or_else(every_core).min(puzzles.len() / self.cells);
        watched(py, threads, |workers, _| {
            let (length, mut next) = (BLOCK * self.cells, start);
            for (puzzles, solutions) in puzzles.chunks_mut(length).zip(solutions.chunks_mut(length)) {
                let indices = next..next + (puzzles.len() / self.cells) as u64;
                next = indices.end;
                let mut made = Packed::default();
                generate(&self.options, indices, &mut made, workers)?;
                puzzles.copy_from_slice(made.puzzles.cells());
                solutions.copy_from_slice(made.solutions.cells());
            }
            Ok(())
        })
    }
}
