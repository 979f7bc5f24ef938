//! Playing move by move: a [`Game`] for a model that is told how each move went, and [`review`] for whole replies.
//!
//! ```
//! use sudolane::{AnyGrid, Grids, Workers, play::{Game, Options, Verdict, review}};
//!
//! let puzzle: AnyGrid = "...3 ..41 14.. 3...".parse()?;
//! let mut game = Game::new(&puzzle, &Options::default(), Workers::default())?;
//! assert_eq!(game.play("I think r1c3: 2", Workers::default())?.verdict, Verdict::Right);
//!
//! let reviews = review(&Grids::from(puzzle), &["r1c1=4 r1c2=3"], &Options::default(), Workers::default())?;
//! assert_eq!(reviews[0].as_ref().unwrap().first_error(), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod game;
mod moves;
mod review;

pub use game::Game;
pub use moves::{Move, Verdict};
pub use review::{Review, review};

use crate::grid::Symbols;

/// How moves are read and kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Whether a [`Wrong`](Verdict::Wrong) move stays on the board. No move is right until it has been taken back.
    pub keep_wrong: bool,
    /// The symbols in which moves write their digits.
    pub symbols: Symbols,
}
