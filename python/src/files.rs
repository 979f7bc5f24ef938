//! Runs from files to a file.

use std::{num::NonZero, ops::ControlFlow, path::PathBuf, time::Instant};

use pyo3::{exceptions::PyValueError, prelude::*};
use sudolane::{Error, Format, Input, InputFormat, Limits, Output, Run, SolverKind, Summary};

use crate::{
    error::exception,
    generate::Options,
    workers::{SIGNAL_INTERVAL, check_signals},
};

const FORMATS: [(&str, Format); 6] = [
    ("lines", Format::Lines),
    ("csv", Format::Csv),
    ("tsv", Format::Tsv),
    ("jsonl", Format::Jsonl),
    ("grid", Format::Grid),
    ("pretty", Format::Pretty),
];

const INPUT_FORMATS: [(&str, InputFormat); 6] = [
    ("lines", InputFormat::Lines),
    ("table", InputFormat::Table),
    ("csv", InputFormat::Csv),
    ("tsv", InputFormat::Tsv),
    ("jsonl", InputFormat::Jsonl),
    ("grid", InputFormat::Grid),
];

/// The settings of a run. Each command gives its summary as JSON.
#[pyclass(frozen, module = "sudolane._native")]
pub struct Files {
    inputs: Vec<PathBuf>,
    output: PathBuf,
    format: Option<Format>,
    select: Vec<String>,
    column: Option<String>,
    input_format: Option<InputFormat>,
    resume: bool,
    threads: Option<usize>,
}

#[pymethods]
impl Files {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "one for each flag of the command line")]
    fn new(
        inputs: Vec<PathBuf>,
        output: PathBuf,
        format: Option<&str>,
        select: Vec<String>,
        column: Option<String>,
        input_format: Option<&str>,
        resume: bool,
        threads: Option<usize>,
    ) -> PyResult<Files> {
        let format = format.map(|name| look_up(name, "format", &FORMATS)).transpose()?;
        let input_format = input_format.map(|name| look_up(name, "input format", &INPUT_FORMATS)).transpose()?;
        Ok(Files { inputs, output, format, select, column, input_format, resume, threads })
    }

    fn solve(&self, py: Python<'_>, first: bool, max_guesses: Option<u64>) -> PyResult<String> {
        self.run(py, |run| run.solve(SolverKind::Lanes, Limits::default().first(first).max_guesses(max_guesses)))
    }

    fn count(&self, py: Python<'_>, limit: NonZero<u64>) -> PyResult<String> {
        self.run(py, |run| run.count(limit))
    }

    fn rate(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, |run| run.rate())
    }

    fn canon(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, |run| run.canon())
    }

    fn augment(&self, py: Python<'_>, copies: u32, seed: u64, label_column: Option<String>) -> PyResult<String> {
        self.run(py, |run| label_column.into_iter().fold(run, Run::label_column).augment(copies, seed))
    }

    fn generate(&self, py: Python<'_>, options: &Options, start: u64, end: u64) -> PyResult<String> {
        self.run(py, |run| run.generate(&options.0, start..end))
    }
}

impl Files {
    fn run(&self, py: Python<'_>, command: impl FnOnce(Run<'_>) -> Result<Summary, Error> + Send) -> PyResult<String> {
        py.detach(|| {
            let (mut signals, mut checked) = (Ok(()), Instant::now());
            let run = Run::new(self.inputs.iter().map(Input::path), Output::path(&self.output))
                .format(self.format)
                .select(&self.select)
                .input_format(self.input_format)
                .resume(self.resume)
                .threads(self.threads.unwrap_or(0))
                .on_progress(|_| {
                    if checked.elapsed() >= SIGNAL_INTERVAL {
                        (signals, checked) = (check_signals(), Instant::now());
                    }
                    if signals.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
            let summary = command(self.column.iter().fold(run, Run::column));
            signals?;
            Ok(summary.map_err(exception)?.to_json())
        })
    }
}

fn look_up<T: Copy>(name: &str, kind: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names = choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
        PyValueError::new_err(format!("there is no {kind} {name:?}; choose from {names}"))
    })
}
