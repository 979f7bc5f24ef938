//! Timing a solver on puzzles that are already in memory.

use std::{
    borrow::Cow,
    time::{Duration, Instant},
};

use super::{
    Measurement, latency,
    rounds::{Pass, Runner, Trial},
    team::Team,
    warm_up::warm_up,
};
use crate::{Grid, Outcome, Status, error::Result};

/// A round repeats the corpus until this much time has passed.
const SHORTEST_ROUND: Duration = Duration::from_millis(20);

/// A short corpus is laid end to end up to this many puzzles, so that the clock and the hand-over to threads cost
/// nothing beside the work.
const FULL_BATCH: usize = 4096;

pub(super) struct InMemory<'a> {
    trial: Trial<'a>,
    team: Team,
    /// The corpus, a whole number of times.
    batch: Cow<'a, [Grid]>,
    outcomes: Vec<Outcome>,
    tally: Tally,
}

impl<'a> InMemory<'a> {
    pub fn new(trial: Trial<'a>, team: Team) -> InMemory<'a> {
        InMemory { trial, team, batch: Cow::Borrowed(trial.puzzles()), outcomes: Vec::new(), tally: Tally::default() }
    }
}

impl Runner for InMemory<'_> {
    fn warm_up(&mut self) -> Result<Pass> {
        let (pass, outcomes) = warm_up(&mut self.team, self.trial)?;
        (self.tally, self.outcomes) = (Tally::of(&outcomes), outcomes);

        let copies = (FULL_BATCH / self.batch.len()).min(SHORTEST_ROUND.div_duration_f64(pass.time) as usize);
        if copies > 1 && pass.puzzles == self.batch.len() {
            self.batch = self.batch.repeat(copies).into();
            self.outcomes = self.outcomes.repeat(copies);
        }
        Ok(pass)
    }

    fn round(&mut self) -> Result<Pass> {
        let Trial { name, judge, options, .. } = self.trial;
        let (start, mut pass) = (Instant::now(), Pass::default());
        while pass.puzzles == 0 || start.elapsed() < SHORTEST_ROUND {
            pass.time += self.team.time(&self.batch, options.limits(), &mut self.outcomes);
            pass.puzzles += self.batch.len();
            for outcomes in self.outcomes.chunks(self.trial.puzzles().len()) {
                judge.check(name, 0, outcomes)?;
                self.tally.undecided = self.tally.undecided.max(count_undecided(outcomes));
            }
        }
        Ok(pass)
    }

    fn complete(&mut self, measurement: &mut Measurement) -> Result<()> {
        let finished = measurement.finished;
        if finished == 0 {
            return Ok(());
        }
        measurement.undecided = self.tally.undecided;
        measurement.guesses_per_puzzle = Some(self.tally.guesses / finished as f64);
        measurement.no_guess_share = Some(self.tally.solved_without_guess as f64 / finished as f64);
        if let (true, Team::Alone(solver)) = (self.trial.options.latency, &mut self.team) {
            self.trial.announce("one at a time");
            measurement.latency = Some(latency::measure(solver.as_mut(), self.trial, finished)?);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Tally {
    guesses: f64,
    solved_without_guess: usize,
    undecided: usize,
}

impl Tally {
    fn of(outcomes: &[Outcome]) -> Tally {
        Tally {
            guesses: outcomes.iter().map(|outcome| outcome.guesses as f64).sum(),
            solved_without_guess: outcomes.iter().filter(|it| it.status.has_solution() && it.guesses == 0).count(),
            undecided: count_undecided(outcomes),
        }
    }
}

fn count_undecided(outcomes: &[Outcome]) -> usize {
    outcomes.iter().filter(|outcome| outcome.status == Status::Undecided).count()
}
