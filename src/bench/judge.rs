//! The right answers to a corpus, and the verdict on a contestant's.
//!
//! A solution is judged by the rules alone. A status, or the claim to be the smallest solution, takes a search. That
//! is done by two solvers that share no code, so that neither is merely compared with itself.

use std::{fmt::Display, time::Instant};

use rayon::prelude::*;

use super::{Corpus, Options, Watcher};
use crate::{Bitmask, Error, ErrorKind, Grid, Lanes, Limits, Outcome, Solver, Status, error::Result};

const CHUNK: usize = 256;

/// Enough for the hardest proper puzzles. Some sparse grids would keep `bitmask` busy for minutes.
const SECOND_OPINION_GUESSES: u64 = 20_000;

pub(super) struct Judge<'a> {
    pub corpus: &'a Corpus,
    /// How many of the expected answers the second solver confirmed within the budget.
    pub confirmed: usize,
    expected: Vec<Outcome>,
    options: &'a Options,
}

impl<'a> Judge<'a> {
    pub fn new(corpus: &'a Corpus, options: &'a Options, watcher: &dyn Watcher) -> Result<Judge<'a>> {
        let mut expected = vec![Outcome::default(); corpus.puzzles.len()];
        let chunks = corpus.puzzles.par_chunks(CHUNK).zip(expected.par_chunks_mut(CHUNK));
        chunks.try_for_each_init(Lanes::default, |lanes, (puzzles, outcomes)| {
            lanes.solve_batch(puzzles, Limits::default(), outcomes);
            watcher.may_go_on()
        })?;

        let mut judge = Judge { corpus, confirmed: 0, expected, options };
        let start = Instant::now();
        let confirm = |index| {
            watcher.may_go_on()?;
            judge.confirm(index, start.elapsed() < options.budget).map(usize::from)
        };
        judge.confirmed = (0..corpus.puzzles.len()).into_par_iter().map(confirm).sum::<Result<usize>>()?;
        Ok(judge)
    }

    /// Holds an expected answer against the rules and, if there is time, against the second solver.
    fn confirm(&self, index: usize, has_time: bool) -> Result<bool> {
        let (puzzle, expected) = (&self.corpus.puzzles[index], &self.expected[index]);
        let limits = Limits::default().max_guesses(SECOND_OPINION_GUESSES);
        let second = has_time.then(|| Bitmask.solve(puzzle, limits)).filter(|it| it.status != Status::Undecided);
        if let Some(cause) = expected.solution().and_then(|solution| broken_rule(solution, puzzle)) {
            return Err(self.wrong("lanes", index, cause));
        }
        if second.is_some_and(|second| (second.status, second.grid) != (expected.status, expected.grid)) {
            return Err(self.wrong("lanes or bitmask", index, "these two reference solvers disagree"));
        }
        Ok(second.is_some())
    }

    pub fn is_solvable(&self, index: usize) -> bool {
        self.expected[index].status.has_solution()
    }

    /// Judges a solver's outcomes for the puzzles from `first` on. To leave a puzzle undecided is not wrong.
    pub fn check(&self, contestant: &str, first: usize, outcomes: &[Outcome]) -> Result<()> {
        for (index, outcome) in (first..).zip(outcomes) {
            if let Some(cause) = self.fault(index, outcome) {
                return Err(self.wrong(contestant, index, cause));
            }
        }
        Ok(())
    }

    fn fault(&self, index: usize, outcome: &Outcome) -> Option<String> {
        if let Some(cause) = outcome.solution().and_then(|solution| self.fault_in_solution(index, solution)) {
            return Some(cause);
        }
        let expected = &self.expected[index];
        match outcome.status {
            Status::Undecided => None,
            Status::Solved if self.options.first => None,
            Status::Solved => Some("it did not examine uniqueness, which was asked for".to_owned()),
            status if status != expected.status => {
                Some(format!("it says {status}, but the right status is {}", expected.status))
            }
            _ if outcome.grid != expected.grid => Some("its solution is valid, but not the smallest".to_owned()),
            _ => None,
        }
    }

    /// Why a grid is not one of the puzzle's solutions.
    pub fn fault_in_solution(&self, index: usize, solution: &Grid) -> Option<String> {
        // The expected solution has passed the rules already, and comparing is quicker.
        let is_expected = self.expected[index].solution() == Some(solution);
        if is_expected { None } else { broken_rule(solution, &self.corpus.puzzles[index]) }
    }

    pub fn wrong(&self, contestant: &str, index: usize, cause: impl Display) -> Error {
        let Corpus { name, lines, puzzles } = self.corpus;
        let shuffled = if self.options.shuffle.is_some() { ", as shuffled," } else { "" };
        let (line, puzzle) = (lines[index], puzzles[index]);
        let message =
            format!("{name}:{line}: wrong answer from {contestant}: {cause}. The puzzle{shuffled} is {puzzle}");
        Error::new(ErrorKind::WrongAnswer, message)
    }
}

fn broken_rule(solution: &Grid, puzzle: &Grid) -> Option<String> {
    if solution.solves(puzzle) {
        return None;
    }
    Some(match solution.clash() {
        _ if solution.clue_count() < 81 => "its solution has blank cells".to_owned(),
        Some(clash) => format!("in its solution {clash}"),
        None => "its solution changes a clue".to_owned(),
    })
}
