//! A parallel batch Sudoku engine.

mod grid;
mod random;
pub mod rate;
mod solver;
mod symmetry;

pub use grid::{Cell, Clash, Grid, ParseError};
pub use solver::{Bitmask, Limits, Naive, Outcome, Singles, Solver, Status};
pub use symmetry::Symmetry;
