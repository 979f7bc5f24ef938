//! The right answers to a corpus, and the verdict on a contestant's.
//!
//! A solution is judged by the rules alone. A status, or the claim to be the smallest solution, takes a search. That
//! is done by two solvers that share no code, so that neither is merely compared with itself.

use std::{fmt::Display, time::Instant};

use rayon::prelude::*;

use super::{
    Corpus, Options, Watcher,
    workload::{Answer, Workload},
};
use crate::{
    error::{Error, ErrorKind, Result},
    solver::{Lanes, Limits, Outcomes, SolverKind, Status},
};

const CHUNK: usize = 256;

/// Enough for the hardest proper puzzles. Some sparse grids would keep `bitmask` busy for minutes.
const SECOND_OPINION_GUESSES: u64 = 20_000;

pub(super) struct Judge<'a> {
    pub corpus: &'a Corpus,
    /// How many of the expected answers the second solver confirmed within the budget.
    pub confirmed: usize,
    /// For each chunk of the corpus.
    expected: Vec<Outcomes>,
    options: &'a Options,
}

impl<'a> Judge<'a> {
    pub fn new(corpus: &'a Corpus, options: &'a Options, watcher: &dyn Watcher) -> Result<Judge<'a>> {
        let len = corpus.puzzles.len();
        let solve = |lanes: &mut Lanes, first: usize| {
            watcher.may_go_on()?;
            let (chunk, mut outcomes) = (corpus.puzzles.select(first..len.min(first + CHUNK)), Outcomes::default());
            lanes.solve_all(chunk.as_puzzles(), Limits::default(), &mut outcomes, || watcher.may_go_on().is_err())?;
            Ok(outcomes)
        };
        let expected =
            (0..len).into_par_iter().step_by(CHUNK).map_init(Lanes::default, solve).collect::<Result<_>>()?;

        let mut judge = Judge { corpus, confirmed: 0, expected, options };
        let start = Instant::now();
        let confirm = |lanes: &mut Lanes, index| {
            watcher.may_go_on()?;
            judge.confirm(index, (start.elapsed() < options.budget).then_some(lanes)).map(usize::from)
        };
        let indices = (0..len).into_par_iter().with_min_len(CHUNK);
        judge.confirmed = indices.map_init(Lanes::default, confirm).sum::<Result<usize>>()?;
        Ok(judge)
    }

    fn expected(&self, index: usize) -> Answer<'_> {
        Answer::at(&self.expected[index / CHUNK], index % CHUNK)
    }

    /// Holds an expected answer against the rules and, if there is time for a solver, against the second one.
    fn confirm(&self, index: usize, lanes: Option<&mut Lanes>) -> Result<bool> {
        let (puzzles, expected, mut second) = (&self.corpus.puzzles, self.expected(index), Outcomes::default());
        if let Some(cause) = expected.solution.and_then(|cells| puzzles.broken_rule(index, cells)) {
            return Err(self.wrong("lanes", index, cause));
        }
        let Some(lanes) = lanes else { return Ok(false) };
        let limits = Limits::default().max_guesses(SECOND_OPINION_GUESSES);
        let puzzle = puzzles.select(index..index + 1);
        SolverKind::Bitmask.solve(lanes, puzzle.as_puzzles(), limits, &mut second, &|| false)?;
        match Answer::at(&second, 0) {
            second if second.status == Status::Undecided => Ok(false),
            second if (second.status, second.solution) == (expected.status, expected.solution) => Ok(true),
            _ => Err(self.wrong("lanes or bitmask", index, "these two reference solvers disagree")),
        }
    }

    /// The number of a puzzle's solutions, up to 2.
    pub fn count(&self, index: usize) -> usize {
        match self.expected(index).status {
            Status::Unique => 1,
            Status::Multiple => 2,
            _ => 0,
        }
    }

    /// Judges a solver's answers to the puzzles from `first` on, which wrap round. To leave one undecided is not wrong.
    pub fn check(&self, contestant: &str, first: usize, workload: &Workload) -> Result<()> {
        let mut answers = (first..self.corpus.lines.len()).cycle().zip(workload.answers());
        let fault = answers.find_map(|(index, answer)| Some((index, self.fault(index, answer)?)));
        fault.map_or(Ok(()), |(index, cause)| Err(self.wrong(contestant, index, cause)))
    }

    fn fault(&self, index: usize, answer: Answer<'_>) -> Option<String> {
        if let Some(cause) = answer.solution.and_then(|solution| self.fault_in_solution(index, solution)) {
            return Some(cause);
        }
        let expected = self.expected(index);
        match answer.status {
            Status::Undecided => None,
            Status::Solved if self.options.first => None,
            Status::Solved => Some("it did not examine uniqueness, which was asked for".to_owned()),
            status if status != expected.status => {
                Some(format!("it says {status}, but the right status is {}", expected.status))
            }
            _ if answer.solution != expected.solution => Some("its solution is valid, but not the smallest".to_owned()),
            _ => None,
        }
    }

    /// Why a grid is not one of the puzzle's solutions.
    pub fn fault_in_solution(&self, index: usize, solution: &[u8]) -> Option<String> {
        // The expected solution has passed the rules already, and comparing is quicker.
        let is_expected = self.expected(index).solution == Some(solution);
        if is_expected { None } else { self.corpus.puzzles.broken_rule(index, solution) }
    }

    pub fn wrong(&self, contestant: &str, index: usize, cause: impl Display) -> Error {
        self.fault_at(Some(index), format_args!("wrong answer from {contestant}: {cause}"))
    }

    /// The error for a crash or a hang, on this puzzle if it is known.
    #[cfg(feature = "cli")]
    pub fn unanswered(&self, contestant: &str, index: Option<usize>, cause: impl Display) -> Error {
        self.fault_at(index, format_args!("no answer from {contestant}: {cause}"))
    }

    fn fault_at(&self, index: Option<usize>, fault: impl Display) -> Error {
        let Corpus { name, lines, puzzles } = self.corpus;
        let shuffled = if self.options.shuffle.is_some() { ", as shuffled," } else { "" };
        let message = match index.filter(|&index| index < lines.len()) {
            Some(index) => format!("{name}:{}: {fault}. The puzzle{shuffled} is {}", lines[index], puzzles.text(index)),
            None => format!("{name}: {fault}"),
        };
        Error::new(ErrorKind::WrongAnswer, message)
    }
}
