//! The solution of each row.

use serde_json::json;

use super::{
    columns::{DETAIL, SOLUTION, STATUS, answer},
    job::Job,
    run::Run,
};
use crate::{
    Error, Lanes, Limits, Outcomes, SolverKind, Summary,
    table::{Column, Role, Type, Value},
};

const GUESSES: Column = Column::new("guesses", Type::Integer).role(Role::Offered);

/// Solves each row. A bad row keeps its place, and gets a [`Status`](crate::Status) instead of a solution.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Solve {
    solver: SolverKind,
    limits: Limits,
}

impl Solve {
    /// Another solver than [`SolverKind::Lanes`].
    pub fn solver(self, solver: SolverKind) -> Solve {
        Solve { solver, ..self }
    }

    /// How far each search goes.
    pub fn limits(self, limits: Limits) -> Solve {
        Solve { limits, ..self }
    }

    /// # Errors
    /// If an input cannot be read as puzzles, the options do not fit it, or the output cannot be written.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let Solve { solver, limits } = *self;
        let options = json!({ "solver": solver.name(), "first": limits.first, "max_guesses": limits.max_guesses });
        let (job, simd) =
            (Job::new("solve", &[SOLUTION, STATUS, GUESSES, DETAIL]).with_pencilmarks().resumable(options), run.simd);
        let init = || (Lanes::new(simd), Outcomes::default());
        run.stream(job, init, |(lanes, outcomes), batch, out| {
            solver.solve_all(lanes, batch.givens().puzzles(), limits, outcomes, || out.has_stopped())?;
            let statuses = batch.statuses(outcomes.statuses().iter().copied());
            let solution = |row| outcomes.solution(row).map_or(Value::Null, Value::Grid);
            let guesses = |row: usize| Value::Integer(outcomes.guesses()[row]);
            answer(out.frame(batch).fill(SOLUTION, solution).fill(GUESSES, guesses), &statuses, solution, out)
        })
    }
}
