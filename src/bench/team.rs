//! One solver for each thread, sharing out a batch.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::contestant::MakeSolver;
use crate::{Error, Grid, Limits, Outcome, Solver, error::Result};

pub(super) enum Team {
    /// Runs on the calling thread, so that no hand-over is timed.
    Alone(Box<dyn Solver>),
    Pool(ThreadPool, Vec<Box<dyn Solver>>),
}

impl Team {
    pub fn new(make: &MakeSolver, threads: usize) -> Result<Team> {
        if threads == 1 {
            return Ok(Team::Alone(make()));
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| Error::usage(format!("cannot start {threads} threads: {error}")))?;
        Ok(Team::Pool(pool, (0..threads).map(|_| make()).collect()))
    }

    /// Solves a batch, and tells how long that took.
    pub fn time(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) -> Duration {
        // An answer left from the last run must not pass for a new one.
        outcomes.fill(Outcome::default());
        let start = Instant::now();
        match self {
            Team::Alone(solver) => solver.solve_batch(puzzles, limits, outcomes),
            Team::Pool(pool, solvers) => share_out(pool, solvers, puzzles, limits, outcomes),
        }
        start.elapsed()
    }
}

/// Long runs come first, to keep the lanes full, and short ones last, so that the threads end together.
fn share_out(
    pool: &ThreadPool,
    solvers: &mut [Box<dyn Solver>],
    puzzles: &[Grid],
    limits: Limits,
    outcomes: &mut [Outcome],
) {
    let threads = solvers.len();
    let shortest = puzzles.len().div_ceil(32 * threads);
    let rest = Mutex::new((puzzles, outcomes));
    let take = || {
        let (puzzles, outcomes) = &mut *rest.lock().ok()?;
        let length = (puzzles.len() / (2 * threads)).max(shortest).min(puzzles.len());
        puzzles.split_off(..length).zip(outcomes.split_off_mut(..length)).filter(|_| length > 0)
    };
    pool.scope(|scope| {
        for solver in solvers {
            scope.spawn(|_| {
                while let Some((puzzles, outcomes)) = take() {
                    solver.solve_batch(puzzles, limits, outcomes);
                }
            });
        }
    });
}
