//! Python's keywords as the engine's options.

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use sudolane::commands::Command;

/// A dict of plain values. Each options struct takes the keywords that are its fields, so one dict fills several. The
/// Python half has refused the names that none of them has.
#[derive(Clone, Default)]
pub struct Keywords(Map<String, Value>);

impl<'py> FromPyObject<'_, 'py> for Keywords {
    type Error = PyErr;

    fn extract(dict: Borrowed<'_, 'py, PyAny>) -> PyResult<Keywords> {
        let mut keywords: Map<String, Value> = pythonize::depythonize(&dict)?;
        keywords.retain(|_, value| !value.is_null());
        Ok(Keywords(keywords))
    }
}

impl Keywords {
    pub fn parse<T: DeserializeOwned>(&self) -> PyResult<T> {
        self.parse_with(|keywords| serde_json::from_value(keywords.into()))
    }

    pub fn command(&self, name: &str) -> PyResult<Command> {
        self.parse_with(|keywords| serde_json::from_value(json!({ name: keywords })))
    }

    /// `None` is one for each core.
    pub fn threads(&self) -> Option<usize> {
        self.0.get("threads")?.as_u64()?.try_into().ok()
    }

    fn parse_with<T>(&self, parse: impl Fn(Map<String, Value>) -> serde_json::Result<T>) -> PyResult<T> {
        parse(self.0.clone()).map_err(|error| {
            // serde does not say which field it was reading.
            for (name, value) in &self.0 {
                if let Err(error) = parse(Map::from_iter([(name.clone(), value.clone())])) {
                    return refusal(name, value, &error.to_string());
                }
            }
            PyValueError::new_err(error.to_string())
        })
    }
}

fn refusal(name: &str, value: &Value, cause: &str) -> PyErr {
    match cause.rsplit_once("expected one of ") {
        Some((_, choices)) => {
            PyValueError::new_err(format!("there is no {name} {value}; choose from {}", choices.replace('`', "")))
        }
        None if cause.starts_with("invalid type") => PyTypeError::new_err(format!("{name}: {cause}")),
        None => PyValueError::new_err(format!("{name}: {cause}")),
    }
}
