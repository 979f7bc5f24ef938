//! Reading puzzles into memory.

use std::sync::Mutex;

use super::{classes::locked, columns::count_malformed, job::Job, run::Run};
use crate::{Error, Grids, Summary, error::Result};

/// The sound rows, which must all have one shape, and their lines.
pub(crate) fn load(run: Run<'_>, command: &'static str) -> Result<(Grids, Vec<u64>, Summary)> {
    let loaded = Mutex::new((Grids::default(), Vec::new()));
    let summary = run.launch(Job::new(command, &[]).to(Vec::new()), &|batch, out| {
        count_malformed(batch, out);
        let rows: Vec<usize> = batch.rows().filter(|&row| batch.puzzle(row).is_ok()).collect();
        out.in_order(|| {
            let ((grids, lines), more) = (&mut *locked(&loaded), batch.puzzles_of(&rows));
            if grids.is_empty() {
                grids.shape = more.shape;
            } else if !more.is_empty() && more.shape != grids.shape {
                return Err(Error::input(
                    &batch.schema.file,
                    format_args!("its grids are {}, not {}", more.shape, grids.shape),
                ));
            }
            grids.cells.extend(more.cells);
            lines.extend(rows.iter().map(|&row| batch.lines[row]));
            Ok(())
        })
    })?;
    let (grids, lines) = std::mem::take(&mut *locked(&loaded));
    Ok((grids, lines, summary))
}
