//! Timing another program from its start to its exit.

mod answers;
mod printed;

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use xxhash_rust::xxh3::xxh3_128;

use super::{
    exchange::Exchange,
    process::{self, Exit, Running},
    report::Measurement,
    trial::{Pass, Runner, Trial},
};
use crate::error::{Error, ErrorKind, Result};

/// A program that prints more than this is taken to be stuck in a loop, and is stopped before it fills the disk.
const MOST_BYTES_PER_PUZZLE: u64 = 4 << 10;
const SPARE_BYTES: u64 = 16 << 20;

pub(super) struct External<'a> {
    trial: Trial<'a>,
    command: &'a str,
    exchange: Exchange,
    puzzles: PathBuf,
    /// The hash of an output that was found right, which need not be read again.
    verified: Option<u128>,
    /// The least of any run that answered every puzzle.
    cpu_time: Option<Duration>,
}

impl<'a> External<'a> {
    pub fn new(trial: Trial<'a>, command: &'a str) -> Result<External<'a>> {
        let exchange = Exchange::new()?;
        let puzzles = exchange.write("puzzles.txt", trial.puzzles())?;
        Ok(External { trial, command, exchange, puzzles, verified: None, cpu_time: None })
    }

    fn start(&self, puzzles: &Path) -> io::Result<Running> {
        let input = if self.command.contains("{}") { Stdio::null() } else { File::open(puzzles)?.into() };
        // People quote the braces out of habit, and the path brings its own quotes.
        let command = self.command.replace("'{}'", "{}").replace("\"{}\"", "{}");
        let mut shell = process::shell(&command.replace("{}", &process::quote(puzzles)));
        shell.stdin(input).stdout(File::create(self.exchange.output())?).stderr(File::create(self.exchange.errors())?);
        process::start(&mut shell)
    }

    fn run(&self, puzzles: &Path) -> Result<Exit> {
        let running = self.start(puzzles).map_err(|error| Error::io(self.trial.name, error))?;
        running.wait(self.trial.options.budget, || self.may_go_on())
    }

    fn may_go_on(&self) -> Result<()> {
        let size = |path| fs::metadata(path).map_or(0, |metadata| metadata.len());
        let printed = size(self.exchange.output()) + size(self.exchange.errors());
        if printed > SPARE_BYTES + MOST_BYTES_PER_PUZZLE * self.trial.puzzles().len() as u64 {
            return Err(self.failure("printed far more than the answers could take"));
        }
        self.trial.watcher.may_go_on()
    }

    fn failure(&self, how: &str) -> Error {
        let (corpus, name, command) = (&self.trial.judge.corpus.name, self.trial.name, self.command);
        let message = format!("{corpus}: {name} (`{command}`) {how}{}", self.exchange.last_words());
        Error::new(ErrorKind::Io(io::ErrorKind::Other), message)
    }

    /// How many puzzles the last run answered, which is all of them unless it was killed.
    fn verify(&mut self, exit: &Exit) -> Result<usize> {
        let Trial { name, judge, .. } = self.trial;
        let puzzles = self.trial.puzzles().len();
        let output = fs::read(self.exchange.output()).map_err(|error| Error::io(name, error))?;
        let hash = xxh3_128(&output);
        if self.verified == Some(hash) {
            return Ok(puzzles);
        }
        let output = String::from_utf8_lossy(&output);
        let Some(status) = exit.status else {
            let whole_lines = &output[..output.rfind('\n').unwrap_or(0)];
            return answers::count(self.trial, whole_lines);
        };
        // Many programs fail on purpose after an unsolvable puzzle, so the status counts only if answers are missing.
        match answers::count(self.trial, &output)? {
            answered if answered == puzzles => {
                self.verified = Some(hash);
                Ok(puzzles)
            }
            answered if status.success() => {
                Err(judge.wrong(name, answered, answers::missing(self.trial, &output, answered)))
            }
            answered => Err(self.failure(&format!("failed after {answered} answers ({status})"))),
        }
    }

    /// The time that it takes on an empty file, if it ends by itself there.
    fn start_up(&self) -> Result<Option<Duration>> {
        let empty = self.exchange.write("empty.txt", &self.trial.puzzles().select(0..0))?;
        let exit = self.run(&empty).ok().filter(|exit| exit.status.is_some());
        self.trial.watcher.may_go_on()?;
        Ok(exit.map(|exit| exit.time))
    }
}

impl Runner for External<'_> {
    fn round(&mut self) -> Result<Pass> {
        let exit = self.run(&self.puzzles)?;
        self.may_go_on()?;
        let puzzles = self.verify(&exit)?;
        self.cpu_time = [self.cpu_time, exit.cpu_time].into_iter().flatten().min();
        Ok(Pass { puzzles, time: exit.time })
    }

    fn complete(&mut self, measurement: &mut Measurement) -> Result<()> {
        let puzzles = self.trial.puzzles().len();
        if measurement.finished == puzzles {
            measurement.cpu_ns = self.cpu_time.map(|time| time.as_nanos() as f64 / puzzles as f64);
            measurement.start_up_ns = self.start_up()?.map(|time| time.as_nanos() as f64);
        }
        Ok(())
    }
}
