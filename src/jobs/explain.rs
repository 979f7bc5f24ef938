use serde_json::json;

use crate::{
    Error, Format, Lanes, Limits, Outcome, Run, Solver, Status, Summary,
    error::Result,
    input::Row,
    output::{Columns, Value},
    pipeline::{Job, Out, detail},
    rate::{Explanation, explain_unique},
    text::printable,
};

const COLUMNS: Columns =
    Columns { added: &["rating", "technique", "solved", "reached", "steps", "status"], offered: &["detail"] };

impl Run<'_> {
    /// Gives the [steps](crate::rate::Explanation) that solve each row: as JSON in a format with columns, and
    /// otherwise as text. A row with no solution or several gets its [`Status`] instead.
    ///
    /// # Errors
    /// As for [`Run::solve`].
    pub fn explain(self) -> Result<Summary, Error> {
        let (job, simd) = (Job { command: "explain", columns: COLUMNS, options: Some(json!({})) }, self.simd);
        let init = || (Lanes::new(simd), Vec::new());
        self.map_rows(job, init, |(lanes, outcomes), rows, out| {
            outcomes.resize(rows.len(), Outcome::default());
            lanes.solve_batch(rows.puzzles(), Limits::default(), outcomes);
            let write = if out.format().has_columns() { write_columns } else { write_text };
            rows.iter().zip(outcomes.iter()).try_for_each(|(row, outcome)| {
                let status = row.status(outcome);
                let explanation = row.puzzle().ok().filter(|_| status == Status::Unique).map(explain_unique);
                out.count_status(row, status);
                write(out, row, status, explanation.as_ref())
            })
        })
    }
}

fn write_columns(out: &mut Out<'_>, row: Row<'_>, status: Status, explanation: Option<&Explanation>) -> Result<()> {
    let Some(explanation) = explanation else { return out.write_answer(row, status, Value::Empty, |_| Value::Empty) };
    let steps = if out.wants("steps") { explanation.steps() } else { &[] };
    let steps = serde_json::to_string(steps).expect("steps are plain data");
    let rating = explanation.rating().to_string();
    out.write_answer(row, status, Value::Empty, |column| match column {
        "rating" => Value::Word(&rating),
        "technique" => explanation.technique().map_or(Value::Empty, |technique| Value::Word(technique.name())),
        "solved" => Value::Json(if explanation.is_solved() { "true" } else { "false" }),
        "reached" => Value::Grid(explanation.reached()),
        _ => Value::Json(&steps),
    })
}

fn write_text(out: &mut Out<'_>, row: Row<'_>, status: Status, explanation: Option<&Explanation>) -> Result<()> {
    let has_picture = out.format() != Format::Lines;
    if let Some(puzzle) = row.puzzle().ok().filter(|_| has_picture) {
        out.write(Some(row), Value::Grid(puzzle), |_| Value::Empty)?;
    }
    let place = format!("{}:{}", printable(&row.source().name), row.line());
    // The formats with pictures put an empty line between results by themselves.
    let end = if has_picture { "\n" } else { "\n\n" };
    let text = match (row.puzzle(), explanation) {
        (Ok(puzzle), Some(explanation)) => format!("{place}: {puzzle}\n{explanation}{end}"),
        _ => format!("{place}: {status}: {}{end}", printable(&detail(row, status))),
    };
    out.write_raw(|bytes| bytes.extend_from_slice(text.as_bytes()))
}
