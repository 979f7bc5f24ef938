//! Columns that cross by Arrow's C interface, with no Python object for each row.

use std::ffi::CStr;

use arrow_array::{
    Array, ArrayRef, LargeStringArray,
    ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type, to_ffi},
    ffi_stream::FFI_ArrowArrayStream,
    make_array,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{ArrowError, DataType};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyCapsule};
use sudolane::binding::grid_depth;

const SCHEMA: &CStr = c"arrow_schema";
const ARRAY: &CStr = c"arrow_array";
const STREAM: &CStr = c"arrow_array_stream";

/// The caller's column, read in place.
#[pyclass(frozen, module = "sudolane._native")]
pub struct Column {
    data_type: DataType,
    chunks: Vec<ArrayRef>,
}

#[pymethods]
impl Column {
    /// Takes anything that has `__arrow_c_array__` or `__arrow_c_stream__`.
    #[new]
    fn new(column: &Bound<'_, PyAny>) -> PyResult<Column> {
        if column.hasattr("__arrow_c_array__")? { import_array(column) } else { import_stream(column) }
    }

    /// 0 for text, 1 for lists and 2 for lists of lists. `None` for any other type.
    #[getter]
    fn depth(&self) -> Option<usize> {
        grid_depth(&self.data_type)
    }
}

impl Column {
    pub fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.len()).sum()
    }

    pub fn slices(&self, rows: usize) -> impl Iterator<Item = ArrayRef> {
        self.chunks.iter().flat_map(move |chunk| {
            (0..chunk.len()).step_by(rows).map(move |start| chunk.slice(start, rows.min(chunk.len() - start)))
        })
    }
}

fn unreadable(error: ArrowError) -> PyErr {
    PyValueError::new_err(format!("cannot read this column: {error}"))
}

#[expect(unsafe_code, reason = "the interface is made of C pointers")]
fn import_array(column: &Bound<'_, PyAny>) -> PyResult<Column> {
    let (schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) =
        column.call_method0("__arrow_c_array__")?.extract()?;
    let (schema, array) = (schema.pointer_checked(Some(SCHEMA))?, array.pointer_checked(Some(ARRAY))?);
    // SAFETY: capsules of these names hold these structs, which agree, and the capsules outlive this function.
    unsafe {
        let data_type = DataType::try_from(schema.cast::<FFI_ArrowSchema>().as_ref()).map_err(unreadable)?;
        let data = from_ffi_and_data_type(FFI_ArrowArray::from_raw(array.cast().as_ptr()), data_type.clone());
        Ok(Column { data_type, chunks: vec![make_array(data.map_err(unreadable)?)] })
    }
}

/// Arrow's own reader of streams takes only tables, and a column's stream is of plain arrays.
#[expect(unsafe_code, reason = "the interface is made of C pointers")]
fn import_stream(column: &Bound<'_, PyAny>) -> PyResult<Column> {
    let capsule = column.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
    // SAFETY: a capsule of this name holds a stream.
    let mut stream = unsafe { FFI_ArrowArrayStream::from_raw(capsule.pointer_checked(Some(STREAM))?.cast().as_ptr()) };
    let broken = || PyValueError::new_err("cannot read this column: its stream has failed");
    let (_, (get_schema, get_next)) =
        stream.release().zip(stream.get_schema().zip(stream.get_next())).ok_or_else(broken)?;
    let (mut schema, mut chunks) = (FFI_ArrowSchema::empty(), Vec::new());
    // SAFETY: here and below, the stream has not been released, and each array that it gives has its schema.
    if unsafe { get_schema(&mut stream, &mut schema) } != 0 {
        return Err(broken());
    }
    let data_type = DataType::try_from(&schema).map_err(unreadable)?;
    while grid_depth(&data_type).is_some() {
        let mut array = FFI_ArrowArray::empty();
        match unsafe { get_next(&mut stream, &mut array) } {
            0 if array.is_released() => break,
            0 => chunks
                .push(make_array(unsafe { from_ffi_and_data_type(array, data_type.clone()) }.map_err(unreadable)?)),
            _ => return Err(broken()),
        }
    }
    Ok(Column { data_type, chunks })
}

/// A column of ours, for polars or pyarrow to take.
#[pyclass(frozen, module = "sudolane._native")]
pub struct Strings(LargeStringArray);

impl Strings {
    /// `text` is ASCII, with `width` characters for each row.
    pub fn new(text: Vec<u8>, width: usize, missing: &[bool]) -> Strings {
        let offsets = OffsetBuffer::from_lengths(missing.iter().map(|_| width));
        Strings(LargeStringArray::new(offsets, text.into(), Some(missing.iter().map(|missing| !missing).collect())))
    }
}

#[pymethods]
impl Strings {
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables, reason = "a producer may ignore it")] requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        let (array, schema) = to_ffi(&self.0.to_data()).map_err(unreadable)?;
        Ok((PyCapsule::new_with_value(py, schema, SCHEMA)?, PyCapsule::new_with_value(py, array, ARRAY)?))
    }
}
