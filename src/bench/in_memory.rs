//! Timing a solver on puzzles that are already in memory.

use std::time::Instant;

use super::{
    Measurement, latency,
    team::Team,
    trial::{GuessTally, Pass, Runner, Trial},
    warm_up::warm_up,
    workload::Workload,
};
use crate::{error::Result, solver::Status};

/// A short corpus is laid end to end up to this many puzzles, so that the clock and the hand-over to threads cost
/// nothing beside the work.
const FULL_BATCH: usize = 4096;

pub(super) struct InMemory<'a> {
    trial: Trial<'a>,
    team: Team,
    /// The corpus, a whole number of times.
    workload: Workload,
    tally: GuessTally,
}

impl<'a> InMemory<'a> {
    pub fn new(trial: Trial<'a>, team: Team) -> InMemory<'a> {
        InMemory { trial, team, workload: Workload::default(), tally: GuessTally::default() }
    }
}

impl Runner for InMemory<'_> {
    fn warm_up(&mut self) -> Result<Pass> {
        let puzzles = self.trial.puzzles();
        let pass = warm_up(&mut self.team, self.trial, |answer| self.tally.add(answer.status, answer.guesses))?;
        if pass.puzzles == puzzles.len() {
            let copies =
                (FULL_BATCH / puzzles.len()).min(self.trial.schedule.turn.div_duration_f64(pass.time) as usize);
            self.workload = Workload::new(puzzles, 0..copies.max(1) * puzzles.len(), self.team.threads());
        }
        Ok(pass)
    }

    fn round(&mut self) -> Result<Pass> {
        let Trial { name, judge, options, schedule, .. } = self.trial;
        let (start, mut pass) = (Instant::now(), Pass::default());
        while pass.puzzles == 0 || start.elapsed() < schedule.turn {
            pass.time += self.team.time(&mut self.workload, options.limits());
            pass.puzzles += self.workload.len;
            judge.check(name, 0, &self.workload)?;
            let undecided = self.workload.answers().filter(|answer| answer.status == Status::Undecided).count();
            let copies = self.workload.len / self.trial.puzzles().len();
            self.tally.undecided = self.tally.undecided.max(undecided.div_ceil(copies));
        }
        Ok(pass)
    }

    fn complete(&mut self, measurement: &mut Measurement) -> Result<()> {
        self.tally.report_in(measurement);
        if self.trial.options.latency && self.team.threads() == 1 {
            self.trial.announce("one at a time");
            measurement.latency = latency::measure(&mut self.team, self.trial, measurement.finished)?;
        }
        Ok(())
    }
}
