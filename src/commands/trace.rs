//! The search for each row's solution.

use super::{
    columns::{DETAIL, SOLUTION, STATUS, detail},
    job::Job,
    run::Run,
};
use crate::{
    error::{Error, Result},
    formats::Format,
    pipeline::{Out, Summary},
    solver::Status,
    table::{Batch, Column, Role, Type, Value},
    text::{plural, printable},
    trace::{self, Options, trace_each},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
The events are place, guess, remove, conflict and backtrack. A backtrack undoes everything back to and including the
last guess that stands. The search ends at its first solution.

The default format is text, with a line for each event. Tables and jsonl have a row for each puzzle, and add events,
solution and status; the column text is offered too.

Examples:
  sudolane trace puzzles.txt
  sudolane trace puzzles.csv --logic none --seed 1 --max-steps 2000 -o traces.jsonl
  sudolane trace puzzles.csv --select puzzle,text,solution -o thoughts.parquet";

const EVENTS: Column = Column::new("events", Type::Records(&MEMBERS));
const MEMBERS: [Column; 5] = [
    Column::new("event", Type::Text),
    Column::new("cell", Type::Text),
    Column::new("unit", Type::Text),
    Column::new("digit", Type::Integer),
    Column::new("technique", Type::Text),
];
const TEXT: Column = Column::new("text", Type::Text).role(Role::Offered);

/// Traces are written once they have this many events between them.
const FRAME_EVENTS: usize = 4096;

impl Options {
    /// Gives the [search](crate::trace) for each row's solution: as a list of events in a format with columns, and
    /// otherwise as text.
    ///
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and those of [`Options::validate`].
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        self.validate()?;
        let mut job = Job::new("trace", &[EVENTS, SOLUTION, STATUS, TEXT, DETAIL]).resumable(self);
        // One search may take seconds, and a few should still use every core.
        job.first_rows = 1;
        let format = run.writing()?.format;
        run.launch(job, &|batch, out| {
            let (mut waiting, mut events) = (Vec::new(), 0);
            trace_each(&batch.puzzles, self, &out.workers(), &mut |row, trace| {
                events += trace.events().len();
                waiting.push(Traced::new(batch, row, trace, out));
                if events >= FRAME_EVENTS || row + 1 == batch.len() {
                    match format.has_columns() {
                        true => write_columns(batch, &waiting, out)?,
                        false => waiting.iter().try_for_each(|traced| traced.write_text(batch, format, out))?,
                    }
                    waiting.clear();
                    events = 0;
                }
                Ok(())
            })
        })
    }
}

struct Traced {
    row: usize,
    status: Status,
    /// `None` for a malformed row.
    trace: Option<trace::Trace>,
}

impl Traced {
    /// Counts the row too.
    fn new(batch: &Batch, row: usize, trace: trace::Trace, out: &mut Out<'_>) -> Traced {
        let trace = batch.puzzle(row).is_ok().then_some(trace);
        let traced = Traced { row, status: trace.as_ref().map_or(Status::Malformed, trace::Trace::status), trace };
        out.count(traced.status, 1);
        if traced.status != Status::Unique {
            out.notice(batch.place(row), traced.status.name(), || traced.detail(batch));
        }
        traced
    }

    fn detail(&self, batch: &Batch) -> String {
        match self.trace.as_ref().filter(|_| self.status == Status::Undecided) {
            Some(trace) => format!("the trace is cut after {}", plural(trace.events().len() as u64, "event")),
            None => detail(batch, self.row, self.status).into_owned(),
        }
    }

    fn solution(&self) -> Option<&[u8]> {
        self.trace.as_ref()?.solution()
    }

    fn write_text(&self, batch: &Batch, format: Format, out: &mut Out<'_>) -> Result<()> {
        let (rows, notation, has_picture) = ([self.row], batch.schema.notation, format != Format::Lines);
        let (place, mut lines) = (batch.place(self.row).to_string(), Vec::new());
        if let (Ok(puzzle), Some(trace)) = (batch.puzzle(self.row), &self.trace) {
            if has_picture {
                out.write(out.frame_of(batch, &rows).alone(|_| Value::Grid(puzzle)))?;
            }
            lines.push(notation.to_text(puzzle));
            lines.extend((!trace.events().is_empty()).then(|| trace.to_text(notation.symbols)));
        }
        let outcome = self.solution().map_or_else(|| self.detail(batch), |solution| notation.to_text(solution));
        lines.push(format!("{}: {}", self.status, printable(&outcome)));
        // The formats with pictures put an empty line between results by themselves.
        let text = format!("{}: {}{}", printable(&place), lines.join("\n"), if has_picture { "" } else { "\n" });
        out.write(out.frame_of(batch, &rows).alone(|_| Value::Text((&text).into())))
    }
}

fn write_columns(batch: &Batch, traced: &[Traced], out: &mut Out<'_>) -> Result<()> {
    let (rows, symbols) = (traced.iter().map(|traced| traced.row).collect::<Vec<_>>(), batch.schema.notation.symbols);
    let trace = |index: usize| traced[index].trace.as_ref();
    let frame = out
        .frame_of(batch, &rows)
        .fill(EVENTS, |index| trace(index).map_or(Value::Null, |trace| Value::Json(trace.to_json().into())))
        .fill(TEXT, |index| trace(index).map_or(Value::Null, |trace| Value::Text(trace.to_text(symbols).into())))
        .fill(SOLUTION, |index| traced[index].solution().map_or(Value::Null, Value::Grid))
        .fill(STATUS, |index| Value::word(traced[index].status.name()))
        .fill(DETAIL, |index| Value::Text(traced[index].detail(batch).into()));
    out.write(frame)
}
