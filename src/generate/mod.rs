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

// A full grid is drawn (`solution`) and loses clues (`thin`). If many such draws miss what was asked for, a local
// search takes over (`climb`). Seeded output must never change, so every choice rests on `Random` and on facts about
// a puzzle: never on which solution the solver met first, or on how many guesses it made.

mod cells;
mod climb;
mod generator;
mod glance;
mod minimize;
mod neighbours;
mod options;
mod parallel;
mod pattern;
mod solution;
mod thin;
mod workshop;

pub use generator::Generator;
pub use minimize::minimize;
pub(crate) use minimize::minimize_batch;
pub use options::Options;
pub use parallel::generate;
pub use pattern::Pattern;

use crate::Grid;

/// A puzzle and its only solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    puzzle: Grid,
    solution: Grid,
}

impl Puzzle {
    /// The clues.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The full grid.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }
}
