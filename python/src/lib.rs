//! `sudolane._native`: the engine, over arrays of N rows of cells.
//!
//! The Python half checks arguments, allocates the results and gives them the caller's form. This half fills them in.

mod arrays;
mod arrow;
mod curate;
mod error;
mod files;
mod generate;
mod models;
mod notation;
mod puzzles;
mod rating;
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
        arrays::{augment, canon, count, minimize, narrow, solve},
        arrow::{Column, Strings},
        curate::{check, dedup, describe, export, minimize_rows, sample},
        error::GaveUpError,
        files::{Files, data_files},
        generate::Options,
        models::{render, score, score_file, trace, trace_file},
        notation::Notation,
        rating::{explain, rate},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("MARKS", crate::models::MARKS.map(|(name, _)| name))?;
        module.add("EVENTS", sudolane::trace::Event::KINDS)?;
        module.add("TECHNIQUES", crate::models::techniques().collect::<Vec<_>>())?;
        module.add("STATUSES", crate::arrays::STATUSES.map(sudolane::Status::name))
    }

    #[pyfunction]
    fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        let code = py.detach(|| sudolane::cli::run(args));
        // Python's exit knows nothing of Rust's buffer.
        _ = io::stdout().flush();
        code
    }
}
