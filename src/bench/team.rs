//! One solver for each thread, sharing out a workload.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{
    contestant::MakeSolver,
    workload::{Share, Workload},
};
use crate::{
    error::{Error, Result},
    solver::{InstructionSet, Lanes, Limits, Solver, SolverKind},
};

pub(super) struct Team {
    members: Vec<Member>,
    /// A lone solver runs on the calling thread, so that no hand-over is timed.
    pool: Option<ThreadPool>,
}

struct Member {
    classic: Box<dyn Solver>,
    any_shape: Option<(SolverKind, Lanes)>,
}

impl Team {
    pub fn new(make: &MakeSolver, own: Option<(SolverKind, InstructionSet)>, threads: usize) -> Result<Team> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()).transpose();
        let pool = pool.map_err(|error| Error::usage(format!("cannot start {threads} threads: {error}")))?;
        let member = |_| Member { classic: make(), any_shape: own.map(|(kind, simd)| (kind, Lanes::new(simd))) };
        Ok(Team { members: (0..threads).map(member).collect(), pool })
    }

    pub fn threads(&self) -> usize {
        self.members.len()
    }

    /// Solves a workload, and tells how long that took.
    pub fn time(&mut self, workload: &mut Workload, limits: Limits) -> Duration {
        workload.forget_answers();
        let start = Instant::now();
        let Some(pool) = &self.pool else {
            for share in &mut workload.shares {
                self.members[0].solve(share, limits);
            }
            return start.elapsed();
        };
        let shares = Mutex::new(workload.shares.iter_mut());
        let take = || shares.lock().ok()?.next();
        pool.scope(|scope| {
            for member in &mut self.members {
                scope.spawn(|_| {
                    while let Some(share) = take() {
                        member.solve(share, limits);
                    }
                });
            }
        });
        start.elapsed()
    }
}

impl Member {
    fn solve(&mut self, share: &mut Share, limits: Limits) {
        match share {
            Share::Classic(puzzles, outcomes) if puzzles.len() == 1 => {
                outcomes[0] = self.classic.solve(&puzzles[0], limits)
            }
            Share::Classic(puzzles, outcomes) => self.classic.solve_batch(puzzles, limits, outcomes),
            Share::Other(puzzles, outcomes) => {
                let (kind, lanes) = self.any_shape.as_mut().expect("other solvers are refused other puzzles");
                kind.solve(lanes, puzzles.as_puzzles(), limits, outcomes, &|| false).expect("nothing cancels it");
            }
        }
    }
}
