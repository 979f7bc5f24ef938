use serde_json::json;

use crate::{
    Error, Limits, Outcome, Run, SolverKind, Summary,
    output::{Columns, Value},
    pipeline::Job,
};

const COLUMNS: Columns = Columns { added: &["solution", "status"], offered: &["guesses", "detail"] };

impl Run<'_> {
    /// Solves each row. A bad row keeps its place, and gets a [`Status`](crate::Status) instead of a solution.
    ///
    /// # Errors
    /// If an input cannot be read as puzzles, the options do not fit it, or the output cannot be written.
    pub fn solve(self, solver: SolverKind, limits: Limits) -> Result<Summary, Error> {
        let options = json!({ "solver": solver.name(), "first": limits.first, "max_guesses": limits.max_guesses });
        let (job, simd) = (Job { command: "solve", columns: COLUMNS, options: Some(options) }, self.simd);
        let init = || (solver.build(simd), Vec::new());
        self.map_rows(job, init, |(solver, outcomes), rows, out| {
            outcomes.resize(rows.len(), Outcome::default());
            solver.solve_batch(rows.puzzles(), limits, outcomes);
            rows.iter().zip(outcomes.iter()).try_for_each(|(row, outcome)| {
                let status = row.status(outcome);
                let solution = |otherwise| outcome.solution().map_or(otherwise, Value::Grid);
                out.answer(row, status, solution(Value::Word(status.name())), |column| match column {
                    "solution" => solution(Value::Empty),
                    _ => Value::Number(outcome.guesses()),
                })
            })
        })
    }
}
