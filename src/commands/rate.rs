//! The difficulty of each row.

use serde_json::json;

use super::{
    columns::{DETAIL, EFFORT, RATING, STATUS, TECHNIQUE, answer},
    run::{Job, Run},
};
use crate::{
    Error, Lanes, Limits, Outcomes, Status, Summary,
    rate::{Scale, hardest_of},
    table::Value,
};

/// Gives the [difficulty](crate::rate::Difficulty) of each row. One with no solution or several gets its [`Status`]
/// instead.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Rate {
    scale: Scale,
}

impl Rate {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let (job, simd) = (
            Job::new("rate", &[RATING, TECHNIQUE, EFFORT, STATUS, DETAIL]).only_classic().resumable(json!({})),
            run.simd,
        );
        let init = || (Lanes::new(simd), Outcomes::default(), Vec::new());
        run.stream(job, init, |(lanes, outcomes, efforts), batch, out| {
            let cancelled = out.stop_signal();
            lanes.solve_all(&batch.puzzles, Limits::default(), outcomes, &cancelled)?;
            let statuses = batch.statuses(outcomes.statuses().iter().copied());
            let unique: Vec<usize> = batch.rows().filter(|&row| statuses[row] == Status::Unique).collect();
            if out.wants(EFFORT) {
                lanes.efforts_all(&batch.puzzles_of(&unique), efforts, &cancelled)?;
            }
            let mut hardest = vec![None; batch.len()];
            for &row in &unique {
                hardest[row] = hardest_of((&batch.puzzles).into(), row, self.scale, &cancelled)?;
            }
            let rating =
                |row: usize| hardest[row].map_or(Value::Null, |step| Value::Word(step.rating().to_string().into()));
            let technique = |row: usize| hardest[row].and_then(|step| step.technique());
            let frame = (out.frame(batch).fill(RATING, rating))
                .fill(TECHNIQUE, |row| technique(row).map_or(Value::Null, |technique| Value::word(technique.name())))
                .fill(EFFORT, |row| unique.binary_search(&row).map_or(Value::Null, |at| Value::Integer(efforts[at])));
            answer(frame, &statuses, rating, out)
        })
    }
}
