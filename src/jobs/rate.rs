use serde_json::json;

use crate::{
    Error, Lanes, Limits, Outcome, Run, Solver, Status, Summary,
    output::{Columns, Value},
    pipeline::Job,
    rate::{efforts, rate_unique},
};

const COLUMNS: Columns = Columns { added: &["rating", "technique", "effort", "status"], offered: &["detail"] };

impl Run<'_> {
    /// Gives the [difficulty](crate::rate::Difficulty) of each row. One with no solution or several gets its
    /// [`Status`] instead.
    ///
    /// # Errors
    /// As for [`Run::solve`].
    pub fn rate(self) -> Result<Summary, Error> {
        let (job, simd) = (Job { command: "rate", columns: COLUMNS, options: Some(json!({})) }, self.simd);
        let init = || (Lanes::new(simd), Vec::new());
        self.map_rows(job, init, |(lanes, outcomes), rows, out| {
            outcomes.resize(rows.len(), Outcome::default());
            lanes.solve_batch(rows.puzzles(), Limits::default(), outcomes);
            let efforts = if out.wants("effort") { efforts(lanes, rows.puzzles(), outcomes) } else { Vec::new() };
            rows.iter().zip(outcomes.iter()).enumerate().try_for_each(|(index, (row, outcome))| {
                let status = row.status(outcome);
                if status != Status::Unique {
                    return out.answer(row, status, Value::Word(status.name()), |_| Value::Empty);
                }
                let hardest = rate_unique(&rows.puzzles()[index]);
                let rating = hardest.rating().to_string();
                out.answer(row, status, Value::Word(&rating), |column| match column {
                    "rating" => Value::Word(&rating),
                    "technique" => hardest.technique().map_or(Value::Empty, |technique| Value::Word(technique.name())),
                    _ => Value::Number(efforts[index]),
                })
            })
        })
    }
}
