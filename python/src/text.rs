//! Between strings and arrays.

use std::collections::BTreeMap;

use numpy::PyReadonlyArray2;
use pyo3::{
    prelude::*,
    types::{PyList, PyString},
};
use sudolane::Grid;

use crate::arrays::{Grids, grids_mut};

/// Stands in for a malformed row, so that its neighbours keep their places. Its clues clash, so it costs nothing.
const STAND_IN: [u8; 81] = {
    let mut digits = [0; 81];
    (digits[0], digits[1]) = (1, 1);
    digits
};

/// Gives the cause for each index whose text is malformed.
#[pyfunction]
pub fn parse(texts: &Bound<'_, PyList>, mut grids: Grids<'_>) -> PyResult<BTreeMap<usize, String>> {
    let mut causes = BTreeMap::new();
    for (index, (text, digits)) in texts.iter().zip(grids_mut(&mut grids)?).enumerate() {
        texts.py().check_signals()?;
        match text.cast::<PyString>()?.to_string_lossy().parse::<Grid>() {
            Ok(grid) => *digits = *grid.digits(),
            Err(error) => {
                *digits = STAND_IN;
                causes.insert(index, error.to_string());
            }
        }
    }
    Ok(causes)
}

/// A string for each grid, with `.` for a blank.
#[pyfunction]
pub fn spell<'py>(py: Python<'py>, grids: PyReadonlyArray2<'py, u8>) -> PyResult<Bound<'py, PyList>> {
    let texts = PyList::empty(py);
    for digits in grids.as_slice()?.as_chunks::<81>().0 {
        py.check_signals()?;
        let text = digits.map(|digit| if digit == 0 { b'.' } else { b'0' + digit });
        texts.append(&*String::from_utf8_lossy(&text))?;
    }
    Ok(texts)
}
