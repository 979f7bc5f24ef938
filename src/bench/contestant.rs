//! Who takes part: solvers in this process, libraries, and other programs.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::puzzle_list::PuzzleList;
use crate::{
    grid::Shape,
    solver::{InstructionSet, Solver, SolverKind},
};

pub(super) type MakeSolver = dyn Fn() -> Box<dyn Solver>;

/// A named solver or program to time.
pub struct Contestant {
    pub(super) name: String,
    pub(super) kind: Kind,
    /// Unknown for an external program, unless it is stated.
    pub(super) threads: Option<usize>,
}

pub(super) enum Kind {
    /// One of our own also takes pencilmarks, and other sizes than 9x9.
    Solver {
        make: Box<MakeSolver>,
        own: Option<(SolverKind, InstructionSet)>,
    },
    /// `program` is our own command line, which loads the library.
    #[cfg(feature = "cli")]
    Library {
        entry_point: super::EntryPoint,
        program: std::path::PathBuf,
    },
    External {
        command: String,
    },
}

impl Contestant {
    /// A solver of 9x9 puzzles, timed in memory. `make` is called for each thread and corpus, off the clock.
    ///
    /// The budget can stop the solver inside a puzzle only if it keeps to
    /// [`Limits::max_guesses`](crate::Limits#structfield.max_guesses) and reports its guesses.
    pub fn solver<S: Solver + 'static>(name: impl Into<String>, make: impl Fn() -> S + 'static) -> Contestant {
        let kind = Kind::Solver { make: Box::new(move || Box::new(make())), own: None };
        Contestant { name: name.into(), kind, threads: Some(1) }
    }

    /// One of this crate's solvers, which take every size, and pencilmarks.
    pub fn built_in(name: impl Into<String>, solver: SolverKind, simd: InstructionSet) -> Contestant {
        let kind = Kind::Solver { make: Box::new(move || solver.build(simd)), own: Some((solver, simd)) };
        Contestant { name: name.into(), kind, threads: Some(1) }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn library(
        name: impl Into<String>,
        entry_point: super::EntryPoint,
        program: &std::path::Path,
    ) -> Contestant {
        Contestant { name: name.into(), kind: Kind::Library { entry_point, program: program.into() }, threads: Some(1) }
    }

    /// A shell command that prints solutions, timed as a whole process.
    ///
    /// `{}` in it stands for a file with one puzzle on each line. With no `{}`, that file is its standard input.
    pub fn external(name: impl Into<String>, command: impl Into<String>) -> Contestant {
        Contestant { name: name.into(), kind: Kind::External { command: command.into() }, threads: None }
    }

    /// Runs a solver on this many threads, and at least one. For an external program the number is only recorded.
    #[must_use]
    pub fn threads(self, threads: usize) -> Contestant {
        Contestant { threads: Some(threads.max(1)), ..self }
    }

    /// Why it cannot be given these puzzles.
    pub(super) fn refusal(&self, puzzles: &PuzzleList) -> Option<String> {
        let (name, shape) = (&self.name, puzzles.shape());
        match (&self.kind, puzzles) {
            (Kind::Solver { own: Some(_), .. } | Kind::External { .. }, _) => None,
            _ if shape != Shape::CLASSIC => Some(format!("these puzzles are {shape}, and {name} takes only 9x9")),
            (Kind::Solver { .. }, PuzzleList::Pencilmarks(_)) => {
                Some(format!("these are pencilmarks, and {name} takes only clues"))
            }
            _ => None,
        }
    }

    /// The lowest is the default baseline: ratios are to the other party's work, if there is any.
    pub(super) fn rank_as_baseline(&self) -> u8 {
        match self.kind {
            Kind::External { .. } => 0,
            #[cfg(feature = "cli")]
            Kind::Library { .. } => 1,
            Kind::Solver { .. } => 2,
        }
    }

    pub(super) fn timing(&self) -> Timing {
        if matches!(self.kind, Kind::External { .. }) { Timing::WholeProcess } else { Timing::InMemory }
    }
}

impl fmt::Debug for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contestant").field("name", &self.name).field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// What was on the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timing {
    /// Solving alone.
    InMemory,
    /// Starting a program, and its reading, solving and printing.
    WholeProcess,
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Timing::InMemory => "in memory",
            Timing::WholeProcess => "whole process",
        })
    }
}
