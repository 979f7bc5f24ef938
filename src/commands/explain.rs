//! The steps that solve each row.

use std::slice;

use super::{
    Run,
    rater::{Rater, describe_fault, remark_on_beyond},
};
use crate::{
    Error, Format, Puzzles, Summary,
    error::Result,
    pipeline::Out,
    rate::{Answer, Explanation, Scale, explanation_of, statuses_of},
    table::{Batch, Column, Frame, Type, Value},
    text::printable,
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Each step is the easiest on offer; r2c7 is the cell in row 2, column 7. For a puzzle rated 7.5+, the steps end
where logic runs out. With --full they go on, and a forcing chain has a numbered line for each link.

The default format is text, with a line for each step; grid and pretty draw the puzzle above it. Tables and jsonl
have a row for each puzzle, and add rating, technique, solved, reached (the last grid), steps and status.

Examples:
  sudolane explain puzzles.txt
  sudolane explain hardest.txt --full
  sudolane explain --format pretty < grid.txt
  sudolane explain puzzles.csv -o steps.jsonl";

const SOLVED: Column = Column::new("solved", Type::Boolean);
const REACHED: Column = Column::new("reached", Type::Grid);
const STEPS: Column = Column::new("steps", Type::Json);

/// Gives the [steps](Explanation) that solve each row: as JSON in a format with columns, and otherwise as text. A row
/// with no solution or several gets its [`Status`](crate::Status) instead.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Explain {
    /// Use the whole scale instead of stopping at 7.5+; the hardest puzzles take seconds
    #[arg(long)]
    pub full: bool,
}

impl Explain {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let scale = if self.full { Scale::Full } else { Scale::Basic };
        let (rater, format) = (Rater::new(scale, &run)?, run.writing()?.format);
        let summary = run.launch(rater.job("explain", &[SOLVED, REACHED, STEPS]), &|batch, out| {
            let lanes = &mut *out.lanes();
            let (givens, cancelled) = (batch.givens(), out.stop_signal());
            let puzzles = givens.puzzles();
            let statuses = batch.statuses(statuses_of(lanes, puzzles, &cancelled)?);
            let find = |row| explanation_of(puzzles, row, scale, &cancelled);
            rater.answer(batch, &statuses, out, find, |rows, answers, out| {
                // A frame for each row, since the text of one may be megabytes long.
                rows.iter().zip(answers).try_for_each(|(row, answer)| {
                    if !format.has_columns() {
                        return write_text(batch, puzzles, *row, answer, format != Format::Lines, out);
                    }
                    let frame = rater.fill(out.frame_of(batch, slice::from_ref(row)), slice::from_ref(answer));
                    out.write(answer.iter().fold(frame, with_steps))
                })
            })
        });
        summary.map(remark_on_beyond)
    }
}

fn with_steps<'a>(frame: Frame<'a>, explanation: &'a Explanation) -> Frame<'a> {
    frame
        .fill(SOLVED, |_| Value::Boolean(explanation.is_solved()))
        .fill(REACHED, |_| Value::Grid(explanation.reached().digits()))
        .fill(STEPS, |_| Value::Json(explanation.steps_json().into()))
}

fn write_text(
    batch: &Batch,
    puzzles: Puzzles<'_>,
    row: usize,
    answer: &Answer<Explanation>,
    has_picture: bool,
    out: &mut Out<'_>,
) -> Result<()> {
    let (rows, place) = ([row], printable(&batch.place(row).to_string()).into_owned());
    if let Some(puzzle) = batch.puzzle(row).ok().filter(|_| has_picture) {
        out.write(out.frame_of(batch, &rows).alone(|_| Value::Grid(puzzle)))?;
    }
    // The formats with pictures put an empty line between results by themselves.
    let end = if has_picture { "" } else { "\n" };
    let text = match (answer, puzzles) {
        (Ok(steps), Puzzles::Pencilmarks(marks)) => format!("{place}: {}\n{steps}{end}", marks[row]),
        (Ok(steps), _) => format!("{place}: {}\n{steps}{end}", batch.schema.notation.to_text(&batch.puzzles[row])),
        (Err(status), _) => format!("{place}: {}{end}", describe_fault(batch, row, *status)),
    };
    out.write(out.frame_of(batch, &rows).alone(|_| Value::Text((&text).into())))
}
