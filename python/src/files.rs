//! Any command, from files to a file.

use std::{collections::BTreeMap, ops::ControlFlow, path::PathBuf};

use numpy::IntoPyArray;
use pyo3::{exceptions::PyValueError, prelude::*};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sudolane::{Format, Input, Output, Reading, Run};

use crate::{
    error::exception,
    notation::{KnownNotation, grid_rows},
    options::Keywords,
    workers::{Stop, on_thread},
};

/// The options that belong to a run, and not to its command.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(flatten)]
    reading: Reading,
    format: Option<Format>,
    select: Option<Vec<String>>,
    resume: bool,
    threads: Option<usize>,
}

impl Settings {
    pub fn run<'a>(self, inputs: Vec<Input>, output: Output<'a>, stop: &'a Stop) -> Run<'a> {
        Run::new(inputs, output)
            .reading(self.reading)
            .format(self.format)
            .select(self.select.unwrap_or_default())
            .resume(self.resume)
            .threads(self.threads.unwrap_or(0))
            .on_progress(|_| if stop.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

/// One file of a dataset, with the columns that its place among the others gives it.
#[pyclass(frozen, from_py_object, module = "sudolane._native")]
#[derive(Clone)]
pub struct DataFile(Input);

#[pymethods]
impl DataFile {
    /// The files that these files and folders stand for.
    #[staticmethod]
    fn all(paths: Vec<PathBuf>) -> PyResult<Vec<DataFile>> {
        let files = Input::data_files(paths.into_iter().map(Input::path).collect()).map_err(exception)?;
        Ok(files.into_iter().map(DataFile).collect())
    }

    #[getter]
    fn path(&self) -> Option<PathBuf> {
        self.0.as_path().map(PathBuf::from)
    }
}

#[derive(FromPyObject)]
pub enum Source {
    File(DataFile),
    Path(PathBuf),
}

impl From<Source> for Input {
    fn from(source: Source) -> Input {
        match source {
            Source::File(file) => file.0,
            Source::Path(path) => Input::path(path),
        }
    }
}

/// Gives the summary as JSON. `rows` are the starts and the ends of the only rows to take.
#[pyfunction]
#[pyo3(signature = (command, options, inputs, output, rows = None))]
pub fn run(
    py: Python<'_>,
    command: &str,
    options: Keywords,
    inputs: Vec<Source>,
    output: Option<PathBuf>,
    rows: Option<Vec<[u64; 2]>>,
) -> PyResult<String> {
    let (command, settings) = (options.command(command)?, options.parse::<Settings>()?);
    let facts = output.as_ref().and_then(|path| path.metadata().ok());
    let may_block = facts.is_some_and(|facts| !facts.is_file() && !facts.is_dir());
    on_thread(py, may_block, move |stop| {
        let inputs = inputs.into_iter().map(Input::from).collect();
        let mut run = settings.run(inputs, output.map_or_else(Output::discard, Output::path), stop);
        if let Some(rows) = rows {
            run = run.only_rows(rows.into_iter().map(|[start, end]| start..end));
        }
        Ok(command.run(run)?.summary.to_json())
    })
}

/// The sound puzzles of some files, as the Python half's `Batch` has them, and the number of each one's row.
#[derive(IntoPyObject)]
pub struct Loaded<'py> {
    notation: KnownNotation,
    grids: Bound<'py, PyAny>,
    rows: Bound<'py, PyAny>,
    splits: BTreeMap<String, Vec<usize>>,
    /// As JSON.
    summary: String,
}

#[pyfunction]
pub fn load(py: Python<'_>, options: Keywords, inputs: Vec<PathBuf>) -> PyResult<Loaded<'_>> {
    let settings: Settings = options.parse()?;
    let inputs = inputs.into_iter().map(Input::path).collect();
    let (loaded, summary) = on_thread(py, false, move |stop| settings.run(inputs, Output::discard(), stop).load())?;
    if !loaded.pencilmarks.is_empty() {
        return Err(PyValueError::new_err("these are pencilmarks, and this function takes only clues"));
    }
    let shape = loaded.grids.shape();
    Ok(Loaded {
        notation: KnownNotation { shape: Some(shape), ..KnownNotation::default() },
        grids: grid_rows(py, shape, loaded.grids.cells().to_vec())?,
        rows: loaded.rows.into_pyarray(py).into_any(),
        splits: loaded.splits,
        summary: summary.to_json(),
    })
}

/// Every option of a command and of its run, as the engine writes it. Those that are not given have their defaults.
#[pyfunction]
pub fn settled<'py>(py: Python<'py>, command: &str, options: Keywords) -> PyResult<Bound<'py, PyAny>> {
    let unwritable = |error: serde_json::Error| PyValueError::new_err(error.to_string());
    let mut all = serde_json::to_value(options.parse::<Settings>()?).map_err(unwritable)?;
    if let Value::Object(own) = serde_json::to_value(options.command(command)?).map_err(unwritable)?[command].take() {
        for (name, value) in own {
            all[name] = value;
        }
    }
    Ok(pythonize::pythonize(py, &all)?)
}
