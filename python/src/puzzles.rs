//! An array of puzzles. Quick work reads it in place a chunk at a time, and slow work takes a copy of the whole.

use std::{fmt::Display, ops::Range};

use numpy::{PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::{exceptions::PyValueError, prelude::*};
use sudolane::{Error, Grain, Grids, Pencilmarks, Puzzles, Shape, Workers};

use crate::{
    notation::KnownNotation,
    workers::{every_core, watched},
};

/// The Python half's `Batch`.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    /// A contiguous array of integers, with a row of cells for each puzzle.
    rows: Bound<'py, PyUntypedArray>,
    pub notation: KnownNotation,
}

impl<'py> Batch<'py> {
    pub fn len(&self) -> usize {
        self.rows.shape()[0]
    }

    /// Gives all the puzzles to a batch function, with so many threads. `None` is one for each core.
    pub fn with_grids<T: Send>(
        &self,
        threads: Option<usize>,
        work: impl FnOnce(&Grids, &Workers<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let grids = with_cells(&self.rows, |cells| cells.grids(self.notation.shape(), 0..self.len()))?;
        watched(self.rows.py(), self.threads(threads, 1), |workers, _| work(&grids, workers))
    }

    /// The same for a function that takes pencilmarks too.
    pub fn with_either<T: Send>(
        &self,
        threads: Option<usize>,
        work: impl FnOnce(Puzzles<'_>, &Workers<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if !self.notation.is_pencilmarks {
            return self.with_grids(threads, |grids, workers| work(grids.into(), workers));
        }
        let masks: PyReadonlyArray2<'_, u16> = self.rows.extract()?;
        let puzzles = pencilmarks(masks.as_slice()?.as_chunks().0);
        watched(self.rows.py(), self.threads(threads, 1), |workers, _| work(puzzles.as_slice().into(), workers))
    }

    /// No more threads than there are parts of this length.
    fn threads(&self, wanted: Option<usize>, part_length: usize) -> usize {
        match self.len().div_ceil(part_length) {
            // Counting the cores takes longer than solving a puzzle.
            0 | 1 => 1,
            parts => wanted.unwrap_or_else(every_core).min(parts),
        }
    }

    /// Cuts it into the parts that so many threads will share. `None` is one for each core.
    pub fn chunks(&self, threads: Option<usize>, grain: Grain) -> Chunks<'_, 'py> {
        let threads = self.threads(threads, grain.least);
        let rows = Workers::default().threads(threads).part_length(self.len(), grain);
        Chunks {
            batch: self,
            rows,
            cells: rows * self.notation.cells(),
            threads: threads.min(self.len().div_ceil(rows)),
        }
    }
}

fn pencilmarks(masks: &[[u16; 81]]) -> Vec<Pencilmarks> {
    masks.iter().map(|&masks| Pencilmarks::from_masks(masks).expect("they were parsed")).collect()
}

/// Cells of any integer type.
trait Cells: Sync {
    /// Fails at the first number that is not a digit.
    fn grids(&self, shape: Shape, rows: Range<usize>) -> PyResult<Grids>;
}

impl<T: Copy + Display + Sync + TryInto<u8>> Cells for &[T] {
    fn grids(&self, shape: Shape, rows: Range<usize>) -> PyResult<Grids> {
        let (side, first) = (shape.side(), rows.start * shape.cells());
        let narrow = |&number: &T| number.try_into().unwrap_or(u8::MAX);
        Grids::from_cells(shape, self[first..rows.end * shape.cells()].iter().map(narrow).collect()).ok_or_else(|| {
            let at = first + self[first..].iter().take_while(|number| usize::from(narrow(number)) <= side).count();
            let (row, cell) = (at / shape.cells(), at % shape.cells());
            let found = format!("{} in r{}c{}", self[at], cell / side + 1, cell % side + 1);
            PyValueError::new_err(format!("the grid at index {row} has {found}, not a digit from 0 to {side}"))
        })
    }
}

fn with_cells<R>(array: &Bound<'_, PyAny>, action: impl FnOnce(&dyn Cells) -> PyResult<R>) -> PyResult<R> {
    macro_rules! try_each {
        ($($integer:ty),*) => {$(
            if let Ok(array) = array.extract::<PyReadonlyArray2<'_, $integer>>() {
                return action(&array.as_slice()?);
            }
        )*};
    }
    try_each!(u8, i64, i8, i32, i16, u16, u32, u64);
    Err(PyValueError::new_err("cannot read this array as rows of integers"))
}

/// A batch, cut into chunks. The caller cuts the arrays of results in the same places.
pub struct Chunks<'a, 'py> {
    batch: &'a Batch<'py>,
    /// The rows in each chunk but the last.
    pub rows: usize,
    /// The cells in those.
    pub cells: usize,
    threads: usize,
}

impl Chunks<'_, '_> {
    /// Calls `work` for each chunk, with its part of the results. The error is that of the first chunk.
    pub fn for_each<Part: Send>(
        &self,
        parts: impl Iterator<Item = Part> + Send,
        work: impl Fn(&Grids, Part, &Workers<'_>) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let shape = self.batch.notation.shape();
        with_cells(&self.batch.rows, |cells| {
            self.share(parts, &|rows, part, workers| work(&cells.grids(shape, rows)?, part, workers))
        })
    }

    /// The same for work that takes pencilmarks too.
    pub fn for_each_of_either<Part: Send>(
        &self,
        parts: impl Iterator<Item = Part> + Send,
        work: impl Fn(Puzzles<'_>, Part, &Workers<'_>) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        if !self.batch.notation.is_pencilmarks {
            return self.for_each(parts, |grids, part, workers| work(grids.into(), part, workers));
        }
        let masks: PyReadonlyArray2<'_, u16> = self.batch.rows.extract()?;
        let masks = masks.as_slice()?.as_chunks().0;
        self.share(parts, &|rows, part, workers| work(pencilmarks(&masks[rows]).as_slice().into(), part, workers))
    }

    fn share<Part: Send>(&self, parts: impl Iterator<Item = Part> + Send, work: Work<'_, Part>) -> PyResult<()> {
        let (len, rows) = (self.batch.len(), self.rows);
        let ranges = (0..len).step_by(rows).map(|start| start..len.min(start + rows));
        watched(self.batch.rows.py(), self.threads, |workers, stop| {
            let stop_at_error = |result: PyResult<()>| {
                if let Err(exception) = result {
                    stop.set(exception);
                }
                Ok(())
            };
            workers.share(ranges.zip(parts), |(rows, part), workers| Ok(work(rows, part, workers)), stop_at_error)
        })
    }
}

type Work<'a, Part> = &'a (dyn Fn(Range<usize>, Part, &Workers<'_>) -> PyResult<()> + Sync);
