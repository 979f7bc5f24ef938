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
use crate::error::Result;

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
    let warm_up = |it| Entrant::warm_up(it, Trial { name: &it.name, judge, options, schedule, watcher });
    let mut entrants = contestants.iter().map(warm_up).collect::<Result<Vec<_>>>()?;
    for round in 1..=schedule.rounds {
        // Each round starts with the next contestant, so that none always runs first.
        for turn in 0..contestants.len() {
            watcher.may_go_on()?;
            entrants[(round as usize + turn) % contestants.len()].take_turn(round)?;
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
}

impl<'a> Entrant<'a> {
    fn warm_up(contestant: &'a Contestant, trial: Trial<'a>) -> Result<Entrant<'a>> {
        trial.announce("warming up");
        let mut runner: Box<dyn Runner> = match &contestant.kind {
            Kind::Solver { make, own } => {
                Box::new(InMemory::new(trial, Team::new(make, *own, contestant.threads.unwrap_or(1))?))
            }
            Kind::External { command } => Box::new(External::new(trial, command)?),
        };
        let start = Instant::now();
        let untimed = runner.warm_up()?;
        let allowance = trial.options.budget.saturating_sub(start.elapsed());
        let (rounds, spent, last_turn) = (Vec::new(), Duration::ZERO, untimed.time);
        Ok(Entrant { contestant, trial, runner, untimed, rounds, allowance, spent, last_turn })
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
        self.runner.complete(&mut measurement)?;
        Ok(measurement)
    }
}
