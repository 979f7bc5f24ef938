//! Marks, prompts and traces, for work with language models.

use std::{borrow::Cow, path::PathBuf};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyString};
use sudolane::{
    Grids, Input, Run, Shape, Style,
    commands::{self, Score},
    mark::{self, Answers, Marks, Tokens},
    rate::Technique,
    trace::{Event, Options, Trace},
};

use crate::{
    arrays::{GridRows, LANES, code},
    curate::Choice,
    error::exception,
    files::{Files, look_up},
    puzzles::{Batch, Chunks, Grain},
};

type Mark = fn(&Marks) -> f64;

/// The marks in the order in which they cross to Python.
pub const MARKS: [(&str, Mark); 7] = [
    ("parsed", Marks::parsed),
    ("valid", Marks::valid),
    ("exact", Marks::exact),
    ("givens_kept", Marks::givens_kept),
    ("cell_accuracy", Marks::cell_accuracy),
    ("blank_accuracy", Marks::blank_accuracy),
    ("conflicts", Marks::conflicts),
];

#[derive(FromPyObject)]
pub enum Predictions<'py> {
    Tokens(PyReadonlyArray2<'py, u8>),
    Replies(Vec<Bound<'py, PyString>>),
}

/// Fills a row of `table` for each mark, with a value for each puzzle, and gives the means.
#[pyfunction]
pub fn score(
    puzzles: Batch<'_>,
    predictions: Predictions<'_>,
    tokens: Option<&str>,
    labels: PyReadonlyArray2<'_, u8>,
    mut table: PyReadwriteArray2<'_, f64>,
    threads: Option<usize>,
) -> PyResult<[f64; MARKS.len()]> {
    let (shape, symbols) = (puzzles.notation.shape(), puzzles.notation.symbols.unwrap_or_default());
    let (rows, labels) = (labels.shape()[0], labels.as_slice()?);
    let (mut replies, mut cells) = (Vec::<Cow<'_, str>>::new(), Vec::new());
    match &predictions {
        Predictions::Tokens(array) => cells = decode(array, shape, rows, tokens)?,
        Predictions::Replies(texts) => replies.extend(texts.iter().map(|text| text.to_string_lossy())),
    }
    let count = replies.len() + cells.len() / shape.cells();
    if count != rows {
        return Err(PyValueError::new_err(format!("there are {count} predictions for {rows} puzzles")));
    }
    let (chunks, mut marks) = (Chunks::new(rows, threads, Grain { inline: 64, least: 64, most: 1024 }), Vec::new());
    marks.resize(rows, Marks::default());
    let parts = marks.chunks_mut(chunks.length).zip((0..).step_by(chunks.length));
    chunks.for_each(&puzzles, parts, |puzzles, (marks, first), stop| {
        let part = |cells: &[u8]| {
            let own = cells[first * shape.cells()..][..puzzles.cells().len()].to_vec();
            Grids::from_cells(shape, own)
                .ok_or_else(|| PyValueError::new_err("a label holds a number that is no digit"))
        };
        let mut answers = if replies.is_empty() { part(&cells)?.into() } else { Answers::with_symbols(shape, symbols) };
        replies.iter().skip(first).take(marks.len()).for_each(|reply| answers.push_reply(&**reply));
        let labels = part(labels)?;
        let found =
            LANES.with_borrow_mut(|lanes| mark::score(lanes, puzzles, &answers, Some(&labels), || stop.is_set()));
        marks.copy_from_slice(&found.map_err(exception)?);
        Ok(())
    })?;
    for (values, (_, mark)) in table.as_slice_mut()?.chunks_mut(rows.max(1)).zip(MARKS) {
        values.iter_mut().zip(&marks).for_each(|(value, marks)| *value = mark(marks));
    }
    let total: Marks = marks.into_iter().sum();
    Ok(MARKS.map(|(_, mark)| mark(&total)))
}

/// The cells that an array of tokens stands for, without its padding.
fn decode(array: &PyReadonlyArray2<'_, u8>, shape: Shape, rows: usize, tokens: Option<&str>) -> PyResult<Vec<u8>> {
    let tokens = tokens.map(|name| look_up(name, "tokens")).transpose()?;
    let (values, width, mut answers) = (array.as_slice()?, array.shape()[1], Answers::new(shape));
    let (own, padding) = values.split_at(values.len().min(rows * width));
    let tokens = answers.push_array(own, width, tokens).map_err(exception)?;
    answers.push_array(padding, width, Some(tokens)).map_err(exception)?;
    answers.drop_padding(rows);
    Ok((0..answers.len()).filter_map(|row| answers.get(row)).collect::<Vec<_>>().concat())
}

#[pyfunction]
pub fn render(grids: Batch<'_>, rows: usize, style: &str, blank: Option<&str>) -> PyResult<Vec<String>> {
    let (style, symbols) = (style.parse::<Style>().map_err(PyValueError::new_err)?, grids.notation.symbols);
    let chunks = Chunks::new(rows, None, Grain { inline: 4096, least: 4096, most: 4096 });
    let mut texts = vec![Vec::new(); rows.div_ceil(chunks.length)];
    chunks.for_each(&grids, texts.iter_mut(), |grids, texts, _| {
        *texts = style.render_with(grids, symbols.unwrap_or_default(), blank);
        Ok(())
    })?;
    Ok(texts.into_iter().flatten().collect())
}

/// A technique crosses to Python as its place in this list.
pub fn techniques() -> impl Iterator<Item = &'static str> {
    [Event::FAILED_GUESS].into_iter().chain(Technique::ALL.iter().map(|technique| technique.name()))
}

/// The logic, whether it is on the full scale, the seed and the most events.
#[derive(FromPyObject)]
pub struct Search(String, bool, Option<u64>, Option<u64>);

impl Search {
    pub fn options(self) -> PyResult<Options> {
        let Search(logic, is_full, seed, max_steps) = self;
        let options = Options::default().logic(look_up(&logic, "logic")?).full(is_full);
        Ok(options.seed(seed).max_steps(max_steps.unwrap_or(Options::MAX_STEPS)))
    }
}

type Traces<'py> = (Bound<'py, PyArray1<i16>>, Vec<usize>, Vec<String>);

/// Gives the events of all the traces end to end, the number in each, and their texts if those are wanted.
#[pyfunction]
pub fn trace<'py>(
    py: Python<'py>,
    puzzles: Batch<'_>,
    search: Search,
    wants_text: bool,
    mut solutions: GridRows<'_>,
    mut codes: PyReadwriteArray1<'_, u8>,
    threads: Option<usize>,
) -> PyResult<Traces<'py>> {
    let options = search.options()?;
    let (solutions, codes) = (solutions.as_slice_mut()?, codes.as_slice_mut()?);
    let chunks = Chunks::new(codes.len(), threads, Grain { inline: 0, least: 1, most: 256 });
    let mut parts: Vec<Vec<Trace>> = vec![Vec::new(); codes.len().div_ceil(chunks.length)];
    chunks.for_each(&puzzles, parts.iter_mut(), |puzzles, traces, stop| {
        let found = LANES.with_borrow_mut(|lanes| sudolane::trace::trace(lanes, puzzles, &options, || stop.is_set()));
        found.map(|found| *traces = found).map_err(exception)
    })?;
    let (mut numbers, mut lengths, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    let places = solutions.chunks_mut(puzzles.notation.cells()).zip(codes);
    for (trace, (solution, status)) in parts.into_iter().flatten().zip(places) {
        py.check_signals()?;
        *status = code(trace.status());
        trace.solution().inspect(|cells| solution.copy_from_slice(cells));
        numbers.extend(trace.events().iter().flat_map(|&event| event_numbers(event)));
        lengths.push(trace.events().len());
        texts.extend(wants_text.then(|| trace.to_text(puzzles.notation.symbols.unwrap_or_default())));
    }
    Ok((numbers.into_pyarray(py), lengths, texts))
}

fn event_numbers(event: Event) -> [i16; 5] {
    let technique = event.technique().and_then(|name| techniques().position(|known| known == name));
    let numbers = [Some(event.kind() as u8), event.cell(), event.digit(), technique.map(|at| at as u8), event.unit()];
    numbers.map(|number| number.map_or(-1, i16::from))
}

#[pyfunction]
pub fn trace_file(py: Python<'_>, files: &Files, search: Search) -> PyResult<String> {
    let trace = commands::Trace::new(search.options()?);
    Ok(files.run(py, move |run| trace.run(run))?.to_json())
}

/// The file of predictions, their column, what their tokens mean, and whether they are joined.
#[derive(FromPyObject)]
pub struct PredictionFile(PathBuf, Option<String>, Option<String>, bool);

#[pyfunction]
pub fn score_file(
    py: Python<'_>,
    files: &Files,
    predictions: PredictionFile,
    by: Option<String>,
    choice: Choice,
    label_column: Option<String>,
    per_row: bool,
) -> PyResult<String> {
    let (PredictionFile(path, column, tokens, join), (filters, scale)) = (predictions, choice.parse()?);
    let tokens: Option<Tokens> = tokens.map(|name| look_up(&name, "tokens")).transpose()?;
    let predictions =
        column.into_iter().fold(commands::Predictions::new(Input::path(path)), commands::Predictions::column);
    let score =
        Score::new(tokens.into_iter().fold(predictions, commands::Predictions::tokens)).join(join).per_row(per_row);
    let score = by.into_iter().fold(score.filter(filters).scale(scale), Score::by);
    let card = files.run(py, move |run| score.run(label_column.into_iter().fold(run, Run::label_column)))?;
    Ok(card.summary().to_json())
}
