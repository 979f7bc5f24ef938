//! The commands that curate a dataset. They run on files, and on a table that the Python half has written in memory.

use std::{io::Cursor, ops::ControlFlow, path::PathBuf};

use pyo3::{prelude::*, pybacked::PyBackedBytes};
use sudolane::{
    Error, Input, InputFormat, Output, Run, Summary,
    commands::{Check, Dedup, Describe, Export, Filter, Minimize, Same, Sample, Template},
    rate::Scale,
};

use crate::{
    error::exception,
    files::{Files, look_up},
    notation::Notation,
    workers::on_thread,
};

/// CSV in memory: its text, its column of puzzles, their notation, the columns to give back, and the threads.
#[derive(FromPyObject)]
pub struct Table(PyBackedBytes, String, Notation, Vec<String>, Option<usize>);

#[derive(FromPyObject)]
pub enum Rows {
    Files(Files),
    Table(Table),
}

/// What rows are compared with.
#[derive(FromPyObject)]
pub enum Other {
    Table(PyBackedBytes),
    File(PathBuf),
}

/// A command's answer, and what it wrote if its rows were in memory.
type Answer<T> = PyResult<(T, Vec<u8>)>;

impl Rows {
    fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        label_column: Option<String>,
        command: impl FnOnce(Run<'_>) -> Result<T, Error> + Send + 'static,
    ) -> Answer<T> {
        let command = |run: Run<'_>| command(label_column.into_iter().fold(run, Run::label_column));
        let Table(text, column, notation, select, threads) = match self {
            Rows::Files(files) => return Ok((files.run(py, command)?, Vec::new())),
            Rows::Table(table) => table,
        };
        let result = on_thread(py, false, move |stop| {
            let mut written = Vec::new();
            let run = Run::new([Input::reader("puzzles", Cursor::new(text))], Output::writer(&mut written))
                .input_format(InputFormat::Csv)
                .column(column)
                .shape(notation.shape)
                .symbols(notation.symbols)
                .select(select)
                .threads(threads.unwrap_or(0))
                .on_progress(|_| if stop.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
            command(run).map(|answer| (answer, written))
        });
        result?.map_err(exception)
    }

    fn summarize(
        self,
        py: Python<'_>,
        label_column: Option<String>,
        command: impl FnOnce(Run<'_>) -> Result<Summary, Error> + Send + 'static,
    ) -> Answer<String> {
        self.run(py, label_column, |run| Ok(command(run)?.to_json()))
    }
}

fn inputs(others: Vec<Other>) -> impl Iterator<Item = Input> {
    others.into_iter().map(|other| match other {
        Other::Table(text) => Input::reader("against", Cursor::new(text)),
        Other::File(path) => Input::path(path),
    })
}

fn comparison(name: &str) -> PyResult<Same> {
    look_up(name, "way to compare")
}

/// The filters, and whether ratings are on the full scale.
#[derive(FromPyObject)]
pub struct Choice(Vec<String>, bool);

impl Choice {
    pub fn parse(&self) -> PyResult<(Vec<Filter>, Scale)> {
        let filters = self.0.iter().map(|filter| filter.parse().map_err(exception)).collect::<PyResult<_>>()?;
        Ok((filters, if self.1 { Scale::Full } else { Scale::Basic }))
    }
}

#[pyfunction]
pub fn check(py: Python<'_>, rows: Rows, labels: Option<String>, against: Vec<Other>, same: &str) -> Answer<String> {
    let check = Check::default().against(inputs(against)).same(comparison(same)?);
    rows.summarize(py, labels, |run| Ok(check.run(run)?.summary().clone()))
}

#[pyfunction]
pub fn dedup(py: Python<'_>, rows: Rows, labels: Option<String>, against: Vec<Other>, same: &str) -> Answer<String> {
    let dedup = Dedup::default().against(inputs(against)).same(comparison(same)?);
    rows.summarize(py, labels, |run| dedup.run(run))
}

#[pyfunction]
pub fn sample(
    py: Python<'_>,
    rows: Rows,
    choice: Choice,
    size: Option<u64>,
    balance: Option<String>,
    shuffle: bool,
    seed: u64,
) -> Answer<String> {
    let (filters, scale) = choice.parse()?;
    let sample = Sample::default().filter(filters).scale(scale).size(size).shuffle(shuffle).seed(seed);
    let sample = balance.into_iter().fold(sample, Sample::balance);
    rows.summarize(py, None, move |run| sample.run(run))
}

/// Gives the summary, and the bars as text.
#[pyfunction]
pub fn describe(py: Python<'_>, rows: Rows, choice: Choice, by: Vec<String>) -> Answer<(String, String)> {
    let (filters, scale) = choice.parse()?;
    let describe = Describe::default().filter(filters).scale(scale).by(by);
    rows.run(py, None, move |run| describe.run(run).map(|found| (found.summary().to_json(), found.to_string())))
}

/// The fractions of the validation and the test split, a given test set, and what makes rows the same.
#[derive(FromPyObject)]
pub struct Splits(f64, f64, Option<PathBuf>, String);

/// The layout, the file of a template for chats, and the logic of its traces.
#[derive(FromPyObject)]
pub struct Form(String, Option<PathBuf>, String);

/// Whether to shuffle, the copies, and the seed.
#[derive(FromPyObject)]
pub struct Draws(bool, u32, u64);

#[pyfunction]
pub fn export(
    py: Python<'_>,
    rows: Rows,
    labels: Option<String>,
    layout: Form,
    choice: Choice,
    splits: Splits,
    draws: Draws,
) -> Answer<String> {
    let ((filters, scale), Splits(validation, test, given, same)) = (choice.parse()?, splits);
    let Form(layout, template, logic) = layout;
    let template = template.map_or_else(|| Ok(Template::default()), Template::read).map_err(exception)?;
    let export = Export::new(look_up(&layout, "layout")?).template(template.logic(look_up(&logic, "logic")?));
    let export = given.into_iter().fold(export, Export::test);
    let export = export.validation_fraction(validation).test_fraction(test).same(comparison(&same)?);
    let export = export.filter(filters).scale(scale).shuffle(draws.0).copies(draws.1).seed(draws.2);
    rows.summarize(py, labels, move |run| export.run(run))
}

#[pyfunction]
pub fn minimize_rows(py: Python<'_>, rows: Rows, seed: u64) -> Answer<String> {
    rows.summarize(py, None, move |run| Minimize::default().seed(seed).run(run))
}
