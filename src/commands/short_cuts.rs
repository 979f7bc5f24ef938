//! The commands as methods of [`Run`], with their commonest options.

use std::{num::NonZero, ops::Range};

use super::{
    Audit, Augment, Canon, Check, Count, Dedup, Explain, Export, Generate, Minimize, Predictions, Rate, Score,
    Scorecard, Solve, load, run::Run,
};
use crate::{Error, Grid, Input, Limits, SolverKind, Summary, generate::Options};

/// Each of these fails if an input cannot be read as puzzles, the options do not fit it, or the output cannot be written.
impl Run<'_> {
    /// Runs [`Solve`].
    pub fn solve(self, solver: SolverKind, limits: Limits) -> Result<Summary, Error> {
        Solve::default().solver(solver).limits(limits).run(self)
    }

    /// Runs [`Count`].
    pub fn count(self, limit: NonZero<u64>) -> Result<Summary, Error> {
        Count::new(limit).run(self)
    }

    /// Runs [`Count`] with [`Count::list`].
    pub fn list_solutions(self, limit: NonZero<u64>) -> Result<Summary, Error> {
        Count::new(limit).list(true).run(self)
    }

    /// Runs [`Rate`].
    pub fn rate(self) -> Result<Summary, Error> {
        Rate::default().run(self)
    }

    /// Runs [`Explain`].
    pub fn explain(self) -> Result<Summary, Error> {
        Explain::default().run(self)
    }

    /// Runs [`Generate`].
    pub fn generate(self, options: &Options, indices: Range<u64>) -> Result<Summary, Error> {
        Generate::new(options.clone(), indices).run(self)
    }

    /// Runs [`Minimize`].
    pub fn minimize(self, seed: u64) -> Result<Summary, Error> {
        Minimize::default().seed(seed).run(self)
    }

    /// Runs [`Canon`].
    pub fn canon(self) -> Result<Summary, Error> {
        Canon::default().run(self)
    }

    /// Runs [`Dedup`].
    pub fn dedup(self, against: impl IntoIterator<Item = Input>) -> Result<Summary, Error> {
        Dedup::default().against(against).run(self)
    }

    /// Runs [`Check`].
    pub fn check(self, against: impl IntoIterator<Item = Input>) -> Result<Audit, Error> {
        Check::default().against(against).run(self)
    }

    /// Runs [`Augment`].
    pub fn augment(self, copies: u32, seed: u64) -> Result<Summary, Error> {
        Augment::new(copies).seed(seed).run(self)
    }

    /// Runs [`Export`].
    pub fn export(self, options: &Export) -> Result<Summary, Error> {
        options.run(self)
    }

    /// Runs [`Score`].
    pub fn score(self, predictions: Predictions, by: Option<&str>) -> Result<Scorecard, Error> {
        by.into_iter().fold(Score::new(predictions), Score::by).run(self)
    }

    /// Reads every 9x9 puzzle into memory, each after its line number, and writes nothing. Malformed rows are left out;
    /// the summary counts and names them.
    pub fn load(self) -> Result<(Vec<(u64, Grid)>, Summary), Error> {
        let (grids, lines, summary) = load::load(self, "load", true)?;
        Ok((lines.into_iter().zip(grids.cells.as_chunks().0.iter().copied().map(Grid)).collect(), summary))
    }
}
