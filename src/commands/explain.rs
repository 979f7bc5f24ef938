//! The steps that solve each row.

use super::{
    columns::{RATING, TECHNIQUE},
    rater::{self, DIAMOND, PEARL, Rated},
    run::Run,
};
use crate::{
    error::{Error, Result},
    formats::Format,
    pipeline::{Crew, Out, Summary},
    rate::{Answer, Explanation, Options, explanation_of, statuses_of},
    solver::{Puzzles, Status},
    table::{Batch, Column, Type, Value},
    text::printable,
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Each step is the easiest on offer; r2c7 is the cell in row 2, column 7.

The default format is text. It has a line for each step or run of singles, and one for each link of a forcing
chain. grid also draws the puzzle, and pretty the candidates before each step that is no single. Tables and
jsonl have a row for each puzzle, and add rating, technique, solved, reached (the last grid), steps and status.

Examples:
  sudolane explain puzzles.txt
  sudolane explain hardest.txt --max-rating 7.4
  sudolane explain --format pretty < grid.txt
  sudolane explain puzzles.csv -o steps.jsonl";

const SOLVED: Column = Column::new("solved", Type::Boolean);
const REACHED: Column = Column::new("reached", Type::Grid);
const STEPS: Column = Column::new("steps", Type::Json);

/// Gives the [steps](Explanation) that solve each row: as JSON in a format with columns, and otherwise as text. A row
/// with no solution or several gets its [`Status`] instead.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Explain {
    /// How far the steps go.
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

impl Explain {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let crew = Crew::new(run.threads)?;
        let format = run.writing()?.format;
        let select = run.select.as_deref().unwrap_or_default();
        let job = rater::job("explain", &[SOLVED, REACHED, STEPS], &self.options).only_classic();
        run.launch(job, &|batch, out| {
            rater::refuse_namesakes(&[RATING, TECHNIQUE, PEARL, DIAMOND], select, batch, out)?;
            let workers = out.workers();
            let givens = batch.givens();
            let puzzles = givens.puzzles();
            let statuses = batch.statuses(statuses_of(puzzles, &workers)?);
            let explain = |row: usize| match statuses[row] {
                Status::Unique => explanation_of(puzzles, row, self.options.ceiling(), &|| workers.has_stopped()),
                status => Ok(Err(status)),
            };
            crew.share(batch, out, explain, |first, answers, out| {
                // A frame for each row, since the text of one may be megabytes long.
                for (row, answer) in (first..).zip(answers) {
                    rater::count(batch, row, rated(answer).status, out);
                    match format.has_columns() {
                        true => write_columns(batch, row, answer, out)?,
                        false => write_text(batch, puzzles, row, answer, format, out)?,
                    }
                }
                Ok(())
            })
        })
    }
}

fn rated(answer: &Answer<Explanation>) -> Rated {
    match answer {
        Ok(explanation) => Rated { status: explanation.status(), hardest: explanation.hardest },
        &Err(status) => Rated { status, hardest: None },
    }
}

fn write_columns(batch: &Batch, row: usize, answer: &Answer<Explanation>, out: &mut Out<'_>) -> Result<()> {
    let rows = [row];
    let mut frame = rater::fill(out.frame_of(batch, &rows), |_| rated(answer));
    if let Ok(explanation) = answer {
        let steps = || serde_json::to_string(explanation.steps()).expect("steps are plain data");
        frame = frame
            .fill(SOLVED, |_| Value::Boolean(explanation.is_solved()))
            .fill(REACHED, |_| Value::Grid(explanation.reached().digits()))
            .fill(STEPS, |_| Value::Json(steps().into()));
    }
    out.write(frame)
}

fn write_text(
    batch: &Batch,
    puzzles: Puzzles<'_>,
    row: usize,
    answer: &Answer<Explanation>,
    format: Format,
    out: &mut Out<'_>,
) -> Result<()> {
    let (rows, has_picture) = ([row], format != Format::Lines);
    if let Some(puzzle) = batch.puzzle(row).ok().filter(|_| has_picture) {
        out.write(out.frame_of(batch, &rows).alone(|_| Value::Grid(puzzle)))?;
    }
    let puzzle = || match puzzles {
        Puzzles::Pencilmarks(marks) => marks[row].to_string(),
        _ => batch.schema.notation.to_text(&batch.puzzles[row]),
    };
    let body = match answer {
        Ok(steps) if format == Format::Pretty => format!("{}\n{steps:#}", puzzle()),
        Ok(steps) => format!("{}\n{steps}", puzzle()),
        &Err(status) => format!("{status}: {}", printable(&rater::why(batch, row, status))),
    };
    // The formats with pictures put an empty line between results by themselves.
    let end = if has_picture { "" } else { "\n" };
    let text = format!("{}: {body}{end}", printable(&batch.place(row).to_string()));
    out.write(out.frame_of(batch, &rows).alone(|_| Value::Text((&text).into())))
}
