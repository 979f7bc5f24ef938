//! Grids as text for prompts.

use pyo3::{exceptions::PyValueError, prelude::*};
use sudolane::{Grain, Style};

use crate::puzzles::Batch;

#[pyfunction]
pub fn render(grids: Batch<'_>, style: &str, blank: Option<&str>) -> PyResult<Vec<String>> {
    let style: Style = style.parse().map_err(PyValueError::new_err)?;
    let symbols = grids.notation.symbols.unwrap_or_default();
    let chunks = grids.chunks(None, Grain { least: 4096, most: 4096 });
    let mut texts = vec![Vec::new(); grids.len().div_ceil(chunks.rows)];
    chunks.for_each(texts.iter_mut(), |grids, texts, _| {
        *texts = style.render_with(grids, symbols, blank);
        Ok(())
    })?;
    Ok(texts.into_iter().flatten().collect())
}
