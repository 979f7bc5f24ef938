//! What `generate` and `mine` share: the columns of a new puzzle.

use std::sync::Arc;

use super::{
    columns::{EFFORT, PUZZLE, RATING, SOLUTION, TECHNIQUE},
    rater::rating_value,
    run::Run,
};
use crate::{
    depth,
    error::{Error, Result},
    grid::{Grids, Notation, Shape, clue_count},
    pipeline::Out,
    rate::{Hardest, Rating, rating_up_to},
    solver::Status,
    table::{Batch, Column, Role, Schema, Type, Value},
};

const CLUES: Column = Column::new("clues", Type::Integer);
const OFFERED_RATING: Column = RATING.role(Role::Offered);
const OFFERED_TECHNIQUE: Column = TECHNIQUE.role(Role::Offered);
const OFFERED_EFFORT: Column = EFFORT.role(Role::Offered);
const OFFERED_DEPTH: Column = Column::new("depth", Type::Integer).role(Role::Offered);

/// All the columns of a command that has one of its own.
pub(super) fn columns(own: Column) -> [Column; 8] {
    [PUZZLE, SOLUTION, CLUES, own, OFFERED_RATING, OFFERED_TECHNIQUE, OFFERED_EFFORT, OFFERED_DEPTH]
}

/// The schema of rows that come from no file.
pub(super) fn schema(run: &Run<'_>, shape: Shape) -> Result<Arc<Schema>> {
    let is_rated = |name: &String| [RATING.name, TECHNIQUE.name].contains(&name.as_str());
    if shape != Shape::CLASSIC && run.select.iter().flatten().any(is_rated) {
        return Err(Error::usage("only 9x9 puzzles have a rating and a technique").see("select"));
    }
    let notation = Notation { shape, ..run.reading.settled()?.stated.or_classic() };
    Ok(Arc::new(Schema { notation, is_named: true, ..Schema::default() }))
}

/// Writes a puzzle for each of the first rows of a batch.
pub(super) fn write<'a>(
    batch: &'a Batch,
    puzzles: &Grids,
    solutions: &Grids,
    own: Column,
    own_value: &dyn Fn(usize) -> Value<'a>,
    out: &mut Out<'_>,
) -> Result<()> {
    let (rows, workers) = (Vec::from_iter(0..puzzles.len()), out.workers());
    let (mut efforts, mut depths, mut hardest) = (Vec::new(), Vec::new(), Vec::new());
    if out.wants(OFFERED_EFFORT) {
        out.lanes().efforts_all(puzzles, &mut efforts, || out.has_stopped())?;
    }
    if out.wants(OFFERED_DEPTH) {
        depths = depth::depth(puzzles, &workers)?;
    }
    if out.wants(OFFERED_RATING) || out.wants(OFFERED_TECHNIQUE) {
        for &row in &rows {
            let puzzle = puzzles.grid(row).to_classic().expect("only 9x9 puzzles are rated");
            hardest.push(rating_up_to(&puzzle, Rating::UNSOLVED, &out.stop_signal())?);
        }
    }
    out.count(Status::Unique, puzzles.len() as u64);
    let puzzle = |row: usize| Value::Grid(&puzzles[row]);
    let technique = |row: usize| hardest[row].and_then(Hardest::technique);
    #[expect(clippy::redundant_closure, reason = "it lets the value live no longer than the frame")]
    let frame = (out.frame_of(batch, &rows).alone(puzzle).fill(PUZZLE, puzzle))
        .fill(SOLUTION, |row| Value::Grid(&solutions[row]))
        .fill(CLUES, |row| Value::Integer(clue_count(&puzzles[row]) as u64))
        .fill(own, |row| own_value(row))
        .fill(OFFERED_RATING, |row| hardest[row].map_or(Value::Null, |step| rating_value(step.rating())))
        .fill(OFFERED_TECHNIQUE, |row| technique(row).map_or(Value::Null, |technique| Value::word(technique.name())))
        .fill(OFFERED_EFFORT, |row| Value::Integer(efforts[row]))
        .fill(OFFERED_DEPTH, |row| depths[row].map_or(Value::Null, |depth| Value::Integer(depth.into())));
    out.write(frame)
}
