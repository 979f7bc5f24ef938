//! Timing a function in a shared library. Each pass is made by a new [`host`] process, and timed inside it.

mod host;
mod probes;

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

pub(crate) use host::host;
use host::{Calling, Calls, Errand, Reply};

use super::{
    exchange::{Exchange, excerpt},
    latency, process,
    report::{Latency, Measurement},
    trial::{GuessTally, Pass, Runner, Trial},
};
use crate::{
    error::{Error, Result},
    solver::Status,
};

/// A host has this long beyond the budget to start, and to get its last call back. Then the library has hung.
const GRACE: Duration = Duration::from_secs(3);

/// Where a solver's function is found.
#[derive(Clone)]
pub(crate) struct EntryPoint {
    pub library: PathBuf,
    pub symbol: String,
}

pub(super) struct Library<'a> {
    trial: Trial<'a>,
    entry_point: &'a EntryPoint,
    /// Our own command line, which can act as the host.
    program: &'a Path,
    exchange: Exchange,
    puzzles: PathBuf,
    /// The puzzles, from the first on, whose solutions were checked within the budget. Only these are timed.
    checked: usize,
    /// Unknown where only a first solution is asked for.
    proves_uniqueness: Option<bool>,
    /// Whether it has ever reported a guess. Its zeros mean nothing until then.
    counts_guesses: bool,
    tally: GuessTally,
}

/// What a host replied.
struct Visit {
    calls: Vec<Calls>,
    /// How it came to grief, if it did.
    accident: Option<String>,
}

impl<'a> Library<'a> {
    pub fn new(trial: Trial<'a>, entry_point: &'a EntryPoint, program: &'a Path) -> Result<Library<'a>> {
        let exchange = Exchange::new()?;
        let puzzles = exchange.write("puzzles.txt", trial.puzzles())?;
        let tally = GuessTally::default();
        Ok(Library {
            trial,
            entry_point,
            program,
            exchange,
            puzzles,
            checked: 0,
            proves_uniqueness: None,
            counts_guesses: false,
            tally,
        })
    }

    fn limit(&self) -> usize {
        self.trial.options.limits().solutions_wanted() as usize
    }

    /// The errand for the checked puzzles.
    fn errand(&self, calling: Calling) -> Errand {
        Errand {
            // The loader would look for a bare name in the system's folders.
            library: Path::new(".").join(&self.entry_point.library),
            symbol: self.entry_point.symbol.clone(),
            puzzles: self.puzzles.clone(),
            len: self.checked,
            limit: self.limit(),
            calling,
            budget: self.trial.options.budget,
            replies: self.exchange.output(),
        }
    }

    fn start_host(&self, errand: &Errand) -> io::Result<process::Running> {
        let path = self.exchange.path("errand.json");
        fs::write(&path, serde_json::to_vec(errand)?)?;
        File::create(&errand.replies)?;
        let mut command = Command::new(self.program);
        command.args(["bench", "--host"]).arg(path);
        process::start(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(self.exchange.errors())?))
    }

    fn visit(&self, errand: &Errand) -> Result<Visit> {
        let Trial { name, watcher, .. } = self.trial;
        let running = self.start_host(errand).map_err(|error| Error::io(self.program.display(), error))?;
        let exit = running.wait(errand.budget + GRACE, || watcher.may_go_on())?;
        let replies = fs::read(&errand.replies).map_err(|error| Error::io(errand.replies.display(), error))?;
        let mut calls = Vec::new();
        for reply in serde_json::Deserializer::from_slice(&replies).into_iter().map_while(|reply| reply.ok()) {
            match reply {
                Reply::CannotLoad(cause) => return Err(Error::usage(format_args!("cannot load {name}: {cause}"))),
                Reply::Calls(more) => calls.push(more),
                Reply::ChangedPuzzles => {
                    let accident = "it wrote to its puzzle, which is const; have it solve a copy".to_owned();
                    return Ok(Visit { calls, accident: Some(accident) });
                }
                Reply::Done => return Ok(Visit { calls, accident: None }),
            }
        }
        let accident = match exit.status {
            Some(status) => format!("it crashed ({status}){}", self.exchange.last_words()),
            None => format!("it hung, and was killed after {:.1} s", exit.time.as_secs_f64()),
        };
        Ok(Visit { calls, accident: Some(accident) })
    }

    /// Calls on the checked puzzles, with their counts verified.
    fn verified_calls(&self, errand: &Errand) -> Result<Vec<Calls>> {
        let Trial { name, judge, .. } = self.trial;
        let Visit { calls, accident } = self.visit(errand)?;
        let counts = calls.iter().flat_map(|calls| &calls.counts);
        for (index, &count) in (0..errand.len).cycle().zip(counts) {
            let right = judge.count(index).min(errand.limit);
            let stops_at_first = self.proves_uniqueness == Some(false) && (count, right) == (1, 2);
            if count != right && !stops_at_first {
                let cause = format!("it counts {count} at a limit of {}, where {right} is right", errand.limit);
                return Err(judge.wrong(name, index, cause));
            }
        }
        match (accident, errand.calling) {
            (None, _) => Ok(calls),
            (Some(how), Calling::OneByOne) => Err(judge.unanswered(name, Some(calls.len()), how)),
            (Some(how), Calling::PassesFor(_)) => Err(judge.unanswered(name, None, how)),
        }
    }

    /// A library need write a solution only at a limit of 1, so solutions take a pass of their own.
    fn check_solutions(&mut self) -> Result<()> {
        let Trial { name, judge, .. } = self.trial;
        let errand = Errand { len: self.trial.puzzles().len(), limit: 1, ..self.errand(Calling::OneByOne) };
        let calls = self.verified_calls(&errand)?;
        for (index, Calls { solution, .. }) in calls.iter().enumerate().filter(|&(index, _)| judge.count(index) > 0) {
            let digits: Option<Vec<u8>> = solution.chars().map(|cell| Some(cell.to_digit(10)? as u8)).collect();
            let fault = match digits {
                Some(digits) => judge.fault_in_solution(index, &digits),
                None => Some(format!("its solution is {}, not 81 digits", excerpt(solution.trim_end_matches('\0')))),
            };
            if let Some(cause) = fault {
                return Err(judge.wrong(name, index, cause));
            }
        }
        self.checked = calls.len();
        Ok(())
    }

    /// A library that takes a solution for granted may crash on the probes. It can still be timed.
    fn probe(&mut self) -> Result<()> {
        let probes = probes::like(self.trial.puzzles());
        let puzzles = self.exchange.write("probes.txt", &probes)?;
        let errand = Errand { puzzles, len: probes.len(), budget: GRACE, ..self.errand(Calling::OneByOne) };
        let calls = self.visit(&errand)?.calls;
        self.proves_uniqueness = Some(calls.iter().map(|call| call.counts[0]).eq(probes::right_counts()));
        self.counts_guesses = calls.iter().any(|call| call.guesses[0] > 0);
        Ok(())
    }

    fn passes_for(&self, time: Duration) -> Result<Option<Calls>> {
        if self.checked == 0 {
            return Ok(None);
        }
        Ok(self.verified_calls(&self.errand(Calling::PassesFor(time)))?.pop())
    }

    fn latency(&self, finished: usize) -> Result<Option<Latency>> {
        let (began, mut times) = (Instant::now(), latency::BestTimes::default());
        for _ in 0..latency::PASSES {
            let budget = self.trial.options.budget.saturating_sub(began.elapsed());
            let calls = self.verified_calls(&Errand { len: finished, budget, ..self.errand(Calling::OneByOne) })?;
            for (index, call) in calls.iter().enumerate() {
                times.note(index, call.time);
            }
        }
        Ok(times.summarize(self.trial.judge.corpus))
    }
}

impl Runner for Library<'_> {
    fn examine(&mut self) -> Result<()> {
        self.check_solutions()?;
        if !self.trial.options.first {
            self.probe()?;
        }
        Ok(())
    }

    fn warm_up(&mut self) -> Result<Pass> {
        let Some(Calls { counts, guesses, time, .. }) = self.passes_for(Duration::ZERO)? else {
            return Ok(Pass::default());
        };
        for (&count, guesses) in counts.iter().zip(guesses) {
            self.counts_guesses |= guesses > 0;
            self.tally.add(if count == 0 { Status::Unsolvable } else { Status::Solved }, guesses as u64);
        }
        Ok(Pass { puzzles: counts.len(), time })
    }

    fn round(&mut self) -> Result<Pass> {
        let calls = self.passes_for(self.trial.schedule.turn)?;
        Ok(calls.map_or(Pass::default(), |calls| Pass { puzzles: calls.counts.len(), time: calls.time }))
    }

    fn complete(&mut self, measurement: &mut Measurement) -> Result<()> {
        if self.counts_guesses {
            self.tally.report_in(measurement);
        }
        measurement.proves_uniqueness = self.proves_uniqueness;
        if self.trial.options.latency && measurement.finished > 0 {
            self.trial.announce("one at a time");
            measurement.latency = self.latency(measurement.finished)?;
        }
        Ok(())
    }
}
