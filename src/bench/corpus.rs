//! A named set of puzzles.

use xxhash_rust::xxh3::xxh3_64;

use super::puzzle_list::PuzzleList;
use crate::grid::{Grid, Grids, Pencilmarks};

/// A named set of puzzles. They may be ambiguous or unsolvable.
#[derive(Clone, Debug)]
pub struct Corpus {
    pub(super) name: String,
    pub(super) puzzles: PuzzleList,
    pub(super) lines: Vec<u64>,
}

impl Corpus {
    /// Puzzles that messages and reports number from 1.
    pub fn new(name: impl Into<String>, puzzles: Vec<Grid>) -> Corpus {
        Corpus::of_grids(name, puzzles.into_iter().collect())
    }

    /// The same at any size.
    pub fn of_grids(name: impl Into<String>, puzzles: Grids) -> Corpus {
        Corpus::of(name.into(), PuzzleList::Clues(puzzles))
    }

    /// The same for pencilmarks.
    pub fn of_pencilmarks(name: impl Into<String>, puzzles: Vec<Pencilmarks>) -> Corpus {
        Corpus::of(name.into(), PuzzleList::Pencilmarks(puzzles))
    }

    /// Puzzles, each after the number of its line in the file that it came from.
    pub fn with_lines(name: impl Into<String>, rows: impl IntoIterator<Item = (u64, Grid)>) -> Corpus {
        let (lines, puzzles) = rows.into_iter().unzip();
        Corpus::new(name, puzzles).numbered(lines)
    }

    pub(crate) fn numbered(self, lines: Vec<u64>) -> Corpus {
        Corpus { lines, ..self }
    }

    fn of(name: String, puzzles: PuzzleList) -> Corpus {
        Corpus { name, lines: (1..=puzzles.len() as u64).collect(), puzzles }
    }

    pub(super) fn shuffled(&self, seed: u64) -> Corpus {
        Corpus { name: self.name.clone(), puzzles: self.puzzles.shuffled(seed), lines: self.lines.clone() }
    }

    /// Tells whether two reports timed the same puzzles, whatever their files were called.
    pub(super) fn fingerprint(&self) -> String {
        let hash = match &self.puzzles {
            PuzzleList::Clues(grids) => xxh3_64(grids.cells()),
            PuzzleList::Pencilmarks(marks) => {
                xxh3_64(marks.iter().map(ToString::to_string).collect::<String>().as_bytes())
            }
        };
        format!("{hash:016x}")
    }
}
