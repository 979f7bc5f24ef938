//! Marks for a model's predictions.

use std::borrow::Cow;

use numpy::{PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyString};
use serde::Deserialize;
use sudolane::{
    Grain, Grids, Shape,
    mark::{self, Answers, Mark, Marks, Tokens},
};

use crate::{error::exception, options::Keywords, puzzles::Batch};

#[derive(Deserialize)]
struct Decoding {
    tokens: Option<Tokens>,
}

/// The marks in the order in which they cross to Python.
pub fn every_mark() -> impl Iterator<Item = Mark> {
    let others: [Mark; 2] = [("credit", Marks::credit), ("conflicts", Marks::conflicts)];
    Marks::SHARES.into_iter().chain(others)
}

#[derive(FromPyObject)]
pub enum Predictions<'py> {
    Tokens(PyReadonlyArray2<'py, u8>),
    Replies(Vec<Bound<'py, PyString>>),
}

/// Fills a row of `table` for each mark, with a value for each puzzle, and gives the means and the rows of wrong labels.
#[pyfunction]
pub fn score(
    puzzles: Batch<'_>,
    predictions: Predictions<'_>,
    options: Keywords,
    labels: PyReadonlyArray2<'_, u8>,
    mut table: PyReadwriteArray2<'_, f64>,
) -> PyResult<(Vec<f64>, Vec<usize>)> {
    let (shape, symbols) = (puzzles.notation.shape(), puzzles.notation.symbols.unwrap_or_default());
    let (rows, labels) = (labels.shape()[0], labels.as_slice()?);
    let (mut replies, mut cells) = (Vec::<Cow<'_, str>>::new(), Vec::new());
    match &predictions {
        Predictions::Tokens(array) => cells = decode(array, shape, rows, options.parse::<Decoding>()?.tokens)?,
        Predictions::Replies(texts) => replies.extend(texts.iter().map(|text| text.to_string_lossy())),
    }
    let count = replies.len() + cells.len() / shape.cells();
    if count != rows {
        return Err(PyValueError::new_err(format!("there are {count} predictions for {rows} puzzles")));
    }
    let chunks = puzzles.chunks(options.threads(), Grain { least: 64, most: 1024 });
    let mut marks = vec![Marks::default(); rows];
    let parts = marks.chunks_mut(chunks.rows).zip((0..).step_by(chunks.rows));
    chunks.for_each(parts, |puzzles, (marks, first), workers| {
        let part = |cells: &[u8]| {
            let own = cells[first * shape.cells()..][..puzzles.cells().len()].to_vec();
            Grids::from_cells(shape, own)
                .ok_or_else(|| PyValueError::new_err("a label holds a number that is no digit"))
        };
        let mut answers = if replies.is_empty() { part(&cells)?.into() } else { Answers::with_symbols(shape, symbols) };
        for reply in replies.iter().skip(first).take(marks.len()) {
            answers.push_reply(&**reply);
        }
        let labels = part(labels)?;
        let found = mark::score(puzzles, &answers, Some(&labels), workers);
        marks.copy_from_slice(&found.map_err(exception)?);
        Ok(())
    })?;
    for (values, (_, mark)) in table.as_slice_mut()?.chunks_mut(rows.max(1)).zip(every_mark()) {
        for (value, marks) in values.iter_mut().zip(&marks) {
            *value = mark(marks);
        }
    }
    let wrong_labels = (0..rows).filter(|&row| marks[row].wrong_labels() > 0).collect();
    let total: Marks = marks.into_iter().sum();
    Ok((every_mark().map(|(_, mark)| mark(&total)).collect(), wrong_labels))
}

/// The texts in a message or a response that is made of plain values, or `None` if it is neither.
#[pyfunction]
pub fn replies_in(message: &Bound<'_, PyAny>, cells: usize) -> PyResult<Option<Vec<String>>> {
    let message = pythonize::depythonize(message)?;
    Ok(mark::replies_in(&message, cells).map(|texts| texts.into_iter().map(Cow::into_owned).collect()))
}

/// The cells that an array of tokens stands for, without its padding.
fn decode(array: &PyReadonlyArray2<'_, u8>, shape: Shape, rows: usize, tokens: Option<Tokens>) -> PyResult<Vec<u8>> {
    let (values, width, mut answers) = (array.as_slice()?, array.shape()[1], Answers::new(shape));
    let (own, padding) = values.split_at(values.len().min(rows * width));
    let tokens = answers.push_array(own, width, tokens).map_err(exception)?;
    answers.push_array(padding, width, Some(tokens)).map_err(exception)?;
    answers.drop_padding(rows);
    Ok((0..answers.len()).filter_map(|row| answers.get(row)).collect::<Vec<_>>().concat())
}
