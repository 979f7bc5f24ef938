//! Timing another program from its start to its exit.

mod answers;
mod printed;
mod process;

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::Stdio,
};

#[cfg(feature = "cli")]
pub(crate) use process::quote;
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_128;

use super::trial::{Pass, Runner, Trial};
use crate::{Error, ErrorKind, Grids, error::Result};

const PUZZLES: &str = "puzzles.txt";
const OUTPUT: &str = "output.txt";
const ERRORS: &str = "errors.txt";

/// A program that prints more than this is taken to be stuck in a loop, and is stopped before it fills the disk.
const MOST_BYTES_PER_PUZZLE: u64 = 4 << 10;
const SPARE_BYTES: u64 = 16 << 20;

pub(super) struct External<'a> {
    trial: Trial<'a>,
    command: &'a str,
    /// Output goes to files here, since reading a pipe would compete with the program for the CPU.
    folder: TempDir,
    /// The hash of an output that was found right, which need not be read again.
    verified: Option<u128>,
}

impl<'a> External<'a> {
    pub fn new(trial: Trial<'a>, command: &'a str) -> Result<External<'a>> {
        let folder = TempDir::with_prefix("sudolane-").map_err(|error| Error::io("a temporary folder", error))?;
        let path = folder.path().join(PUZZLES);
        write_lines(&path, trial.puzzles()).map_err(|error| Error::io(path.display(), error))?;
        Ok(External { trial, command, folder, verified: None })
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn start(&self) -> io::Result<process::Running> {
        let puzzles = self.path(PUZZLES);
        let input = if self.command.contains("{}") { Stdio::null() } else { File::open(&puzzles)?.into() };
        // People quote the braces out of habit, and the path brings its own quotes.
        let command = self.command.replace("'{}'", "{}").replace("\"{}\"", "{}");
        let command = command.replace("{}", &process::quote(&puzzles));
        process::start(&command, input, File::create(self.path(OUTPUT))?, File::create(self.path(ERRORS))?)
    }

    fn may_go_on(&self) -> Result<()> {
        let size = |file| fs::metadata(self.path(file)).map_or(0, |metadata| metadata.len());
        if size(OUTPUT) + size(ERRORS) > SPARE_BYTES + MOST_BYTES_PER_PUZZLE * self.trial.puzzles().len() as u64 {
            return Err(self.failure("printed far more than the answers could take"));
        }
        self.trial.watcher.may_go_on()
    }

    fn failure(&self, how: &str) -> Error {
        let errors = fs::read(self.path(ERRORS)).unwrap_or_default();
        let errors = String::from_utf8_lossy(&errors);
        let last_words = errors.lines().rfind(|line| !line.trim().is_empty());
        let last_words = last_words.map_or(String::new(), |line| format!(": {}", printed::excerpt(line)));
        let (corpus, name, command) = (&self.trial.judge.corpus.name, self.trial.name, self.command);
        Error::new(ErrorKind::Io(io::ErrorKind::Other), format!("{corpus}: {name} (`{command}`) {how}{last_words}"))
    }
}

impl Runner for External<'_> {
    fn round(&mut self) -> Result<Pass> {
        let Trial { name, judge, options, .. } = self.trial;
        let puzzles = self.trial.puzzles().len();
        let io_error = |error| Error::io(name, error);
        let (time, status) = self.start().map_err(io_error)?.wait(options.budget, || self.may_go_on())?;
        self.may_go_on()?;

        let output = fs::read(self.path(OUTPUT)).map_err(io_error)?;
        let hash = xxh3_128(&output);
        if self.verified == Some(hash) {
            return Ok(Pass { puzzles, time });
        }
        let output = String::from_utf8_lossy(&output);
        let whole_lines = &output[..output.rfind('\n').unwrap_or(0)];
        match status {
            None => Ok(Pass { puzzles: answers::count(self.trial, whole_lines)?, time }),
            // Many programs fail on purpose after an unsolvable puzzle, so the status counts only if answers are missing.
            Some(status) => match answers::count(self.trial, &output)? {
                answered if answered == puzzles => {
                    self.verified = Some(hash);
                    Ok(Pass { puzzles, time })
                }
                answered if status.success() => {
                    Err(judge.wrong(name, answered, answers::missing(self.trial, &output, answered)))
                }
                answered => Err(self.failure(&format!("failed after {answered} answers ({status})"))),
            },
        }
    }
}

fn write_lines(path: &Path, puzzles: &Grids) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    (0..puzzles.len()).try_for_each(|index| writeln!(file, "{}", puzzles.grid(index)))?;
    file.flush()
}
