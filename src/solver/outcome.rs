//! What a solver is asked, and what it answers.

use std::fmt;

use crate::grid::Grid;

/// What became of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Exactly one solution, proven.
    Unique,
    /// More than one solution.
    Multiple,
    /// Some solution was found, and uniqueness was not examined.
    Solved,
    /// No solution.
    Unsolvable,
    /// Not a puzzle. Readers give this status; solvers never do.
    Malformed,
    /// The guess limit was reached, or a solver that never guesses is stuck.
    #[default]
    Undecided,
    /// Exactly one solution, and rated above the highest rating that was asked for. Solvers never give this status.
    Harder,
}

impl Status {
    /// Every status.
    pub const ALL: [Status; 7] = [
        Status::Unique,
        Status::Multiple,
        Status::Solved,
        Status::Unsolvable,
        Status::Malformed,
        Status::Undecided,
        Status::Harder,
    ];

    /// The word that stands for this status in output.
    pub fn name(self) -> &'static str {
        match self {
            Status::Unique => "unique",
            Status::Multiple => "multiple",
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Malformed => "malformed",
            Status::Undecided => "undecided",
            Status::Harder => "harder",
        }
    }

    /// Whether a solution comes with this status.
    #[inline]
    pub fn has_solution(self) -> bool {
        matches!(self, Status::Unique | Status::Multiple | Status::Solved)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How far a search goes. By default it proves uniqueness and never gives up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// Stop at the first solution, without proving that it is the only one
    #[cfg_attr(feature = "clap", arg(long))]
    pub first: bool,

    /// Give up on a puzzle after this many guesses
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_guesses: Option<u64>,
}

impl Limits {
    /// Sets [`Limits::first`](#structfield.first).
    #[must_use]
    pub fn first(self, first: bool) -> Limits {
        Limits { first, ..self }
    }

    /// Sets [`Limits::max_guesses`](#structfield.max_guesses).
    #[must_use]
    pub fn max_guesses(self, max_guesses: impl Into<Option<u64>>) -> Limits {
        Limits { max_guesses: max_guesses.into(), ..self }
    }

    pub(crate) fn guess_limit(self) -> u64 {
        self.max_guesses.unwrap_or(u64::MAX)
    }

    /// The number of solutions that settles the status.
    pub(crate) fn solutions_wanted(self) -> u64 {
        if self.first { 1 } else { 2 }
    }

    /// The status of a puzzle whose search ran to its end, or to the solutions wanted.
    pub(crate) fn status(self, solutions: u64) -> Status {
        match solutions {
            0 => Status::Unsolvable,
            _ if self.first => Status::Solved,
            1 => Status::Unique,
            _ => Status::Multiple,
        }
    }
}

/// A solver's answer for one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) status: Status,
    /// Empty unless the status has a solution.
    pub(crate) grid: Grid,
    pub(crate) guesses: u64,
}

impl Outcome {
    /// An answer, for those who implement [`Solver`](crate::Solver). `solution` is ignored unless the status has one.
    pub fn new(status: Status, solution: Grid, guesses: u64) -> Outcome {
        Outcome { status, grid: if status.has_solution() { solution } else { Grid::EMPTY }, guesses }
    }

    /// What the solver found.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution. Where the status is [`Status::Multiple`], it is the lexicographically smallest.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        self.status.has_solution().then_some(&self.grid)
    }

    /// How often the solver tried a digit while another was still possible. It depends on the solver and the release.
    #[inline]
    pub fn guesses(&self) -> u64 {
        self.guesses
    }
}
