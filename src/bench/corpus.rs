//! A named set of puzzles.

use xxhash_rust::xxh3::xxh3_64;

use crate::{Grid, Grids, Symmetry};

/// A named set of puzzles. They may be ambiguous or unsolvable.
#[derive(Clone, Debug)]
pub struct Corpus {
    pub(super) name: String,
    pub(super) puzzles: Grids,
    pub(super) lines: Vec<u64>,
}

impl Corpus {
    /// Puzzles that messages and reports number from 1.
    pub fn new(name: impl Into<String>, puzzles: Vec<Grid>) -> Corpus {
        Corpus::of_grids(name, puzzles.into_iter().collect())
    }

    /// The same at any size.
    pub fn of_grids(name: impl Into<String>, puzzles: Grids) -> Corpus {
        Corpus { name: name.into(), lines: (1..=puzzles.len() as u64).collect(), puzzles }
    }

    pub(crate) fn numbered(self, lines: Vec<u64>) -> Corpus {
        Corpus { lines, ..self }
    }

    /// Puzzles, each after the number of its line in the file that it came from.
    pub fn with_lines(name: impl Into<String>, rows: impl IntoIterator<Item = (u64, Grid)>) -> Corpus {
        let (lines, puzzles) = rows.into_iter().unzip();
        Corpus::new(name, puzzles).numbered(lines)
    }

    pub(super) fn shuffled(&self, seed: u64) -> Corpus {
        let (shape, mut shuffled) = (self.puzzles.shape(), self.clone());
        for ((index, puzzle), image) in
            (0..).zip(self.puzzles.iter()).zip(shuffled.puzzles.cells.chunks_mut(shape.cells()))
        {
            Symmetry::random_of(shape, seed, index).apply_to(puzzle, image);
        }
        shuffled
    }

    /// Tells whether two reports timed the same puzzles, whatever their files were called.
    pub(super) fn fingerprint(&self) -> String {
        format!("{:016x}", xxh3_64(self.puzzles.cells()))
    }
}
