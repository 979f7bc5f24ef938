//! Some puzzles, laid out off the clock as a solver takes them, with room for its answers.

use std::ops::Range;

use super::puzzle_list::PuzzleList;
use crate::{
    grid::{Grid, Shape},
    solver::{Outcome, Outcomes, Status},
};

/// What a solver says of one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Answer<'a> {
    pub status: Status,
    pub solution: Option<&'a [u8]>,
    pub guesses: u64,
}

impl Answer<'_> {
    pub fn at(outcomes: &Outcomes, index: usize) -> Answer<'_> {
        Answer {
            status: outcomes.statuses()[index],
            solution: outcomes.solution(index),
            guesses: outcomes.guesses()[index],
        }
    }
}

/// The puzzles that one thread takes at a time.
pub(super) enum Share {
    /// For a [`Solver`](crate::Solver).
    Classic(Vec<Grid>, Vec<Outcome>),
    Other(PuzzleList, Outcomes),
}

#[derive(Default)]
pub(super) struct Workload {
    pub shares: Vec<Share>,
    pub len: usize,
}

impl Workload {
    /// The puzzles with these indices, which wrap round. Long shares come first, to keep the lanes full, and short
    /// ones last, so that the threads end together.
    pub fn new(puzzles: &PuzzleList, mut indices: Range<usize>, threads: usize) -> Workload {
        let (len, mut shares) = (indices.len(), Vec::new());
        let shortest = if threads == 1 { len } else { len.div_ceil(32 * threads) };
        while !indices.is_empty() {
            let length = (indices.len() / (2 * threads)).max(shortest).min(indices.len());
            shares.push(match puzzles.select(indices.start..indices.start + length) {
                PuzzleList::Clues(grids) if grids.shape() == Shape::CLASSIC => {
                    let rows = grids.cells.as_chunks().0.iter().copied().map(Grid).collect();
                    Share::Classic(rows, vec![Outcome::default(); length])
                }
                other => Share::Other(other, Outcomes::default()),
            });
            indices.start += length;
        }
        Workload { shares, len }
    }

    /// An answer left from the last run must not pass for a new one. Only our own solvers write [`Outcomes`], and
    /// they write every row.
    pub fn forget_answers(&mut self) {
        for share in &mut self.shares {
            if let Share::Classic(_, outcomes) = share {
                outcomes.fill(Outcome::default());
            }
        }
    }

    pub fn answers(&self) -> impl Iterator<Item = Answer<'_>> {
        self.shares.iter().flat_map(|share| (0..share.len()).map(move |index| share.answer(index)))
    }
}

impl Share {
    fn len(&self) -> usize {
        match self {
            Share::Classic(puzzles, _) => puzzles.len(),
            Share::Other(puzzles, _) => puzzles.len(),
        }
    }

    fn answer(&self, index: usize) -> Answer<'_> {
        match self {
            Share::Classic(_, outcomes) => {
                let outcome = &outcomes[index];
                let solution = outcome.solution().map(|grid| &grid.0[..]);
                Answer { status: outcome.status, solution, guesses: outcome.guesses }
            }
            Share::Other(_, outcomes) => Answer::at(outcomes, index),
        }
    }
}
