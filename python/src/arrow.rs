//! Columns that cross by Arrow's C interface, with no Python object for each row.

use std::{ffi::CStr, sync::Arc};

use arrow_array::{
    ArrayRef, Int64Array, LargeStringArray, NullArray,
    builder::LargeStringBuilder,
    ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type, to_ffi},
    ffi_stream::FFI_ArrowArrayStream,
    make_array,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{ArrowError, DataType};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyCapsule, PyList, PyString},
};
use sudolane::GridColumn;

const SCHEMA: &CStr = c"arrow_schema";
const ARRAY: &CStr = c"arrow_array";
const STREAM: &CStr = c"arrow_array_stream";

/// The caller's column, read in place, or one of ours.
#[pyclass(frozen, from_py_object, module = "sudolane._native")]
#[derive(Clone)]
pub struct Column {
    pub data_type: DataType,
    pub chunks: Vec<ArrayRef>,
}

#[pymethods]
impl Column {
    /// Takes anything that has `__arrow_c_array__` or `__arrow_c_stream__`.
    #[new]
    fn new(column: &Bound<'_, PyAny>) -> PyResult<Column> {
        if column.hasattr("__arrow_c_array__")? { import_array(column) } else { import_stream(column) }
    }

    /// Takes a list of strings and Nones.
    #[staticmethod]
    fn of_texts(texts: &Bound<'_, PyList>) -> PyResult<Column> {
        let mut strings = LargeStringBuilder::with_capacity(texts.len(), 0);
        for text in texts {
            texts.py().check_signals()?;
            if text.is_none() {
                strings.append_null();
            } else {
                strings.append_value(text.cast::<PyString>()?.to_string_lossy());
            }
        }
        Ok(Column::of(Arc::new(strings.finish())))
    }

    /// 0, 1, 2 and so on.
    #[staticmethod]
    fn positions(rows: i64) -> Column {
        Column::of(Arc::new(Int64Array::from_iter_values(0..rows)))
    }

    #[staticmethod]
    fn nulls(rows: usize) -> Column {
        Column::of(Arc::new(NullArray::new(rows)))
    }

    /// 0 for text, 1 for lists and 2 for lists of lists. `None` for any other type.
    #[getter]
    fn depth(&self) -> Option<usize> {
        GridColumn::depth(&self.data_type)
    }

    fn __len__(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.len()).sum()
    }

    /// Lets polars or pyarrow take a column of ours.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables, reason = "a producer may ignore it")] requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        let [array] = &self.chunks[..] else { return Err(PyValueError::new_err("this column is not one array")) };
        let (array, schema) = to_ffi(&array.to_data()).map_err(unreadable)?;
        Ok((PyCapsule::new_with_value(py, schema, SCHEMA)?, PyCapsule::new_with_value(py, array, ARRAY)?))
    }
}

impl Column {
    fn of(array: ArrayRef) -> Column {
        Column { data_type: array.data_type().clone(), chunks: vec![array] }
    }

    /// `text` is ASCII, with `width` characters for each row.
    pub fn of_letters(text: Vec<u8>, width: usize, missing: &[bool]) -> Column {
        let offsets = OffsetBuffer::from_lengths(missing.iter().map(|_| width));
        let nulls = missing.iter().map(|missing| !missing).collect();
        Column::of(Arc::new(LargeStringArray::new(offsets, text.into(), Some(nulls))))
    }
}

pub fn unreadable(error: ArrowError) -> PyErr {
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
    loop {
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
