//! The files through which another process gets puzzles and gives answers. Reading a pipe would compete with it for
//! the CPU.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use tempfile::TempDir;

use super::puzzle_list::PuzzleList;
use crate::error::{Error, Result};

/// A temporary folder.
pub(super) struct Exchange(TempDir);

impl Exchange {
    pub fn new() -> Result<Exchange> {
        TempDir::with_prefix("sudolane-").map(Exchange).map_err(|error| Error::io("a temporary folder", error))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn output(&self) -> PathBuf {
        self.path("output.txt")
    }

    pub fn errors(&self) -> PathBuf {
        self.path("errors.txt")
    }

    /// Makes a file with one puzzle on each line.
    pub fn write(&self, file: &str, puzzles: &PuzzleList) -> Result<PathBuf> {
        let path = self.path(file);
        let write = || -> io::Result<()> {
            let mut file = BufWriter::new(File::create(&path)?);
            for index in 0..puzzles.len() {
                writeln!(file, "{}", puzzles.text(index))?;
            }
            file.flush()
        };
        write().map_err(|error| Error::io(path.display(), error))?;
        Ok(path)
    }

    /// The last line of the errors, if there is one, to end a message with.
    pub fn last_words(&self) -> String {
        let errors = fs::read(self.errors()).unwrap_or_default();
        let errors = String::from_utf8_lossy(&errors);
        let last = errors.lines().rfind(|line| !line.trim().is_empty());
        last.map_or(String::new(), |line| format!(": {}", excerpt(line)))
    }
}

/// A line in quotes, cut short if it is long.
pub(super) fn excerpt(line: &str) -> String {
    match line.char_indices().nth(200) {
        Some((end, _)) => format!("{:?}...", &line[..end]),
        None => format!("{line:?}"),
    }
}
