//! Reading puzzles into memory.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use super::{columns::count_malformed, job::Job, run::Run};
use crate::{
    error::{Error, Result},
    grid::{Grids, Pencilmarks},
    pipeline::Summary,
    solver::Puzzles,
    table::Batch,
    text::decode,
};

/// The sound rows of some inputs. They are all grids of one shape, or all pencilmarks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// The puzzles, unless they are pencilmarks.
    pub grids: Grids,
    /// The puzzles, if they are.
    pub pencilmarks: Vec<Pencilmarks>,
    /// The line on which each starts.
    pub lines: Vec<u64>,
    /// The number of each one's row, from 0, where malformed rows count too.
    pub rows: Vec<u64>,
    /// The indices of the puzzles in each split, if the inputs have splits.
    pub splits: BTreeMap<String, Vec<usize>>,
    rows_read: u64,
}

impl Run<'_> {
    /// Reads the inputs' puzzles into memory, and writes nothing. The summary counts and names the malformed rows.
    ///
    /// # Errors
    /// If an input cannot be read as puzzles, or they differ in size.
    pub fn load(self) -> Result<(Loaded, Summary), Error> {
        let loaded = Mutex::new(Loaded::default());
        let summary =
            self.launch(Job::new("load", &[]).with_pencilmarks().with_columns().to(Vec::new()), &|batch, out| {
                count_malformed(batch, out);
                out.in_order(|| loaded.lock().unwrap_or_else(PoisonError::into_inner).add(batch))
            })?;
        Ok((loaded.into_inner().unwrap_or_else(PoisonError::into_inner), summary))
    }
}

impl Loaded {
    fn add(&mut self, batch: &Batch) -> Result<()> {
        let rows: Vec<usize> = batch.rows().filter(|&row| batch.puzzle(row).is_ok()).collect();
        let refusal = |cause: String| Err(Error::input(&batch.schema.file, cause));
        if let Puzzles::Pencilmarks(marks) = batch.givens().puzzles() {
            self.pencilmarks.extend(rows.iter().map(|&row| marks[row]));
        } else {
            let more = batch.puzzles_of(&rows);
            if self.grids.is_empty() {
                self.grids.shape = more.shape;
            } else if !more.is_empty() && more.shape != self.grids.shape {
                return refusal(format!("its grids are {}, not {}", more.shape, self.grids.shape));
            }
            self.grids.cells.extend(more.cells);
        }
        if !self.grids.is_empty() && !self.pencilmarks.is_empty() {
            return refusal("pencilmarks and clues cannot be taken together".to_owned());
        }
        for row in rows {
            if let Some(name) = batch.split(row) {
                self.splits.entry(decode(&name).into_owned()).or_default().push(self.rows.len());
            }
            self.lines.push(batch.lines[row]);
            self.rows.push(self.rows_read + row as u64);
        }
        self.rows_read += batch.len() as u64;
        Ok(())
    }
}
