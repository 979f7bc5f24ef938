//! A solver's first pass over a corpus, which the budget can stop at any point.
//!
//! A running solver cannot be interrupted, but it keeps to a guess limit. So the pass goes in short slices, each with
//! the limit that would use up the time left if every puzzle reached it. A slice in which one does is tried again in
//! smaller pieces, and so with higher limits.

use std::time::{Duration, Instant};

use super::{
    team::Team,
    trial::{Pass, Trial},
    workload::{Answer, Workload},
};
use crate::{error::Result, solver::Status};

/// Slices grow until they take about this long.
const SLICE_TIME: Duration = Duration::from_millis(10);
const LONGEST_SLICE: usize = 1024;

/// The lowest guess limit, which also serves until the cost of a guess is known.
const FEWEST_GUESSES: u64 = 64;

/// Shows `take` the answers to as many puzzles, from the first on, as the budget allows. Abandoned slices are not in the time.
pub(super) fn warm_up(team: &mut Team, trial: Trial<'_>, mut take: impl FnMut(Answer<'_>)) -> Result<Pass> {
    let puzzles = trial.puzzles();
    let (mut pass, mut guesses, mut length) = (Pass::default(), 0u64, 1);
    let start = Instant::now();
    while pass.puzzles < puzzles.len() && start.elapsed() < trial.options.budget {
        trial.watcher.may_go_on()?;
        let slice = pass.puzzles..puzzles.len().min(pass.puzzles + length);
        let limit = guess_limit(guesses, start.elapsed(), trial.options.budget, slice.len());
        let mut workload = Workload::new(puzzles, slice.clone(), team.threads());
        let time = team.time(&mut workload, trial.options.limits().max_guesses(limit));
        trial.judge.check(trial.name, slice.start, &workload)?;

        guesses = workload.answers().fold(guesses, |sum, answer| sum.saturating_add(answer.guesses));
        if workload.answers().any(|answer| answer.status == Status::Undecided && answer.guesses >= limit) {
            length = slice.len().div_ceil(4);
        } else {
            for answer in workload.answers() {
                take(answer);
            }
            pass = Pass { puzzles: slice.end, time: pass.time + time };
            length = if time < SLICE_TIME { LONGEST_SLICE.min(2 * length) } else { length.div_ceil(2) };
        }
    }
    Ok(pass)
}

/// All the time spent is put down to guessing, which errs towards a low limit.
fn guess_limit(guesses: u64, spent: Duration, budget: Duration, puzzles: usize) -> u64 {
    let affordable = guesses as f64 * budget.saturating_sub(spent).div_duration_f64(spent);
    FEWEST_GUESSES.max((affordable / puzzles as f64) as u64)
}
