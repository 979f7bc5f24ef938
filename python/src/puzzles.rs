//! An array of puzzles, read in place a chunk at a time, so that no copy of the whole is ever made.

use std::{fmt::Display, ops::Range};

use numpy::PyReadonlyArray2;
use pyo3::{exceptions::PyValueError, prelude::*};
use rayon::prelude::*;
use sudolane::{Grids, Pencilmarks, Puzzles, Shape};

use crate::{
    notation::Notation,
    workers::{Stop, every_core, on_pool},
};

/// The Python half's `Batch`.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    /// A contiguous array of integers, with a row of cells for each puzzle.
    rows: Bound<'py, PyAny>,
    pub notation: Notation,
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

/// How a kind of work is shared out, in rows.
#[derive(Clone, Copy)]
pub struct Grain {
    /// So few are always done in a moment, and so need neither threads nor a watch for Ctrl-C.
    pub inline: usize,
    /// Enough to be worth a thread.
    pub least: usize,
    /// Few enough that Ctrl-C need not wait.
    pub most: usize,
}

/// How one call's rows are shared out.
pub struct Chunks {
    rows: usize,
    /// The rows in each chunk but the last.
    pub length: usize,
    /// None if the calling thread does it all.
    threads: Option<usize>,
}

impl Chunks {
    pub fn new(rows: usize, threads: Option<usize>, grain: Grain) -> Chunks {
        if rows <= grain.inline {
            return Chunks { rows, length: rows.max(1), threads: None };
        }
        let threads = threads.unwrap_or_else(every_core);
        let length = (rows / (4 * threads)).clamp(grain.least, grain.most);
        Chunks { rows, length, threads: Some(threads.min(rows.div_ceil(length))) }
    }

    /// Calls `work` for each chunk of the batch, with its part of the results. The error is that of the first chunk.
    pub fn for_each<Part: Send>(
        &self,
        batch: &Batch<'_>,
        parts: impl Iterator<Item = Part>,
        work: impl Fn(&Grids, Part, &Stop) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let shape = batch.notation.shape();
        with_cells(&batch.rows, |cells| {
            self.share(batch, parts, |rows, part, stop| work(&cells.grids(shape, rows)?, part, stop))
        })
    }

    /// The same for work that takes pencilmarks too.
    pub fn for_each_of_either<Part: Send>(
        &self,
        batch: &Batch<'_>,
        parts: impl Iterator<Item = Part>,
        work: impl Fn(Puzzles<'_>, Part, &Stop) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        if !batch.notation.is_pencilmarks {
            return self.for_each(batch, parts, |grids, part, stop| work(grids.into(), part, stop));
        }
        let masks: PyReadonlyArray2<'_, u16> = batch.rows.extract()?;
        let masks = masks.as_slice()?.as_chunks().0;
        self.share(batch, parts, |rows, part, stop| {
            let puzzles: Vec<_> =
                masks[rows].iter().map(|&masks| Pencilmarks::from_masks(masks).expect("they were parsed")).collect();
            work(puzzles.as_slice().into(), part, stop)
        })
    }

    fn share<Part: Send>(
        &self,
        batch: &Batch<'_>,
        parts: impl Iterator<Item = Part>,
        work: impl Fn(Range<usize>, Part, &Stop) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let (py, parts) = (batch.rows.py(), parts.zip((0..).step_by(self.length)).collect::<Vec<_>>());
        let run =
            |(part, start): (Part, usize), stop: &Stop| work(start..self.rows.min(start + self.length), part, stop);
        // Only grids up to 9x9 are sure to be quick.
        let is_quick = batch.notation.shape().side() <= 9 && !batch.notation.is_pencilmarks;
        if self.threads.is_none() && is_quick {
            return py.detach(|| parts.into_iter().try_for_each(|part| run(part, &Stop::default())));
        }
        let first_error = on_pool(py, self.threads.unwrap_or(1), |stop| {
            let parts = parts.into_par_iter().with_max_len(1).filter(|_| !stop.is_set());
            parts.find_map_first(|part| run(part, stop).err())
        });
        first_error?.map_or(Ok(()), Err)
    }
}
