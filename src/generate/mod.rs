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

mod band;
mod climb;
mod clues;
mod generator;
mod minimize;
mod neighbours;
mod options;
mod parallel;
mod pattern;
mod place;
mod sampler;
mod solution;
mod thin;

pub use generator::Generator;
pub use minimize::{Minimized, minimize, minimize_grids};
pub use options::Options;
pub use parallel::{generate, generate_grids};
pub use pattern::Pattern;

use crate::{AnyGrid, Grid};

/// A [`Puzzle`] of any shape.
#[derive(Clone, Copy)]
struct Pair {
    puzzle: AnyGrid,
    solution: AnyGrid,
}

/// A 9x9 puzzle and its only solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    puzzle: Grid,
    solution: Grid,
}

impl Puzzle {
    fn of(puzzle: &[u8], solution: &[u8]) -> Puzzle {
        let [puzzle, solution] = [puzzle, solution].map(|digits| Grid(digits.try_into().expect("a 9x9 grid")));
        Puzzle { puzzle, solution }
    }

    /// The clues.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The full grid.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }
}
