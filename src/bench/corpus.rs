//! A named set of puzzles.

use xxhash_rust::xxh3::Xxh3;

use crate::{Grid, Symmetry};

/// A named set of puzzles. They may be ambiguous or unsolvable.
#[derive(Clone, Debug)]
pub struct Corpus {
    pub(super) name: String,
    pub(super) puzzles: Vec<Grid>,
    pub(super) lines: Vec<u64>,
}

impl Corpus {
    /// Puzzles that messages and reports number from 1.
    pub fn new(name: impl Into<String>, puzzles: Vec<Grid>) -> Corpus {
        Corpus { name: name.into(), lines: (1..=puzzles.len() as u64).collect(), puzzles }
    }

    /// Puzzles, each after the number of its line in the file that it came from.
    pub fn with_lines(name: impl Into<String>, rows: impl IntoIterator<Item = (u64, Grid)>) -> Corpus {
        let (lines, puzzles) = rows.into_iter().unzip();
        Corpus { name: name.into(), puzzles, lines }
    }

    pub(super) fn shuffled(&self, seed: u64) -> Corpus {
        let puzzles = (0..).zip(&self.puzzles).map(|(index, puzzle)| Symmetry::random(seed, index).apply(puzzle));
        Corpus::with_lines(&self.name, self.lines.iter().copied().zip(puzzles))
    }

    /// Tells whether two reports timed the same puzzles, whatever their files were called.
    pub(super) fn fingerprint(&self) -> String {
        let mut hasher = Xxh3::new();
        self.puzzles.iter().for_each(|puzzle| hasher.update(puzzle.digits()));
        format!("{:016x}", hasher.digest())
    }
}
