//! Python's keywords as the typed options of a command.

use std::fmt::Display;
use std::str::FromStr;

use clap::ValueEnum;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::{Map, Value};

use super::request;

const MAX_LENGTH: usize = 1 << 20;

/// The keywords that have not been taken yet.
pub struct Keywords {
    values: Map<String, Value>,
    /// The names that have been asked for.
    known: Vec<&'static str>,
}

pub fn as_json(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<u8>> {
    let Some(keywords) = keywords else {
        return Ok(Vec::new());
    };
    request::of(keywords, MAX_LENGTH, None)?.map_err(|error| {
        let cause = error.detail().unwrap_or_default();
        PyTypeError::new_err(format!("in the options, {cause}"))
    })
}

pub fn value_error(error: anyhow::Error) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

impl Keywords {
    /// Takes what [`as_json`] gave.
    pub fn new(json: &[u8]) -> PyResult<Self> {
        let values = match json {
            [] => Map::new(),
            _ => serde_json::from_slice(json)
                .map_err(|_| PyValueError::new_err("the options are too large"))?,
        };
        let known = Vec::new();
        Ok(Self { values, known })
    }

    /// A value may also be written as on the command line, so `(4, 4)` and `"4x4"` are the same size.
    pub fn take_with<T, E: Display>(
        &mut self,
        name: &'static str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        self.known.push(name);
        let text = match self.values.remove(name) {
            None | Some(Value::Null) => return Ok(None),
            Some(Value::Array(items)) if items.is_empty() => return Ok(None),
            Some(Value::Object(members)) if members.is_empty() => return Ok(None),
            Some(value) => spelt(&value),
        };
        let refuse = |cause| PyValueError::new_err(format!("{name} cannot be {text:?}: {cause}"));
        parse(&text).map(Some).map_err(refuse)
    }

    pub fn take<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        self.take_with(name, str::parse)
    }

    pub fn flag(&mut self, name: &'static str) -> PyResult<bool> {
        self.take(name).map(Option::unwrap_or_default)
    }

    pub fn choice<T: ValueEnum>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        self.take_with(name, parse_choice)
    }

    /// `with` is a word of Python, so the keyword is `with_`.
    pub fn extras<T: ValueEnum>(&mut self) -> PyResult<Vec<T>> {
        let extras = self.take_with("with_", |text| text.split(',').map(parse_choice).collect());
        extras.map(Option::unwrap_or_default)
    }

    /// Fails for a keyword that nothing has taken.
    pub fn finish(self) -> PyResult<()> {
        let Some(name) = self.values.keys().next() else {
            return Ok(());
        };
        let known = self.known.join(", ");
        Err(PyTypeError::new_err(format!(
            "there is no option {name:?}; the options are {known}"
        )))
    }
}

fn parse_choice<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names = Vec::from_iter(values.map(|value| value.get_name().to_owned()));
        format!("the choices are {}", names.join(", "))
    })
}

/// A list is joined by commas, and a dict is a list of `KEY=VALUE`.
fn spelt(value: &Value) -> String {
    let pair = |(key, value)| format!("{key}={}", spelt(value));
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(spelt)).join(","),
        Value::Object(members) => Vec::from_iter(members.iter().map(pair)).join(","),
        _ => value.to_string(),
    }
}
