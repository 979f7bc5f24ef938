//! The number of solutions of each row, or the solutions themselves.

use std::{num::NonZero, ops::ControlFlow};

use super::{
    columns::{DETAIL, SOLUTION, STATUS, count_and_name, with_statuses},
    job::Job,
    run::Run,
};
use crate::{
    error::{Error, Result},
    formats::Format,
    grid::Grids,
    pipeline::{Counter, Out, Summary},
    solver::Status,
    solving::{Count, count_all},
    table::{Batch, Column, Role, Type, Value},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Examples:
  sudolane count puzzles.txt
  sudolane count puzzles.csv --limit 2 -o counted.csv
  sudolane count puzzles.txt --list --limit 10";

const COUNT: Column = Column::new("count", Type::Integer);
const AT_LIMIT: Column = Column::new("at_limit", Type::Boolean);
const SOLUTIONS: Counter = Counter("solutions");

/// The solutions that are gathered before they are written.
const FRAME_ROWS: usize = 2048;

impl Count {
    /// Counts the solutions of each row, or lists them. One that has as many as the limit gets that number and a `+`.
    ///
    /// # Errors
    /// As for [`Solve::run`](crate::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        // A column of integers has no room for the `+`.
        let at_limit = if run.writing()?.format == Format::Parquet { AT_LIMIT } else { AT_LIMIT.role(Role::Offered) };
        let columns: &[Column] =
            if self.list { &[SOLUTION, STATUS, DETAIL] } else { &[COUNT, STATUS, at_limit, DETAIL] };
        let (counting, limit_and_more) = (self.counting(), format!("{}+", self.limit));
        run.launch(Job::new("count", columns).with_pencilmarks().resumable(self), &|batch, out| {
            let counts = count_all(batch.givens().puzzles(), &counting, out.workers())?;
            let statuses = batch.statuses(counts.iter().map(|&count| counting.status(count)));
            count_and_name(batch, &statuses, |status| !status.has_solution(), out);
            if self.list {
                return self.write_solutions(batch, &statuses, out);
            }
            let known = |row: usize| counts[row].filter(|_| statuses[row] != Status::Malformed);
            let count = |row: usize, otherwise| match known(row) {
                Some(count) if count == self.limit.get() => Value::word(&limit_and_more),
                count => count.map_or(otherwise, Value::Integer),
            };
            let frame = with_statuses(out.frame(batch), &statuses)
                .fill(COUNT, |row| count(row, Value::Null))
                .fill(at_limit, |row| known(row).map_or(Value::Null, |count| Value::Boolean(count == self.limit.get())))
                .alone(|row| count(row, Value::word(statuses[row].name())));
            out.write(frame)
        })
    }

    /// In a list the status stands beside the first solution, so it must be known before. Two solutions settle it,
    /// unless the guesses might run out on the way to the rest.
    fn counting(&self) -> Count {
        const TWO: NonZero<u64> = NonZero::new(2).unwrap();
        let limit = match (self.list, self.max_guesses) {
            (false, _) => self.limit,
            (true, None) => TWO,
            (true, Some(_)) => self.limit.max(TWO),
        };
        Count { limit, ..*self }
    }

    fn write_solutions(&self, batch: &Batch, statuses: &[Status], out: &mut Out<'_>) -> Result<()> {
        let mut list = List { batch, statuses, rows: Vec::new(), grids: Grids::new(batch.puzzles.shape()) };
        let (givens, mut lanes) = (batch.givens(), out.lanes());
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
