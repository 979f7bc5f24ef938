//! Any command, on columns in memory.

use std::{collections::VecDeque, sync::Arc};

use arrow_array::{ArrayRef, RecordBatch, cast::AsArray, new_empty_array, types::Int64Type};
use arrow_schema::{DataType, Field, Schema};
use numpy::IntoPyArray;
use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};
use sudolane::{Input, Output, commands::Command};

use crate::{
    arrow::{Column, unreadable},
    files::Settings,
    options::Keywords,
    workers::on_thread,
};

/// Gives the summary as JSON, and each selected column of the results: an array of integers, or a list of strings.
#[pyfunction]
pub fn run_table<'py>(
    py: Python<'py>,
    command: &str,
    options: Keywords,
    columns: &Bound<'py, PyDict>,
    against: Option<&Bound<'py, PyDict>>,
) -> PyResult<(String, Vec<Bound<'py, PyAny>>)> {
    let (mut command, settings) = (options.command(command)?, options.parse::<Settings>()?);
    let input = table("puzzles", columns)?;
    let against = against.map(|columns| table("against", columns)).transpose()?;
    match &mut command {
        Command::Check(check) => check.against.extend(against),
        Command::Dedup(dedup) => dedup.against.extend(against),
        _ => {}
    }
    let (summary, results) = on_thread(py, false, move |stop| {
        let mut results = Vec::new();
        let report = command.run(settings.run(vec![input], Output::table(&mut results), stop))?;
        Ok((report.summary.to_json(), results))
    })?;
    let width = results.first().map_or(0, RecordBatch::num_columns);
    Ok((summary, (0..width).map(|column| values(py, &results, column)).collect::<PyResult<_>>()?))
}

/// Gives the summary as JSON, the bars as text, and the chart.
#[pyfunction]
pub fn describe_table(
    py: Python<'_>,
    options: Keywords,
    columns: &Bound<'_, PyDict>,
) -> PyResult<(String, String, String)> {
    let (command, settings) = (options.command("describe")?, options.parse::<Settings>()?);
    let input = table("puzzles", columns)?;
    on_thread(py, false, move |stop| {
        let mut chart = Vec::new();
        let report = command.run(settings.run(vec![input], Output::writer(&mut chart), stop))?;
        Ok((report.summary.to_json(), report.text, String::from_utf8_lossy(&chart).into_owned()))
    })
}

/// Joins columns of one length, with no copy: a batch ends wherever a chunk of any of them does.
fn table(name: &str, columns: &Bound<'_, PyDict>) -> PyResult<Input> {
    let (mut fields, mut chunks) = (Vec::new(), Vec::<VecDeque<ArrayRef>>::new());
    for (name, column) in columns {
        let column: Column = column.extract()?;
        chunks.push(column.chunks.into_iter().filter(|chunk| !chunk.is_empty()).collect());
        fields.push(Field::new(name.extract::<String>()?, column.data_type, true));
    }
    let no_rows = fields.iter().map(|field| new_empty_array(field.data_type())).collect();
    let schema = Arc::new(Schema::new(fields));
    let mut batches = vec![RecordBatch::try_new(Arc::clone(&schema), no_rows).map_err(unreadable)?];
    while let Some(Some(rows)) = chunks.iter().map(|chunks| Some(chunks.front()?.len())).min() {
        let arrays = chunks.iter_mut().map(|chunks| take_rows(chunks, rows)).collect();
        batches.push(RecordBatch::try_new(Arc::clone(&schema), arrays).map_err(unreadable)?);
    }
    Ok(Input::table(name, batches))
}

fn take_rows(chunks: &mut VecDeque<ArrayRef>, rows: usize) -> ArrayRef {
    let chunk = chunks.pop_front().expect("it has that many rows");
    if chunk.len() > rows {
        chunks.push_front(chunk.slice(rows, chunk.len() - rows));
    }
    chunk.slice(0, rows)
}

fn values<'py>(py: Python<'py>, batches: &[RecordBatch], column: usize) -> PyResult<Bound<'py, PyAny>> {
    let arrays = batches.iter().map(|batch| batch.column(column));
    if batches[0].column(column).data_type() == &DataType::Int64 {
        let integers: Vec<i64> = arrays.flat_map(|array| array.as_primitive::<Int64Type>().values()).copied().collect();
        return Ok(integers.into_pyarray(py).into_any());
    }
    arrays.flat_map(|array| array.as_string::<i32>()).collect::<Vec<_>>().into_bound_py_any(py)
}
