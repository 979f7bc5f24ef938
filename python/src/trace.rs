//! Whole searches, as arrays of events.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use sudolane::{
    rate::Technique,
    trace::{Event, Options},
};

use crate::{
    arrays::{Codes, GridRows, code},
    options::Keywords,
    puzzles::Batch,
};

/// A technique crosses to Python as its place in this list.
pub fn techniques() -> impl Iterator<Item = &'static str> {
    [Event::FAILED_GUESS].into_iter().chain(Technique::ALL.iter().map(|technique| technique.name()))
}

type Traces<'py> = (Bound<'py, PyArray1<i16>>, Vec<usize>, Vec<String>);

/// Gives the events of all the traces end to end, the number in each, and their texts if those are wanted.
#[pyfunction]
pub fn trace<'py>(
    py: Python<'py>,
    puzzles: Batch<'_>,
    options: Keywords,
    wants_text: bool,
    mut solutions: GridRows<'_>,
    mut codes: Codes<'_>,
) -> PyResult<Traces<'py>> {
    let search: Options = options.parse()?;
    let traces =
        puzzles.with_grids(options.threads(), |grids, workers| sudolane::trace::trace(grids, &search, workers))?;
    let (mut numbers, mut lengths, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    let places = solutions.as_slice_mut()?.chunks_mut(puzzles.notation.cells()).zip(codes.as_slice_mut()?);
    for (trace, (solution, status)) in traces.into_iter().zip(places) {
        py.check_signals()?;
        *status = code(trace.status());
        if let Some(cells) = trace.solution() {
            solution.copy_from_slice(cells);
        }
        numbers.extend(trace.events().iter().flat_map(|&event| event_numbers(event)));
        lengths.push(trace.events().len());
        if wants_text {
            texts.push(trace.to_text(puzzles.notation.symbols.unwrap_or_default()));
        }
    }
    Ok((numbers.into_pyarray(py), lengths, texts))
}

fn event_numbers(event: Event) -> [i16; 5] {
    let technique = event.technique().and_then(|name| techniques().position(|known| known == name));
    let numbers = [Some(event.kind() as u8), event.cell(), event.digit(), technique.map(|at| at as u8), event.unit()];
    numbers.map(|number| number.map_or(-1, i16::from))
}
