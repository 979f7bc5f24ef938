//! Runs from files to a file.

use std::{num::NonZero, ops::ControlFlow, path::PathBuf};

use clap::ValueEnum;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::{exceptions::PyValueError, prelude::*};
use sudolane::{
    Error, Format, Input, InputFormat, Limits, Output, Run, binding,
    commands::{Augment, Canon, Count, Explain, Generate, Rate, Solve},
};

use crate::{error::exception, generate::Options, notation::Notation, rating::scale, workers::on_thread};

/// One for each flag of input and output, from a dict.
#[derive(Clone, FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    inputs: Vec<PathBuf>,
    output: PathBuf,
    format: Option<String>,
    select: Vec<String>,
    resume: bool,
    threads: Option<usize>,
    column: Option<String>,
    input_format: Option<String>,
    no_header: bool,
    comment: Option<String>,
    keep_empty: bool,
    blank: Option<String>,
    extract: bool,
    notation: Notation,
}

/// The settings of a run. Each command gives its summary as JSON.
#[pyclass(frozen, from_py_object, module = "sudolane._native")]
#[derive(Clone)]
pub struct Files {
    settings: Settings,
    format: Option<Format>,
    input_format: Option<InputFormat>,
}

/// The lines, the hashes and the forms of [`binding::forms`].
type Forms<'py> = (Bound<'py, PyArray1<u64>>, Bound<'py, PyArray1<u32>>, Bound<'py, PyArray2<u8>>);

#[pymethods]
impl Files {
    #[new]
    fn new(settings: Settings) -> PyResult<Files> {
        let format = settings.format.as_deref().map(|name| look_up(name, "format")).transpose()?;
        let input_format = settings.input_format.as_deref().map(|name| look_up(name, "input format")).transpose()?;
        Ok(Files { settings, format, input_format })
    }

    fn solve(&self, py: Python<'_>, first: bool, max_guesses: Option<u64>) -> PyResult<String> {
        let limits = Limits::default().first(first).max_guesses(max_guesses);
        Ok(self.run(py, move |run| Solve::default().limits(limits).run(run))?.to_json())
    }

    fn count(&self, py: Python<'_>, limit: NonZero<u64>, max_guesses: Option<u64>) -> PyResult<String> {
        Ok(self.run(py, move |run| Count::new(limit).max_guesses(max_guesses).run(run))?.to_json())
    }

    fn rate(&self, py: Python<'_>, full: bool) -> PyResult<String> {
        Ok(self.run(py, move |run| Rate::default().scale(scale(full)).run(run))?.to_json())
    }

    fn explain(&self, py: Python<'_>, full: bool) -> PyResult<String> {
        Ok(self.run(py, move |run| Explain::default().scale(scale(full)).run(run))?.to_json())
    }

    fn canon(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.run(py, |run| Canon::default().run(run))?.to_json())
    }

    fn augment(&self, py: Python<'_>, copies: u32, seed: u64, label_column: Option<String>) -> PyResult<String> {
        let augment = Augment::new(copies).seed(seed);
        Ok(self.run(py, move |run| augment.run(label_column.into_iter().fold(run, Run::label_column)))?.to_json())
    }

    fn generate(&self, py: Python<'_>, options: &Options, start: u64, end: u64) -> PyResult<String> {
        let generate = Generate::new(options.options.clone(), start..end);
        Ok(self.run(py, move |run| generate.run(run))?.to_json())
    }

    fn forms<'py>(&self, py: Python<'py>) -> PyResult<Forms<'py>> {
        let binding::Forms { lines, hashes, forms } = self.run(py, binding::forms)?;
        let shape = [lines.len(), forms.len().checked_div(lines.len()).unwrap_or(1)];
        Ok((lines.into_pyarray(py), hashes.into_pyarray(py), forms.into_pyarray(py).reshape(shape)?))
    }

    fn copy_without(&self, py: Python<'_>, lines: PyReadonlyArray1<'_, u64>) -> PyResult<u64> {
        let lines = lines.to_vec()?;
        self.run(py, move |run| binding::copy_without(run, &lines))
    }
}

impl Files {
    /// Gives `command` a run with these settings, on a thread of its own, so that this one can answer Ctrl-C.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        command: impl FnOnce(Run<'_>) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let Files { settings, format, input_format } = self.clone();
        let may_block = settings.output.metadata().is_ok_and(|facts| !facts.is_file() && !facts.is_dir());
        let result = on_thread(py, may_block, move |stop| {
            let run = Run::new(settings.inputs.iter().map(Input::path), Output::path(settings.output))
                .format(format)
                .select(settings.select)
                .resume(settings.resume)
                .threads(settings.threads.unwrap_or(0))
                .input_format(input_format)
                .no_header(settings.no_header)
                .keep_empty(settings.keep_empty)
                .extract(settings.extract)
                .shape(settings.notation.shape)
                .symbols(settings.notation.symbols)
                .on_progress(|_| if stop.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
            let run = settings.column.into_iter().fold(run, Run::column);
            let run = settings.comment.into_iter().fold(run, Run::comment);
            command(settings.blank.into_iter().fold(run, Run::blank))
        });
        result?.map_err(exception)
    }
}

#[pyfunction]
pub fn data_files(paths: Vec<PathBuf>) -> PyResult<Vec<PathBuf>> {
    binding::data_files(paths).map_err(exception)
}

/// A choice by the name that the command line has for it.
pub fn look_up<T: ValueEnum>(name: &str, kind: &str) -> PyResult<T> {
    T::from_str(name, false).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names = values.map(|value| value.get_name().to_owned()).collect::<Vec<_>>().join(", ");
        PyValueError::new_err(format!("there is no {kind} {name:?}; choose from {names}"))
    })
}
