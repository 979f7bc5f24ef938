//! The built-in solvers by name.

use std::{fmt, str::FromStr};

use super::{Bitmask, InstructionSet, Lanes, Limits, Naive, Outcomes, Puzzles, Singles, Solver, scalar};
use crate::error::Error;

/// One of the built-in solvers. It parses from, and prints as, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SolverKind {
    /// One puzzle in each SIMD lane
    #[default]
    Lanes,
    /// Scalar backtracking with naked and hidden singles, fewest candidates first
    Bitmask,
    /// The textbook search: blanks in reading order, digits ascending, no inference
    Naive,
    /// Fills cells that have one candidate left, and never guesses
    Singles,
}

impl SolverKind {
    const ALL: [SolverKind; 4] = [SolverKind::Lanes, SolverKind::Bitmask, SolverKind::Naive, SolverKind::Singles];

    /// The name that `--solver` takes.
    pub fn name(self) -> &'static str {
        match self {
            SolverKind::Lanes => "lanes",
            SolverKind::Bitmask => "bitmask",
            SolverKind::Naive => "naive",
            SolverKind::Singles => "singles",
        }
    }

    /// A solver of this kind. Only [`Lanes`] uses `simd`.
    pub fn build(self, simd: InstructionSet) -> Box<dyn Solver> {
        match self {
            SolverKind::Lanes => Box::new(Lanes::new(simd)),
            SolverKind::Bitmask => Box::new(Bitmask),
            SolverKind::Naive => Box::new(Naive),
            SolverKind::Singles => Box::new(Singles),
        }
    }

    /// [`Lanes::solve_all`] by a solver of this kind. Only that kind uses `lanes`.
    pub(crate) fn solve(
        self,
        lanes: &mut Lanes,
        puzzles: Puzzles<'_>,
        limits: Limits,
        outcomes: &mut Outcomes,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(), Error> {
        let method = match self {
            SolverKind::Lanes => return lanes.solve_all(puzzles, limits, outcomes, cancelled),
            SolverKind::Bitmask => scalar::bitmask::solve,
            SolverKind::Naive => scalar::naive::solve,
            SolverKind::Singles => scalar::singles::solve,
        };
        outcomes.refill(puzzles, |outcomes| scalar::solve_all(method, puzzles, limits, outcomes, cancelled))
    }
}

impl fmt::Display for SolverKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for SolverKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<SolverKind, Error> {
        SolverKind::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(|| {
            let names = SolverKind::ALL.map(SolverKind::name).join(", ");
            Error::usage(format_args!("there is no solver {name:?}; the solvers are {names}"))
        })
    }
}
