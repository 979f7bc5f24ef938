//! Seeded puzzles with exactly one solution, and minimal forms of given ones.
//!
//! ```
//! use sudolane::generate::{Options, Pattern, generate};
//!
//! let options = Options::new(7).clues(30..=35).pattern(Pattern::Rotate180);
//! let mut puzzles = Vec::new();
//! generate(&options, 0..100, &mut puzzles, || false)?;
//! assert!(puzzles.iter().all(|each| each.solution().solves(each.puzzle())));
//! # Ok::<(), sudolane::Error>(())
//! ```

// A full grid is drawn (`solution`) and loses clues (`thin`). If many such draws miss the `goal`, a neighbourhood search
// takes over (`climb`), which `mine` uses too. Seeded output must not change with the CPU or with tuning, so every choice
// rests on `Random` and on facts about a puzzle: never on which solution the solver met first, or on its guesses.

mod band;
mod climb;
mod clues;
mod collection;
mod gap;
mod generator;
mod goal;
mod minimize;
mod neighbours;
mod options;
mod pairs;
mod pattern;
mod place;
mod resistance;
mod sampler;
mod shortfall;
mod solution;
mod thin;

pub(crate) use climb::Climb;
pub use collection::{Collection, Packed, Puzzle};
pub use generator::generate;
pub(crate) use goal::Goal;
pub use minimize::{Minimize, Minimized, minimize};
pub use options::Options;
pub use pattern::Pattern;
pub(crate) use sampler::Sampler;

use crate::grid::AnyGrid;

/// A [`Puzzle`] of any shape.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub puzzle: AnyGrid,
    pub solution: AnyGrid,
}
