//! Between text and arrays.

use std::collections::BTreeMap;

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyList, PyString},
};
use sudolane::{Grids, Shape, Symbols, binding};

use crate::{
    arrow::{Column, Strings},
    error::exception,
};

/// The texts that decide the size and the symbols of all the others.
const SAMPLE: usize = 128;

/// Rows that are read between two looks for Ctrl-C.
const SLICE: usize = 1 << 14;

/// The size and the symbols of some grids, as far as they are known.
#[pyclass(frozen, from_py_object, module = "sudolane._native")]
#[derive(Clone, Copy, Default)]
pub struct Notation {
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    /// Whether each cell is a mask of candidates, and not a digit.
    #[pyo3(get)]
    pub is_pencilmarks: bool,
}

/// The notation that was found, a row of cells for each text, and the cause for each index whose text is malformed.
type Parsed<'py> = (Notation, Bound<'py, PyAny>, BTreeMap<usize, String>);

#[pymethods]
impl Notation {
    #[new]
    fn new(size: Option<usize>, box_: Option<(usize, usize)>, symbols: Option<&str>) -> PyResult<Notation> {
        let refuse = |message: String| PyValueError::new_err(message);
        let shape = match (size, box_) {
            (_, Some((rows, columns))) => {
                let shape = Shape::new(rows, columns).filter(|shape| size.is_none_or(|size| size == shape.side()));
                Some(shape.ok_or_else(|| refuse(format!("no grid of this size has boxes of {rows}x{columns}")))?)
            }
            (Some(size), _) => Some(Shape::with_side(size).ok_or_else(|| refuse(format!("no grid is {size}x{size}")))?),
            _ => None,
        };
        let symbols = symbols.map(str::parse::<Symbols>).transpose().map_err(|error| refuse(error.to_string()))?;
        Ok(Notation { shape, symbols, is_pencilmarks: false })
    }

    /// The rows and columns of a box.
    #[getter]
    fn r#box(&self) -> Option<(usize, usize)> {
        self.shape.map(|shape| (shape.box_rows(), shape.box_columns()))
    }

    #[getter(symbols)]
    fn symbols_name(&self) -> Option<&'static str> {
        self.symbols.map(Symbols::name)
    }

    /// The rows and columns of another box, if these grids clash in this one and fit that.
    fn better_box(&self, grids: PyReadonlyArray2<'_, u8>) -> PyResult<Option<(usize, usize)>> {
        let better = Grids::from_cells(self.shape(), grids.to_vec()?).as_ref().and_then(binding::better_shape);
        Ok(better.map(|shape| (shape.box_rows(), shape.box_columns())))
    }

    fn parse<'py>(&self, texts: &Bound<'py, PyList>, takes_pencilmarks: bool) -> PyResult<Parsed<'py>> {
        let text = |item: &Bound<'_, PyAny>| Ok(item.cast::<PyString>()?.to_string_lossy().as_bytes().to_vec());
        let sample = texts.iter().filter(|text| text.is_truthy().unwrap_or(true)).take(SAMPLE);
        let sample = sample.map(|item| text(&item)).collect::<PyResult<Vec<_>>>()?;
        let mut parser = Parser::new(*self, &sample, takes_pencilmarks, texts.len())?;
        for item in texts {
            texts.py().check_signals()?;
            parser.push(item.cast::<PyString>()?.to_string_lossy().as_bytes());
        }
        parser.finish(texts.py())
    }

    fn parse_column<'py>(&self, py: Python<'py>, column: &Column, takes_pencilmarks: bool) -> PyResult<Parsed<'py>> {
        let mut sample = Vec::new();
        for slice in column.slices(SAMPLE) {
            binding::for_each_text(&slice, |text| sample.extend((!text.is_empty()).then(|| text.to_vec())));
            if sample.len() >= SAMPLE {
                break;
            }
        }
        let mut parser = Parser::new(*self, &sample, takes_pencilmarks, column.len())?;
        for slice in column.slices(SLICE) {
            py.detach(|| binding::for_each_text(&slice, |text| parser.push(text)));
            py.check_signals()?;
        }
        parser.finish(py)
    }

    /// A string for each grid, with `.` for a blank.
    fn spell<'py>(&self, py: Python<'py>, grids: PyReadonlyArray2<'py, u8>) -> PyResult<Bound<'py, PyList>> {
        let (notation, texts, mut text) = (self.settled(), PyList::empty(py), vec![0; self.cells()]);
        for cells in grids.as_slice()?.chunks_exact(self.cells()) {
            py.check_signals()?;
            notation.write(cells, &mut text);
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
    fn spell_column(&self, grids: PyReadonlyArray2<'_, u8>, missing: PyReadonlyArray1<'_, bool>) -> PyResult<Strings> {
        let mut text = vec![0; grids.as_slice()?.len()];
        self.write(grids.as_slice()?, &mut text);
        Ok(Strings::new(text, self.cells(), missing.as_slice()?))
    }
}

impl Notation {
    pub fn shape(&self) -> Shape {
        self.shape.unwrap_or_default()
    }

    pub fn cells(&self) -> usize {
        self.shape().cells()
    }

    fn settled(&self) -> binding::Notation {
        binding::Notation::new(self.shape(), self.symbols.unwrap_or_default())
    }

    fn write(&self, grids: &[u8], text: &mut [u8]) {
        let (notation, width) = (self.settled(), self.cells());
        grids
            .chunks_exact(width)
            .zip(text.chunks_exact_mut(width))
            .for_each(|(cells, text)| notation.write(cells, text));
    }
}

/// Reads texts into rows. A malformed row gets clues that clash, so it keeps its place and costs a solver nothing.
struct Parser {
    notation: binding::Notation,
    rows: usize,
    digits: Vec<u8>,
    masks: Vec<u16>,
    causes: BTreeMap<usize, String>,
}

impl Parser {
    fn new(stated: Notation, sample: &[Vec<u8>], takes_pencilmarks: bool, rows: usize) -> PyResult<Parser> {
        let sample: Vec<&[u8]> = sample.iter().map(Vec::as_slice).collect();
        let found = binding::Notation::find(stated.shape, stated.symbols, &sample).map_err(exception)?;
        if found.has_pencilmarks() && !takes_pencilmarks {
            return Err(PyValueError::new_err("these are pencilmarks, which only solve and count take"));
        }
        let digits = Vec::with_capacity(if found.has_pencilmarks() { 0 } else { rows * found.shape().cells() });
        Ok(Parser { notation: found, rows: 0, digits, masks: Vec::new(), causes: BTreeMap::new() })
    }

    fn push(&mut self, text: &[u8]) {
        let read = if self.notation.has_pencilmarks() {
            let read = self.notation.read_pencilmarks(text);
            self.masks.extend(read.as_ref().map_or([0; 81], |marks| *marks.masks()));
            read.map(drop)
        } else {
            let start = self.digits.len();
            self.digits.resize(start + self.notation.shape().cells(), 0);
            let cells = &mut self.digits[start..];
            self.notation.read(text, cells).inspect_err(|_| {
                cells.fill(0);
                cells[..2].fill(1);
            })
        };
        self.causes.extend(read.err().map(|error| (self.rows, error.to_string())));
        self.rows += 1;
    }

    fn finish(self, py: Python<'_>) -> PyResult<Parsed<'_>> {
        let (shape, is_pencilmarks) = (self.notation.shape(), self.notation.has_pencilmarks());
        let rows = match is_pencilmarks {
            true => self.masks.into_pyarray(py).reshape([self.rows, shape.cells()])?.into_any(),
            false => self.digits.into_pyarray(py).reshape([self.rows, shape.cells()])?.into_any(),
        };
        Ok((Notation { shape: Some(shape), symbols: Some(self.notation.symbols()), is_pencilmarks }, rows, self.causes))
    }
}
