//! An array of puzzles, read in place a chunk at a time, so that no copy of the whole is ever made.

use std::{fmt::Display, ops::Range};

use numpy::PyReadonlyArray2;
use pyo3::{exceptions::PyValueError, prelude::*};
use rayon::prelude::*;
use sudolane::Grid;

use crate::workers::{Stop, every_core, on_pool};

/// Rows of 81 numbers, of any integer type.
pub trait Rows: Sync {
    fn count(&self) -> usize;

    /// Fails at the first number that is not a digit.
    fn grids(&self, rows: Range<usize>) -> PyResult<Vec<Grid>>;
}

impl<T: Copy + Display + Sync + TryInto<u8>> Rows for &[[T; 81]] {
    fn count(&self) -> usize {
        self.len()
    }

    fn grids(&self, rows: Range<usize>) -> PyResult<Vec<Grid>> {
        let narrow = |number: T| number.try_into().unwrap_or(u8::MAX);
        let mut grids = Vec::with_capacity(rows.len());
        for row in rows {
            let mut digits = [0; 81];
            digits.iter_mut().zip(&self[row]).for_each(|(digit, &number)| *digit = narrow(number));
            grids.push(Grid::from_digits(digits).map_err(|_| {
                let cell = digits.iter().take_while(|&&digit| digit <= 9).count();
                let (number, place) = (self[row][cell], format!("r{}c{}", cell / 9 + 1, cell % 9 + 1));
                PyValueError::new_err(format!(
                    "the grid at index {row} has {number} in {place}, not a digit from 0 to 9"
                ))
            })?);
        }
        Ok(grids)
    }
}

/// Lends the rows of a contiguous array of N by 81 integers.
fn with_rows<R>(array: &Bound<'_, PyAny>, action: impl FnOnce(&dyn Rows) -> PyResult<R>) -> PyResult<R> {
    macro_rules! try_each {
        ($($integer:ty),*) => {$(
            if let Ok(array) = array.extract::<PyReadonlyArray2<'_, $integer>>() {
                return action(&array.as_slice()?.as_chunks::<81>().0);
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
    /// The rows in each chunk but the last.
    pub length: usize,
    /// None if the calling thread does it all.
    threads: Option<usize>,
}

impl Chunks {
    pub fn new(rows: usize, threads: Option<usize>, grain: Grain) -> Chunks {
        if rows <= grain.inline {
            return Chunks { length: rows.max(1), threads: None };
        }
        let threads = threads.unwrap_or_else(every_core);
        let length = (rows / (4 * threads)).clamp(grain.least, grain.most);
        Chunks { length, threads: Some(threads.min(rows.div_ceil(length))) }
    }

    /// Calls `work` for each chunk of `puzzles`, with its part of the results. The error is that of the first chunk.
    pub fn for_each<Part: Send>(
        &self,
        puzzles: &Bound<'_, PyAny>,
        parts: impl Iterator<Item = Part>,
        work: impl Fn(&[Grid], Part, &Stop) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let (py, parts) = (puzzles.py(), parts.zip((0..).step_by(self.length)).collect::<Vec<_>>());
        with_rows(puzzles, |rows| {
            let run = |(part, start): (Part, usize), stop: &Stop| {
                work(&rows.grids(start..rows.count().min(start + self.length))?, part, stop)
            };
            let Some(threads) = self.threads else {
                return py.detach(|| parts.into_iter().try_for_each(|part| run(part, &Stop::default())));
            };
            let first_error = on_pool(py, threads, |stop| {
                let parts = parts.into_par_iter().with_max_len(1).filter(|_| !stop.is_set());
                parts.find_map_first(|part| run(part, stop).err())
            });
            first_error?.map_or(Ok(()), Err)
        })
    }
}
