//! The difficulty of each row.

use super::{
    Run,
    columns::EFFORT,
    rater::{Rater, rating_value, remark_on_beyond},
};
use crate::{
    Error, Lanes, Summary,
    rate::{Scale, efforts_of, hardest_of, statuses_of},
    table::Value,
};

/// Gives the [difficulty](crate::rate::Difficulty) of each row. One with no solution or several gets its
/// [`Status`](crate::Status) instead.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Rate {
    scale: Scale,
}

impl Rate {
    /// How much of the scale is used. By default it ends at `7.5+`.
    pub fn scale(self, scale: Scale) -> Rate {
        Rate { scale }
    }

    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let (rater, simd) = (Rater::new(self.scale, &run)?, run.simd);
        let init = || Lanes::new(simd);
        let summary = run.stream(rater.job("rate", &[EFFORT]), init, |lanes, batch, out| {
            let (givens, cancelled) = (batch.givens(), out.stop_signal());
            let puzzles = givens.puzzles();
            let statuses = batch.statuses(statuses_of(lanes, puzzles, &cancelled)?);
            let efforts = if out.wants(EFFORT) { efforts_of(lanes, puzzles, &statuses, &cancelled)? } else { vec![] };
            let find = |row| hardest_of(puzzles, row, self.scale, &cancelled);
            rater.answer(batch, &statuses, out, find, |rows, answers, out| {
                let frame = (rater.fill(out.frame_of(batch, rows), answers))
                    .fill(EFFORT, |index| answers[index].map_or(Value::Null, |_| Value::Integer(efforts[rows[index]])))
                    .alone(|index| match answers[index] {
                        Ok(hardest) => rating_value(hardest.rating()),
                        Err(status) => Value::word(status.name()),
                    });
                out.write(frame)
            })
        });
        summary.map(remark_on_beyond)
    }
}
