use std::sync::{Mutex, PoisonError};

use crate::{Error, Grid, Run, Status, Summary, pipeline::Job};

impl Run<'_> {
    /// Reads every puzzle into memory, each after its line number, and writes nothing. Malformed rows are left out;
    /// the summary counts and names them.
    ///
    /// # Errors
    /// If an input cannot be read as puzzles.
    pub fn load(self) -> Result<(Vec<(u64, Grid)>, Summary), Error> {
        let loaded = Mutex::new(Vec::new());
        let summary = self.map_rows(
            Job { command: "load", ..Job::default() },
            || (),
            |(), rows, out| {
                rows.iter()
                    .filter(|row| row.puzzle().is_err())
                    .for_each(|row| out.count_status(row, Status::Malformed));
                let puzzles = rows.iter().filter_map(|row| Some((row.line(), *row.puzzle().ok()?)));
                out.in_order(|| loaded.lock().unwrap_or_else(PoisonError::into_inner).extend(puzzles));
                Ok(())
            },
        )?;
        Ok((loaded.into_inner().unwrap_or_else(PoisonError::into_inner), summary))
    }
}
