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
//! | Solve and count in memory | [`solve`], [`solve_batch`], [`solve_all`], [`count_all`], or a [`Solver`] such as [`Lanes`] |
//! | Choose threads, or stop a call | [`Workers`] |
//! | Make puzzles | [`generate`], [`mine`] |
//! | Rate and explain them | [`rate`], [`depth`] |
//! | Rearrange and compare them | [`Symmetry`], [`disguise`] |
//! | Mark a model's answers, and trace searches for it | [`mark`], [`trace`] |
//! | Judge its moves one by one | [`play`] |
#![cfg_attr(feature = "files", doc = "| Stream files, or a reader into a writer | [`Run`] and the [`commands`] |")]
#![cfg_attr(feature = "files", doc = "| Time solvers, your own too | [`bench`](mod@bench) |")]
//!
//! With `default-features = false` the crate works in memory, and needs no C compiler. The feature `files` adds the
//! commands and the benchmark harness, `parquet` adds Parquet, Arrow and NumPy, and `cli` the command line.

// The light library is whole, but much of it is also there for the commands.
#![cfg_attr(not(feature = "files"), allow(dead_code, unused_imports))]

mod as_text;
pub mod depth;
pub mod disguise;
mod error;
pub mod generate;
mod grid;
pub mod mark;
pub mod mine;
pub mod play;
mod random;
pub mod rate;
mod reply;
mod solver;
mod solving;
mod span;
mod symmetry;
mod text;
pub mod trace;
mod workers;

#[cfg(feature = "files")]
pub mod bench;
#[cfg(feature = "files")]
mod chart;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "files")]
pub mod commands;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "files")]
mod formats;
#[cfg(feature = "files")]
mod pipeline;
#[cfg(feature = "files")]
mod table;

pub use error::{Error, ErrorKind};
pub use grid::{AnyGrid, Cell, Clash, Grid, Grids, ParseError, Pencilmarks, Shape, Size, Style, Symbols};
pub use solver::{
    Bitmask, InstructionSet, Lanes, Limits, Naive, Outcome, Outcomes, Puzzles, Singles, Solver, SolverKind, Status,
};
pub use solving::{Count, Solve, count_all, solve, solve_all, solve_batch};
pub use span::{End, Span};
pub use symmetry::Symmetry;
pub use workers::{Grain, Workers};

#[cfg(feature = "parquet")]
pub use self::formats::GridColumn;
#[cfg(feature = "files")]
pub use self::{
    commands::Run,
    files::{Input, Output},
    formats::{Format, InputFormat, Reading},
    pipeline::{Progress, Summary},
};

/// Has the Rust examples of the manual compiled and run.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/generating.md")]
    struct Generating;
    #[doc = include_str!("../docs/mining.md")]
    struct Mining;
    #[doc = include_str!("../docs/rating.md")]
    struct Rating;
    #[doc = include_str!("../docs/rust.md")]
    struct Rust;
    #[doc = include_str!("../docs/sizes.md")]
    struct Sizes;
}
