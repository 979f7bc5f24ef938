//! The engine's errors as Python's exceptions.

use std::io;

use pyo3::{
    PyErr, create_exception,
    exceptions::{PyRuntimeError, PyValueError},
};
use sudolane::{Error, ErrorKind};

create_exception!(sudolane, GaveUpError, PyRuntimeError, "A puzzle that was asked for is too rare to find in time.");

pub fn exception(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Usage | ErrorKind::Input => PyValueError::new_err(error.to_string()),
        ErrorKind::Io(kind) => io::Error::new(kind, error.to_string()).into(),
        ErrorKind::GaveUp => GaveUpError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
