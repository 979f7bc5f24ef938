//! The number of solutions of each row, or the solutions themselves.

use std::{num::NonZero, ops::ControlFlow};

use serde_json::json;

use super::{
    columns::{DETAIL, SOLUTION, STATUS, answer, count_statuses, with_statuses},
    job::Job,
    run::Run,
};
use crate::{
    Error, Grids, Lanes, Status, Summary,
    error::Result,
    pipeline::{Counter, Out},
    table::{Batch, Column, Type, Value},
};

const COUNT: Column = Column::new("count", Type::Integer);
const SOLUTIONS: Counter = Counter("solutions");

/// The solutions that are gathered before they are written.
const FRAME_ROWS: usize = 2048;

/// Counts the solutions of each row. One that has as many as the limit gets that number and a `+`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Count {
    limit: NonZero<u64>,
    max_guesses: Option<u64>,
    list: bool,
}

impl Count {
    /// Counts up to `limit`.
    pub fn new(limit: NonZero<u64>) -> Count {
        Count { limit, max_guesses: None, list: false }
    }

    /// Gives up on a puzzle, with [`Status::Undecided`], rather than make more guesses than this.
    pub fn max_guesses(self, max_guesses: impl Into<Option<u64>>) -> Count {
        Count { max_guesses: max_guesses.into(), ..self }
    }

    /// Writes the solutions themselves, up to the limit. A row that has none gets its status.
    pub fn list(self, list: bool) -> Count {
        Count { list, ..self }
    }

    /// The status of a puzzle for which counting gave this. `None` is a search that ran out of guesses.
    pub fn status(&self, count: Option<u64>) -> Status {
        match count {
            None => Status::Undecided,
            Some(0) => Status::Unsolvable,
            Some(1) if self.limit.get() == 1 && !self.list => Status::Solved,
            Some(1) => Status::Unique,
            Some(_) => Status::Multiple,
        }
    }

    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let Count { limit, max_guesses, list } = *self;
        let options = json!({ "limit": limit, "max_guesses": max_guesses, "list": list });
        let job = Job::new("count", &[if list { SOLUTION } else { COUNT }, STATUS, DETAIL])
            .with_pencilmarks()
            .resumable(options);
        let (simd, at_limit) = (run.simd, format!("{limit}+"));
        let init = || (Lanes::new(simd), Vec::new());
        run.stream(job, init, |(lanes, counts), batch, out| {
            // In a list the status stands beside the first solution, so it must be known before.
            let enough = if list { 2 } else { limit.get() };
            lanes.count_all(batch.givens().puzzles(), enough, max_guesses, counts, || out.has_stopped())?;
            let statuses = batch.statuses(counts.iter().map(|&count| self.status(count)));
            if list {
                count_statuses(batch, &statuses, out);
                return self.write_solutions(lanes, batch, &statuses, out);
            }
            let count = |row: usize| match counts[row].filter(|_| statuses[row] != Status::Malformed) {
                Some(count) if count == limit.get() => Value::word(&at_limit),
                count => count.map_or(Value::Null, Value::Integer),
            };
            answer(out.frame(batch).fill(COUNT, count), &statuses, count, out)
        })
    }

    fn write_solutions(&self, lanes: &mut Lanes, batch: &Batch, statuses: &[Status], out: &mut Out<'_>) -> Result<()> {
        let mut list = List { batch, statuses, rows: Vec::new(), grids: Grids::new(batch.puzzles.shape()) };
        let givens = batch.givens();
        for row in batch.rows() {
            if !statuses[row].has_solution() {
                list.push(row, &vec![0; batch.puzzles.shape().cells()], out)?;
                continue;
            }
            let (mut listed, mut written, cancelled) = (0, Ok(()), out.stop_signal());
            let visit = |solution: &[u8]| {
                (listed, written) = (listed + 1, list.push(row, solution, out));
                if written.is_ok() && listed < self.limit.get() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            lanes.list_solutions(givens.puzzles(), row, visit, cancelled).and(written)?;
            out.count(SOLUTIONS, listed);
        }
        list.flush(out)
    }
}

/// Solutions that are waiting to be written, each with its row.
struct List<'a> {
    batch: &'a Batch,
    statuses: &'a [Status],
    rows: Vec<usize>,
    grids: Grids,
}

impl List<'_> {
    fn push(&mut self, row: usize, solution: &[u8], out: &mut Out<'_>) -> Result<()> {
        self.rows.push(row);
        self.grids.cells.extend_from_slice(solution);
        if self.rows.len() < FRAME_ROWS { Ok(()) } else { self.flush(out) }
    }

    fn flush(&mut self, out: &mut Out<'_>) -> Result<()> {
        let solution = |index: usize, otherwise| match self.statuses[self.rows[index]].has_solution() {
            true => Value::Grid(&self.grids[index]),
            false => otherwise,
        };
        let frame = with_statuses(out.frame_of(self.batch, &self.rows), self.statuses)
            .fill(SOLUTION, |index| solution(index, Value::Null))
            .alone(|index| solution(index, Value::word(self.statuses[self.rows[index]].name())));
        out.write(frame)?;
        self.rows.clear();
        self.grids.cells.clear();
        Ok(())
    }
}
