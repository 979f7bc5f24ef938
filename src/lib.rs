//! A parallel batch Sudoku engine.
//!
//! ```
//! use sudolane::{Grid, Status};
//!
//! let puzzle: Grid = "2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..".parse()?;
//! let outcome = sudolane::solve(&puzzle);
//! assert_eq!(outcome.status(), Status::Unique);
//! assert!(outcome.solution().is_some_and(|solution| solution.solves(&puzzle)));
//!
//! let outcomes = sudolane::solve_batch(&[puzzle, Grid::EMPTY]);
//! assert_eq!(outcomes[1].status(), Status::Multiple);
//! # Ok::<(), sudolane::ParseError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Solve grids in memory | [`solve`], [`solve_batch`], or a [`Solver`] such as [`Lanes`] on your own threads |
//! | Stream files, or a reader into a writer | [`Run`] and the [`commands`] |
//! | Make puzzles | [`generate`] |
//! | Rate and explain them | [`rate`] |
//! | Rearrange and compare them | [`Symmetry`], [`Grid::canonical`] |
//! | Audit, export and score training sets | [`dataset`] |
//! | Time solvers, your own too | [`bench`](mod@bench) |
//!
//! The default feature `cli` adds the command line. Turn it off to do without clap. The default feature `parquet`
//! adds Parquet, Arrow and NumPy inputs, and Parquet output.

mod as_text;
pub mod bench;
#[doc(hidden)]
pub mod binding;
mod chart;
#[cfg(feature = "cli")]
pub mod cli;
pub mod commands;
pub mod dataset;
mod error;
mod files;
mod formats;
pub mod generate;
mod grid;
mod in_memory;
pub mod mark;
mod pipeline;
mod random;
pub mod rate;
mod solver;
mod span;
mod symmetry;
mod table;
mod text;
pub mod trace;
mod workers;

pub use commands::Run;
pub use error::{Error, ErrorKind};
pub use files::{Input, Output};
pub use formats::{Format, InputFormat};
pub use grid::{AnyGrid, Cell, Clash, Grid, Grids, ParseError, Pencilmarks, Shape, Style, Symbols};
pub use in_memory::{solve, solve_batch};
pub use pipeline::{Progress, Summary};
pub use solver::{
    Bitmask, InstructionSet, Lanes, Limits, Naive, Outcome, Outcomes, Puzzles, Singles, Solver, SolverKind, Status,
};
pub use span::{End, Span};
pub use symmetry::Symmetry;
pub use workers::Workers;

/// Has the Rust examples of the manual compiled and run.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/generating.md")]
    struct Generating;
    #[doc = include_str!("../docs/rating.md")]
    struct Rating;
    #[doc = include_str!("../docs/sizes.md")]
    struct Sizes;
}
