//! `sudolane._native`: the engine, over arrays of N rows of cells.
//!
//! The Python half checks arguments, allocates the results and gives them the caller's form. This half fills them in.

mod arrays;
mod arrow;
mod error;
mod files;
mod generate;
mod mine;
mod notation;
mod options;
mod play;
mod puzzles;
mod rating;
mod render;
mod score;
mod table;
mod trace;
mod workers;

#[pyo3::pymodule]
mod _native {
    use std::{
        ffi::OsString,
        io::{self, Write},
    };

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::{augment, canon, count, invariants, minimize, narrow, solve},
        arrow::Column,
        error::GaveUpError,
        files::{DataFile, load, run, settled},
        generate::Sequence,
        mine::{Merger, Miner},
        notation::KnownNotation,
        play::{Game, review},
        rating::{depth, explain, rate},
        render::render,
        score::{replies_in, score},
        table::{describe_table, run_table},
        trace::trace,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("MARKS", crate::score::every_mark().map(|(name, _)| name).collect::<Vec<_>>())?;
        module.add("MESSAGE_KEYS", sudolane::mark::message_keys().collect::<Vec<_>>())?;
        module.add("EVENTS", sudolane::trace::Event::KINDS)?;
        module.add("TECHNIQUES", crate::trace::techniques().collect::<Vec<_>>())?;
        module.add("STATUSES", sudolane::Status::ALL.map(sudolane::Status::name))
    }

    #[pyfunction]
    fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        let code = py.detach(|| sudolane::cli::run(args));
        // Python's exit knows nothing of Rust's buffer.
        _ = io::stdout().flush();
        code
    }
}
