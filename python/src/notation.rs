//! Between text and arrays.

use std::collections::BTreeMap;

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::{prelude::*, types::PyList};
use serde::Deserialize;
use serde_json::json;
use sudolane::{GridColumn, Grids, Shape, Size, Symbols};

use crate::{arrow::Column, error::exception, options::Keywords, workers::watched};

/// The size and the symbols of some grids, as far as they are known.
#[pyclass(name = "Notation", frozen, from_py_object, module = "sudolane._native")]
#[derive(Clone, Copy, Default)]
pub struct KnownNotation {
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    /// Whether each cell is a mask of candidates, and not a digit.
    #[pyo3(get)]
    pub is_pencilmarks: bool,
}

#[derive(Deserialize)]
struct Sizing {
    #[serde(flatten)]
    size: Size,
    symbols: Option<Symbols>,
}

/// The notation that was found, a row of cells for each text, and the cause for each index whose text is malformed.
type Parsed<'py> = (KnownNotation, Bound<'py, PyAny>, BTreeMap<usize, String>);

#[pymethods]
impl KnownNotation {
    #[new]
    pub fn new(options: Keywords) -> PyResult<KnownNotation> {
        let Sizing { size, symbols } = options.parse()?;
        Ok(KnownNotation { shape: size.shape().map_err(exception)?, symbols, is_pencilmarks: false })
    }

    /// The keywords that state it.
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &json!({ "box": self.r#box(), "symbols": self.symbols }))?)
    }

    /// The rows and columns of a box.
    #[getter]
    fn r#box(&self) -> Option<(usize, usize)> {
        self.shape.map(sides)
    }

    #[getter(symbols)]
    fn symbols_name(&self) -> Option<&'static str> {
        self.symbols.map(Symbols::name)
    }

    /// Another box, if these grids clash in this one and fit that.
    fn better_box(&self, grids: PyReadonlyArray2<'_, u8>) -> PyResult<Option<(usize, usize)>> {
        Ok(Grids::from_cells(self.shape(), grids.to_vec()?).and_then(|grids| grids.better_shape()).map(sides))
    }

    fn parse<'py>(&self, py: Python<'py>, column: &Column) -> PyResult<Parsed<'py>> {
        let GridColumn { shape, symbols, cells, pencilmarks, faults, .. } =
            watched(py, 1, |workers, _| GridColumn::read(&column.chunks, self.shape, self.symbols, workers))?;
        let notation =
            KnownNotation { shape: Some(shape), symbols: Some(symbols), is_pencilmarks: pencilmarks.is_some() };
        let rows = match pencilmarks {
            Some(puzzles) => {
                let masks: Vec<u16> = puzzles.iter().flat_map(|puzzle| *puzzle.masks()).collect();
                masks.into_pyarray(py).reshape([puzzles.len(), shape.cells()])?.into_any()
            }
            None => grid_rows(py, shape, cells)?,
        };
        Ok((notation, rows, faults))
    }

    /// A string for each grid, with `.` for a blank.
    fn spell<'py>(&self, py: Python<'py>, grids: PyReadonlyArray2<'py, u8>) -> PyResult<Bound<'py, PyList>> {
        let (texts, mut text) = (PyList::empty(py), vec![0; self.cells()]);
        for cells in grids.as_slice()?.chunks_exact(self.cells()) {
            py.check_signals()?;
            self.write(cells, &mut text);
            texts.append(&*String::from_utf8_lossy(&text))?;
        }
        Ok(texts)
    }

    /// The same as a character for each cell.
    fn spell_into(&self, grids: PyReadonlyArray2<'_, u8>, mut text: PyReadwriteArray2<'_, u8>) -> PyResult<()> {
        self.write(grids.as_slice()?, text.as_slice_mut()?);
        Ok(())
    }

    /// The same as an Arrow column, which is null where a grid is `missing`.
    fn spell_column(&self, grids: PyReadonlyArray2<'_, u8>, missing: PyReadonlyArray1<'_, bool>) -> PyResult<Column> {
        let mut text = vec![0; grids.as_slice()?.len()];
        self.write(grids.as_slice()?, &mut text);
        Ok(Column::of_letters(text, self.cells(), missing.as_slice()?))
    }
}

impl KnownNotation {
    pub fn shape(&self) -> Shape {
        self.shape.unwrap_or_default()
    }

    pub fn cells(&self) -> usize {
        self.shape().cells()
    }

    fn write(&self, grids: &[u8], text: &mut [u8]) {
        for (cells, text) in grids.chunks_exact(self.cells()).zip(text.chunks_exact_mut(self.cells())) {
            self.symbols.unwrap_or_default().spell(cells, text);
        }
    }
}

/// An array with a row of cells for each grid.
pub fn grid_rows(py: Python<'_>, shape: Shape, cells: Vec<u8>) -> PyResult<Bound<'_, PyAny>> {
    let rows = cells.len() / shape.cells();
    Ok(cells.into_pyarray(py).reshape([rows, shape.cells()])?.into_any())
}

fn sides(shape: Shape) -> (usize, usize) {
    (shape.box_rows(), shape.box_columns())
}
