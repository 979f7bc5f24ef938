//! The steps that solve each row.

use serde_json::json;

use super::{
    columns::{DETAIL, RATING, STATUS, TECHNIQUE, count_statuses, detail, with_statuses},
    run::{Job, Run},
};
use crate::{
    Error, Format, Lanes, Limits, Outcomes, Status, Summary,
    error::Result,
    pipeline::Out,
    rate::{Explanation, Scale, explanation_of},
    table::{Batch, Column, Type, Value},
    text::printable,
};

const SOLVED: Column = Column::new("solved", Type::Boolean);
const REACHED: Column = Column::new("reached", Type::Grid);
const STEPS: Column = Column::new("steps", Type::Json);

/// Gives the [steps](Explanation) that solve each row: as JSON in a format with columns, and otherwise as text. A row
/// with no solution or several gets its [`Status`] instead.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Explain {
    scale: Scale,
}

impl Explain {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let job = Job::new("explain", &[RATING, TECHNIQUE, SOLVED, REACHED, STEPS, STATUS, DETAIL])
            .only_classic()
            .resumable(json!({}));
        let (format, simd) = (run.writing()?.format, run.simd);
        let init = || (Lanes::new(simd), Outcomes::default());
        run.stream(job, init, |(lanes, outcomes), batch, out| {
            let cancelled = out.stop_signal();
            lanes.solve_all(&batch.puzzles, Limits::default(), outcomes, &cancelled)?;
            let statuses = batch.statuses(outcomes.statuses().iter().copied());
            count_statuses(batch, &statuses, out);
            batch.rows().try_for_each(|row| {
                let explain = || explanation_of((&batch.puzzles).into(), row, self.scale, &cancelled);
                let explanation = (statuses[row] == Status::Unique).then(explain).transpose()?.flatten();
                match format.has_columns() {
                    true => write_columns(batch, row, &statuses, explanation.as_ref(), out),
                    false => write_text(batch, row, statuses[row], explanation.as_ref(), format != Format::Lines, out),
                }
            })
        })
    }
}

fn write_columns(
    batch: &Batch,
    row: usize,
    statuses: &[Status],
    explanation: Option<&Explanation>,
    out: &mut Out<'_>,
) -> Result<()> {
    let rows = [row];
    let frame = with_statuses(out.frame_of(batch, &rows), statuses);
    let Some(explanation) = explanation else { return out.write(frame) };
    let frame = frame
        .fill(RATING, |_| Value::Word(explanation.rating().to_string().into()))
        .fill(TECHNIQUE, |_| explanation.technique().map_or(Value::Null, |technique| Value::word(technique.name())))
        .fill(SOLVED, |_| Value::Boolean(explanation.is_solved()))
        .fill(REACHED, |_| Value::Grid(explanation.reached().digits()))
        .fill(STEPS, |_| Value::Json(serde_json::to_string(explanation.steps()).expect("steps are plain data").into()));
    out.write(frame)
}

fn write_text(
    batch: &Batch,
    row: usize,
    status: Status,
    explanation: Option<&Explanation>,
    has_picture: bool,
    out: &mut Out<'_>,
) -> Result<()> {
    let (rows, place) = ([row], printable(&batch.place(row).to_string()).into_owned());
    if let Some(puzzle) = batch.puzzle(row).ok().filter(|_| has_picture) {
        out.write(out.frame_of(batch, &rows).alone(|_| Value::Grid(puzzle)))?;
    }
    // The formats with pictures put an empty line between results by themselves.
    let end = if has_picture { "" } else { "\n" };
    let text = match (batch.puzzle(row), explanation) {
        (Ok(puzzle), Some(steps)) => format!("{place}: {}\n{steps}{end}", batch.schema.notation.to_text(puzzle)),
        _ => format!("{place}: {status}: {}{end}", printable(&detail(batch, row, status))),
    };
    out.write(out.frame_of(batch, &rows).alone(|_| Value::Text((&text).into())))
}
