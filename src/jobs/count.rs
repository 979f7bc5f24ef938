use std::{num::NonZero, ops::ControlFlow};

use serde_json::json;

use crate::{
    Error, Lanes, Run, Status, Summary,
    input::Row,
    output::{Columns, Value},
    pipeline::Job,
};

const COUNT_COLUMNS: Columns = Columns { added: &["count", "status"], offered: &["detail"] };
const LIST_COLUMNS: Columns = Columns { added: &["solution", "status"], offered: &["detail"] };

impl Run<'_> {
    /// Counts the solutions of each row. One that has `limit` or more gets that number and a `+`.
    ///
    /// # Errors
    /// As for [`Run::solve`].
    pub fn count(self, limit: NonZero<u64>) -> Result<Summary, Error> {
        let job = Job { command: "count", columns: COUNT_COLUMNS, options: Some(json!({ "limit": limit })) };
        let (simd, at_limit) = (self.simd, format!("{limit}+"));
        let init = || (Lanes::new(simd), Vec::new());
        self.map_rows(job, init, |(lanes, counts), rows, out| {
            counts.resize(rows.len(), 0);
            lanes.count_batch_until(rows.puzzles(), limit.get(), counts, || out.has_stopped());
            rows.iter().zip(counts.iter()).try_for_each(|(row, &count)| {
                let status = status(row, count, limit.get());
                let value = |otherwise| match status {
                    Status::Malformed => otherwise,
                    _ if count == limit.get() => Value::Word(&at_limit),
                    _ => Value::Number(count),
                };
                out.answer(row, status, value(Value::Word(status.name())), |_| value(Value::Empty))
            })
        })
    }

    /// Writes the solutions of each row, up to `limit` of them. A row that has none gets its status.
    ///
    /// # Errors
    /// As for [`Run::solve`].
    pub fn list_solutions(self, limit: NonZero<u64>) -> Result<Summary, Error> {
        let options = json!({ "limit": limit, "list": true });
        let (job, simd) = (Job { command: "count", columns: LIST_COLUMNS, options: Some(options) }, self.simd);
        let init = || (Lanes::new(simd), Vec::new());
        self.map_rows(job, init, |(lanes, counts), rows, out| {
            // The status stands beside the first solution, so it must be known before.
            counts.resize(rows.len(), 0);
            lanes.count_batch(rows.puzzles(), 2, counts);
            for ((row, puzzle), &count) in rows.iter().zip(rows.puzzles()).zip(counts.iter()) {
                let status = status(row, count, u64::MAX);
                if count == 0 {
                    out.answer(row, status, Value::Word(status.name()), |_| Value::Empty)?;
                    continue;
                }
                out.count_status(row, status);
                let (mut listed, mut written) = (0, Ok(()));
                lanes.for_each_solution(puzzle, |solution| {
                    listed += 1;
                    written = out.write_answer(row, status, Value::Grid(solution), |_| Value::Grid(solution));
                    if written.is_ok() && listed < limit.get() {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                });
                written?;
                out.count("solutions", listed);
            }
            Ok(())
        })
    }
}

fn status(row: Row<'_>, count: u64, limit: u64) -> Status {
    match count {
        _ if row.puzzle().is_err() => Status::Malformed,
        0 => Status::Unsolvable,
        1 if limit == 1 => Status::Solved,
        1 => Status::Unique,
        _ => Status::Multiple,
    }
}
