//! Reading puzzles into memory.

use std::sync::{Mutex, PoisonError};

use super::{columns::count_malformed, job::Job, run::Run};
use crate::{
    error::{Error, Result},
    grid::{Grids, Pencilmarks},
    pipeline::Summary,
    solver::Puzzles,
    table::Batch,
};

/// The sound rows of an input. They are all grids of one shape, or all pencilmarks.
#[derive(Default)]
pub(crate) struct Loaded {
    pub grids: Grids,
    pub pencilmarks: Vec<Pencilmarks>,
    pub lines: Vec<u64>,
}

pub(crate) fn load(run: Run<'_>, command: &'static str) -> Result<(Loaded, Summary)> {
    let loaded = Mutex::new(Loaded::default());
    let summary = run.launch(Job::new(command, &[]).with_pencilmarks().to(Vec::new()), &|batch, out| {
        count_malformed(batch, out);
        out.in_order(|| loaded.lock().unwrap_or_else(PoisonError::into_inner).add(batch))
    })?;
    Ok((loaded.into_inner().unwrap_or_else(PoisonError::into_inner), summary))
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
        self.lines.extend(rows.iter().map(|&row| batch.lines[row]));
        Ok(())
    }
}
