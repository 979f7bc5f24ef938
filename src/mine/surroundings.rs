//! Where earlier families have been.

use std::{collections::HashSet, mem};

use xxhash_rust::xxh3::xxh3_64;

use crate::grid::Grid;

/// The gaps in one generation: those of at least 20,000 puzzles, in about 10 MB.
const GENERATION: usize = 850_000;

/// The *gaps* of the latest puzzles: the classes of each less one clue. Two puzzles that are one exchange of clues apart,
/// in any disguise, have a gap in common. So that memory is bounded, only two generations are kept.
#[derive(Debug, Default)]
pub(super) struct Surroundings {
    newer: HashSet<u64>,
    older: HashSet<u64>,
}

impl Surroundings {
    pub fn touch(&self, gaps: &[u64]) -> bool {
        gaps.iter().any(|gap| self.newer.contains(gap) || self.older.contains(gap))
    }

    pub fn add(&mut self, gaps: Vec<u64>) {
        if self.newer.len() >= GENERATION {
            self.older = mem::take(&mut self.newer);
        }
        self.newer.extend(gaps);
    }
}

pub(super) fn gaps_of(puzzle: &Grid) -> Vec<u64> {
    let without = |cell: usize| {
        let mut gap = *puzzle;
        gap.0[cell] = 0;
        xxh3_64(gap.canonical().digits())
    };
    (0..81).filter(|&cell| puzzle.digits()[cell] != 0).map(without).collect()
}
