//! The engine's errors as Python's exceptions.

use std::io;

use pyo3::{
    PyErr, create_exception,
    exceptions::{PyRuntimeError, PyValueError},
};
use sudolane::{Error, ErrorKind};

create_exception!(sudolane, GaveUpError, PyRuntimeError, "A puzzle that was asked for is too rare to find in time.");

pub fn exception(error: Error) -> PyErr {
    // The setting that would help is named as the argument that it is here.
    let message = match error.setting().map(|setting| (setting, setting.split_once(' '))) {
        Some((_, Some((name, value)))) => format!("{error} ({name}={value:?})"),
        Some((name, None)) => format!("{error} ({name}=)"),
        None => error.to_string(),
    };
    match error.kind() {
        ErrorKind::Usage | ErrorKind::Input => PyValueError::new_err(message),
        ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        ErrorKind::GaveUp => GaveUpError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}
