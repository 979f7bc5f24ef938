//! Solving and counting in memory.

use std::num::NonZero;

use serde::{Deserialize, Serialize};

use crate::{
    error::Error,
    grid::Grid,
    solver::{Limits, Outcome, Outcomes, Puzzles, Solver, SolverKind, Status},
    workers::{Grain, Workers},
};

const SOLVING: Grain = Grain { least: 64, most: 2048 };

/// One count may take far longer than all the others.
const COUNTING: Grain = Grain { least: 1, most: 512 };

/// How to solve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Solve {
    /// The solver
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", value_enum, default_value_t))]
    pub solver: SolverKind,

    /// How far each search goes.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub limits: Limits,
}

impl Solve {
    /// One part of [`solve_all`], on the calling thread.
    pub(crate) fn solve_into(
        &self,
        puzzles: Puzzles<'_>,
        workers: &Workers<'_>,
        outcomes: &mut Outcomes,
    ) -> Result<(), Error> {
        self.solver.solve(&mut workers.lanes(), puzzles, self.limits, outcomes, &|| workers.has_stopped())
    }
}

/// How to count solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Count {
    /// Stop at this many solutions, and print N+
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Count::default().limit))]
    pub limit: NonZero<u64>,

    /// Write the solutions themselves
    #[cfg_attr(feature = "clap", arg(long))]
    pub list: bool,

    /// Give up on a puzzle after this many guesses
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_guesses: Option<u64>,
}

impl Default for Count {
    fn default() -> Count {
        Count { limit: NonZero::new(1_000_000).expect("it is not 0"), list: false, max_guesses: None }
    }
}

impl Count {
    /// The status of a puzzle for which [`count_all`] gave this.
    pub fn status(&self, count: Option<u64>) -> Status {
        match count {
            None => Status::Undecided,
            Some(0) => Status::Unsolvable,
            Some(1) if self.limit.get() == 1 => Status::Solved,
            Some(1) => Status::Unique,
            Some(_) => Status::Multiple,
        }
    }
}

/// Solves one puzzle, and proves whether its solution is the only one. For many, [`solve_batch`] is far faster.
pub fn solve(puzzle: &Grid) -> Outcome {
    Workers::default().lanes().solve(puzzle, Limits::default())
}

/// [`solve`] for each puzzle, on the current rayon pool: every core, unless you have installed another.
pub fn solve_batch(puzzles: &[Grid]) -> Vec<Outcome> {
    let (workers, mut outcomes) = (Workers::default(), vec![Outcome::default(); puzzles.len()]);
    let length = workers.part_length(puzzles.len(), SOLVING);
    let parts = puzzles.chunks(length).zip(outcomes.chunks_mut(length));
    let solve_part = |(puzzles, outcomes), workers: &Workers<'_>| {
        workers.lanes().solve_batch(puzzles, Limits::default(), outcomes);
        Ok(())
    };
    workers.share(parts, solve_part, Ok).expect("nothing stops these workers");
    outcomes
}

/// Solves grids of any size, or pencilmarks.
///
/// # Errors
/// [`Interrupted`](crate::ErrorKind::Interrupted) if the workers are stopped.
pub fn solve_all<'a, 'w>(
    puzzles: impl Into<Puzzles<'a>>,
    options: &Solve,
    workers: impl Into<Workers<'w>>,
) -> Result<Outcomes, Error> {
    let (puzzles, workers) = (puzzles.into(), workers.into());
    let solve_part = |puzzles: Puzzles<'_>, workers: &Workers<'_>| {
        let mut outcomes = Outcomes::default();
        options.solve_into(puzzles, workers, &mut outcomes)?;
        Ok(outcomes)
    };
    if workers.thread_count() == 1 || puzzles.is_empty() {
        return solve_part(puzzles, &workers);
    }
    let mut all = Outcomes::default();
    workers.share(
        workers.ranges(puzzles.len(), SOLVING),
        |rows, workers| puzzles.with_rows(rows, |part| solve_part(part, workers)),
        |some| {
            all.append(&some);
            Ok(())
        },
    )?;
    Ok(all)
}

/// The number of solutions of each puzzle, or the limit if it has at least that many. One that would take too many
/// guesses gets `None`.
///
/// # Errors
/// [`Interrupted`](crate::ErrorKind::Interrupted) if the workers are stopped.
pub fn count_all<'a, 'w>(
    puzzles: impl Into<Puzzles<'a>>,
    options: &Count,
    workers: impl Into<Workers<'w>>,
) -> Result<Vec<Option<u64>>, Error> {
    let puzzles = puzzles.into();
    workers.into().collect(puzzles.len(), COUNTING, |rows, workers| {
        let (mut counts, has_stopped) = (Vec::new(), || workers.has_stopped());
        puzzles.with_rows(rows, |part| {
            workers.lanes().count_all(part, options.limit.get(), options.max_guesses, &mut counts, has_stopped)
        })?;
        Ok(counts)
    })
}
