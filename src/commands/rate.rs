//! The difficulty of each row.

use super::{
    Run,
    columns::EFFORT,
    rater::{Rater, rating_value, remark_on_beyond},
};
use crate::{
    Error, Summary,
    rate::{Scale, efforts_of, hardest_of, statuses_of},
    table::Value,
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Ratings, on the Sudoku Explainer 1.2.1 scale:
  1.0 to 2.5  singles, and direct patterns that yield one
  2.6 to 4.4  locked candidates, pairs, triples, fish and wings
  4.5 to 6.2  uniqueness patterns, quads and aligned pairs
  6.5 to 7.4  chains and cycles
  7.5+        anything harder, unless --full is given:
  7.5 to 8.7  aligned triplets, nishio, and cell and region forcing chains
  from 8.5    dynamic forcing chains; with patterns from 9.0, and nested from 9.5

Tables add rating, technique (that of the hardest step), effort (the guesses of a plain search) and status.
--select also offers ep (the hardest step up to the first digit placed) and ed (the first step).
A puzzle with no solution or several gets its status instead of a rating.

Examples:
  sudolane rate puzzles.txt
  sudolane rate puzzles.csv -o rated.csv
  sudolane rate puzzles.txt --select line,clues,rating,effort
  sudolane rate hardest.txt --full --select puzzle,rating,ep,ed";

/// Gives the [difficulty](crate::rate::Difficulty) of each row. One with no solution or several gets its
/// [`Status`](crate::Status) instead.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Rate {
    /// Use the whole scale instead of stopping at 7.5+; the hardest puzzles take seconds
    #[arg(long)]
    pub full: bool,
}

impl Rate {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let scale = if self.full { Scale::Full } else { Scale::Basic };
        let rater = Rater::new(scale, &run)?;
        let summary = run.launch(rater.job("rate", &[EFFORT]), &|batch, out| {
            let lanes = &mut *out.lanes();
            let (givens, cancelled) = (batch.givens(), out.stop_signal());
            let puzzles = givens.puzzles();
            let statuses = batch.statuses(statuses_of(lanes, puzzles, &cancelled)?);
            let efforts = if out.wants(EFFORT) { efforts_of(lanes, puzzles, &statuses, &cancelled)? } else { vec![] };
            let find = |row| hardest_of(puzzles, row, scale, &cancelled);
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
