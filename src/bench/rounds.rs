//! The order of events on one corpus: a warm-up for each contestant, then rounds in which they take turns.

use std::time::{Duration, Instant};

use super::{
    Contestant, Corpus, CorpusReport, Measurement, Options, Watcher,
    contestant::Kind,
    external::External,
    in_memory::InMemory,
    judge::Judge,
    team::Team,
    trial::{Pass, Runner, Schedule, Trial},
};
use crate::error::{ErrorKind, Result};

pub(super) fn measure(
    corpus: &Corpus,
    contestants: &[Contestant],
    options: &Options,
    watcher: &dyn Watcher,
) -> Result<CorpusReport> {
    watcher.announce(&corpus.name, "finding the right answers");
    let shuffled = options.shuffle.map(|seed| corpus.shuffled(seed));
    let judge = &Judge::new(shuffled.as_ref().unwrap_or(corpus), options, watcher)?;

    let schedule = Schedule::of(options);
    let mut entrants = Vec::new();
    for contestant in contestants {
        let mut entrant =
            Entrant::new(contestant, Trial { name: &contestant.name, judge, options, schedule, watcher })?;
        entrant.attempt(Entrant::warm_up)?;
        entrants.push(entrant);
    }
    for round in 1..=schedule.rounds {
        // Each round starts with the next contestant, so that none always runs first.
        for turn in 0..contestants.len() {
            watcher.may_go_on()?;
            entrants[(round as usize + turn) % contestants.len()].attempt(|entrant| entrant.take_turn(round))?;
        }
    }

    Ok(CorpusReport {
        name: corpus.name.clone(),
        puzzles: corpus.puzzles.len(),
        fingerprint: corpus.fingerprint(),
        confirmed: judge.confirmed,
        results: entrants.into_iter().map(Entrant::finish).collect::<Result<_>>()?,
    })
}

struct Entrant<'a> {
    contestant: &'a Contestant,
    trial: Trial<'a>,
    runner: Box<dyn Runner + 'a>,
    /// The warm-up, or a later pass that the budget stopped. It is reported only if there are no rounds.
    untimed: Pass,
    rounds: Vec<Pass>,
    /// What the warm-up left of the budget.
    allowance: Duration,
    spent: Duration,
    last_turn: Duration,
    /// The wrong answer, crash or hang that put it out.
    failure: Option<String>,
}

impl<'a> Entrant<'a> {
    fn new(contestant: &'a Contestant, trial: Trial<'a>) -> Result<Entrant<'a>> {
        let runner: Box<dyn Runner> = match &contestant.kind {
            Kind::Solver { make, own } => {
                Box::new(InMemory::new(trial, Team::new(make, *own, contestant.threads.unwrap_or(1))?))
            }
            #[cfg(feature = "cli")]
            Kind::Library { entry_point, program } => {
                Box::new(super::library::Library::new(trial, entry_point, program)?)
            }
            Kind::External { command } => Box::new(External::new(trial, command)?),
        };
        Ok(Entrant {
            contestant,
            trial,
            runner,
            untimed: Pass::default(),
            rounds: Vec::new(),
            allowance: Duration::ZERO,
            spent: Duration::ZERO,
            last_turn: Duration::ZERO,
            failure: None,
        })
    }

    /// Takes a step, unless the contestant is out. Its own failure puts it out, and lets the others go on.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.failure.is_none() {
            match step(self) {
                Err(error) if error.kind() == ErrorKind::WrongAnswer => self.failure = Some(error.to_string()),
                other => other?,
            }
        }
        Ok(())
    }

    fn warm_up(&mut self) -> Result<()> {
        self.trial.announce("warming up");
        self.runner.examine()?;
        let start = Instant::now();
        self.untimed = self.runner.warm_up()?;
        self.allowance = self.trial.options.budget.saturating_sub(start.elapsed());
        self.last_turn = self.untimed.time;
        Ok(())
    }

    /// A slow contestant sits rounds out, so that the few that it can afford are spread over the whole run.
    fn take_turn(&mut self, round: u32) -> Result<()> {
        let (puzzles, rounds) = (self.trial.puzzles().len(), self.trial.schedule.rounds);
        if self.untimed.puzzles < puzzles || self.spent + self.last_turn > self.allowance / rounds * round {
            return Ok(());
        }
        self.trial.announce(&format!("round {round} of {rounds}"));
        let start = Instant::now();
        let pass = self.runner.round()?;
        self.last_turn = start.elapsed();
        self.spent += self.last_turn;
        if pass.puzzles < puzzles {
            (self.untimed, self.rounds) = (pass, Vec::new());
        } else {
            self.rounds.push(pass);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Measurement> {
        let passes = if self.rounds.is_empty() { &[self.untimed][..] } else { &self.rounds };
        let times = passes.iter().filter_map(|pass| pass.nanoseconds_per_puzzle()).collect();
        let mut measurement = Measurement::new(self.contestant, self.untimed.puzzles, self.rounds.len(), times);
        self.attempt(|entrant| entrant.runner.complete(&mut measurement))?;
        Ok(match self.failure {
            None => measurement,
            failure => Measurement { failure, ..Measurement::new(self.contestant, 0, 0, Vec::new()) },
        })
    }
}
