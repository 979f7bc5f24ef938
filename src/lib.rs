//! A parallel batch Sudoku engine.

pub mod bench;
mod error;
pub mod generate;
mod grid;
mod random;
pub mod rate;
mod solver;
mod symmetry;
mod text;

pub use error::{Error, ErrorKind};
pub use grid::{Cell, Clash, Grid, ParseError};
pub use solver::{Bitmask, InstructionSet, Lanes, Limits, Naive, Outcome, Singles, Solver, Status};
pub use symmetry::Symmetry;
