//! Reading puzzles into memory.

use std::sync::Mutex;

use super::{
    classes::locked,
    columns::count_malformed,
    run::{Job, Run},
};
use crate::{Grid, Summary, error::Result};

pub(super) fn load(mut run: Run<'_>) -> Result<(Vec<(u64, Grid)>, Summary)> {
    let loaded = Mutex::new(Vec::new());
    let summary = run.stream_to(
        Job::new("load", &[]),
        Vec::new(),
        || (),
        |(), batch, out| {
            count_malformed(batch, out);
            let puzzle = |row: usize| Some((batch.lines[row], Grid(batch.puzzle(row).ok()?.try_into().ok()?)));
            out.in_order(|| locked(&loaded).extend(batch.rows().filter_map(puzzle)));
            Ok(())
        },
    )?;
    Ok((std::mem::take(&mut locked(&loaded)), summary))
}
