//! New puzzles.

use std::{ops::Range, sync::Arc};

use serde_json::json;

use super::{
    columns::{EFFORT, PUZZLE, RATING, SOLUTION, TECHNIQUE},
    job::Job,
    rater::rating_value,
    run::Run,
};
use crate::{
    Error, Grids, Lanes, Shape, Status, Summary,
    error::Result,
    generate::{Generator, Options},
    grid::{Notation, clue_count},
    pipeline::Out,
    rate::{Rating, hardest_of},
    table::{Batch, Column, Indices, Role, Schema, Type, Value},
};

const CLUES: Column = Column::new("clues", Type::Integer);
const INDEX: Column = Column::new("index", Type::Index).role(Role::Offered);

fn offered() -> [Column; 3] {
    [RATING, TECHNIQUE, EFFORT].map(|column| column.role(Role::Offered))
}

/// Writes new puzzles. The run must have no inputs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generate {
    /// The sequence.
    pub options: Options,
    /// The puzzles of it to write.
    pub indices: Range<u64>,
}

impl Generate {
    /// # Errors
    /// Those of [`Options::validate`], or if the output cannot be written. If a puzzle is too rare to find, the error
    /// is [`GaveUp`](crate::ErrorKind::GaveUp), and the output holds the puzzles before it.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let Generate { options, indices } = self;
        options.validate()?;
        run.refuse_inputs("generate")?;
        let mut recorded = options.to_json();
        (recorded["start"], recorded["end"]) = (json!(indices.start), json!(indices.end));
        let job = Job::new("generate", &[[PUZZLE, SOLUTION, CLUES, INDEX].as_slice(), &offered()].concat());
        let selects_rating =
            run.select.iter().flatten().any(|name| [RATING.name, TECHNIQUE.name].contains(&name.as_str()));
        if selects_rating && options.shape != Shape::CLASSIC {
            return Err(Error::usage("only 9x9 puzzles have a rating and a technique").see("select"));
        }
        let notation = Notation { shape: options.shape, ..run.reading.settled()?.stated.or_classic() };
        let schema = Arc::new(Schema { notation, is_named: true, ..Schema::default() });
        let (source, simd) = (Indices { schema, range: indices.clone(), max_rows: options.batch_len() }, run.simd);
        let job = Job { first_rows: 1, ..job.resumable(&recorded).from(source) };
        let mut summary = run.launch(job, &|batch, out| {
            let mut generator = Generator::with_simd(options, simd)?;
            let (mut puzzles, mut solutions) = (Grids::default(), Grids::default());
            let filled = generator.fill_grids(batch.extent.clone(), &mut puzzles, &mut solutions, out.stop_signal());
            write(batch, [&puzzles, &solutions], &mut out.lanes(), out).and(filled)
        })?;
        summary.extras.insert("seed".to_owned(), json!(options.seed));
        summary.warnings.extend(options.repeat_warning(indices.end.saturating_sub(indices.start)));
        Ok(summary)
    }
}

fn write(batch: &Batch, [puzzles, solutions]: [&Grids; 2], lanes: &mut Lanes, out: &mut Out<'_>) -> Result<()> {
    let [rating, technique, effort] = offered();
    let (rows, mut efforts): (Vec<usize>, _) = ((0..puzzles.len()).collect(), Vec::new());
    if out.wants(effort) {
        lanes.efforts_all(puzzles, &mut efforts, || out.has_stopped())?;
    }
    let rated = rows.iter().filter(|_| out.wants(rating) || out.wants(technique));
    let hardest = rated
        .map(|&row| hardest_of(puzzles.into(), row, Rating::UNSOLVED, &out.stop_signal()).map(Result::ok))
        .collect::<Result<Vec<_>>>()?;
    out.count(Status::Unique, puzzles.len() as u64);
    let puzzle = |row: usize| Value::Grid(&puzzles[row]);
    let frame = (out.frame_of(batch, &rows).alone(puzzle).fill(PUZZLE, puzzle))
        .fill(SOLUTION, |row| Value::Grid(&solutions[row]))
        .fill(CLUES, |row| Value::Integer(clue_count(&puzzles[row]) as u64))
        .fill(INDEX, |row| Value::Integer(batch.lines[row]))
        .fill(rating, |row| hardest[row].map_or(Value::Null, |step| rating_value(step.rating())))
        .fill(technique, |row| {
            hardest[row]
                .and_then(|step| step.technique())
                .map_or(Value::Null, |technique| Value::word(technique.name()))
        })
        .fill(effort, |row| Value::Integer(efforts[row]));
    out.write(frame)
}
