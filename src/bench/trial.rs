//! What it takes to time one contestant on one corpus.

use std::time::Duration;

use super::{Measurement, Options, Watcher, judge::Judge, puzzle_list::PuzzleList};
use crate::{error::Result, solver::Status};

/// How many rounds there are, and how long a solver repeats the corpus in each.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub rounds: u32,
    pub turn: Duration,
}

impl Schedule {
    const LONGEST_TURN: Duration = Duration::from_millis(20);
    const SHORTEST_TURN: Duration = Duration::from_millis(2);

    /// Repeats may fill a fifth of the budget, so that a small file stays quick however many rounds are asked for.
    pub fn of(options: &Options) -> Schedule {
        let time = (options.budget / 5).max(Schedule::LONGEST_TURN * Options::default().rounds);
        let rounds = options.rounds.min(time.div_duration_f64(Schedule::SHORTEST_TURN) as u32);
        Schedule { rounds, turn: (time / rounds).min(Schedule::LONGEST_TURN) }
    }
}

/// One contestant on one corpus.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub name: &'a str,
    pub judge: &'a Judge<'a>,
    pub options: &'a Options,
    pub schedule: Schedule,
    pub watcher: &'a dyn Watcher,
}

impl<'a> Trial<'a> {
    pub fn puzzles(self) -> &'a PuzzleList {
        &self.judge.corpus.puzzles
    }

    pub fn announce(self, stage: &str) {
        self.watcher.announce(&self.judge.corpus.name, &format!("{stage}, {}", self.name));
    }
}

/// Verified work. It has fewer puzzles than the corpus if the budget ran out, and more if the corpus was repeated.
#[derive(Clone, Copy, Default)]
pub(super) struct Pass {
    pub puzzles: usize,
    pub time: Duration,
}

impl Pass {
    pub fn nanoseconds_per_puzzle(self) -> Option<f64> {
        (self.puzzles > 0).then(|| self.time.as_nanos().max(1) as f64 / self.puzzles as f64)
    }
}

/// What a solver says of its own work.
#[derive(Default)]
pub(super) struct GuessTally {
    puzzles: usize,
    guesses: f64,
    solved_without_guess: usize,
    pub undecided: usize,
}

impl GuessTally {
    pub fn add(&mut self, status: Status, guesses: u64) {
        self.puzzles += 1;
        self.guesses += guesses as f64;
        self.solved_without_guess += usize::from(status.has_solution() && guesses == 0);
        self.undecided += usize::from(status == Status::Undecided);
    }

    pub fn report_in(&self, measurement: &mut Measurement) {
        if self.puzzles > 0 {
            measurement.undecided = self.undecided;
            measurement.guesses_per_puzzle = Some(self.guesses / self.puzzles as f64);
            measurement.no_guess_share = Some(self.solved_without_guess as f64 / self.puzzles as f64);
        }
    }
}

/// A way to time a contestant. An error of the kind [`WrongAnswer`](crate::ErrorKind::WrongAnswer) puts the contestant
/// out, and any other ends the run.
pub(super) trait Runner {
    /// Checks that come first, and that the budget does not pay for.
    fn examine(&mut self) -> Result<()> {
        Ok(())
    }

    fn round(&mut self) -> Result<Pass>;

    fn warm_up(&mut self) -> Result<Pass> {
        self.round()
    }

    /// Adds what is known besides the times.
    fn complete(&mut self, _measurement: &mut Measurement) -> Result<()> {
        Ok(())
    }
}
