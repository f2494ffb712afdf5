//! Keywords as the options of a command.

use std::cell::RefCell;

use foldhash::HashMap;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::{Map, Value};

use super::request;
use crate::OptionError;
use crate::engine::Responder;

const MAX_OPTIONS_LENGTH: usize = 1 << 20;
const MAX_IDLE: usize = 16;

/// A command, and its options in JSON.
type Setup = (&'static str, Vec<u8>);

thread_local! {
    /// To make a responder takes many times as long as to answer a board.
    static IDLE: RefCell<HashMap<Setup, Responder>> = RefCell::default();
}

pub fn responder(command: &str, options: Option<&Bound<'_, PyDict>>) -> PyResult<Responder> {
    create(command, &as_json(options)?)
}

fn as_json(options: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<u8>> {
    let Some(options) = options else {
        return Ok(Vec::new());
    };
    let written = request::of(options, MAX_OPTIONS_LENGTH)?;
    written.map_err(|error| {
        PyTypeError::new_err(format!(
            "in the options, {}",
            error.detail().unwrap_or_default()
        ))
    })
}

fn create(command: &str, options: &[u8]) -> PyResult<Responder> {
    let keywords: Map<String, Value> = match options {
        [] => Map::new(),
        _ => serde_json::from_slice(options)
            .map_err(|_| PyValueError::new_err("the options are too large"))?,
    };
    // `with` is a word of Python, so it is written `with_`.
    let as_option = |(keyword, value): (String, Value)| {
        (keyword.trim_end_matches('_').replace('_', "-"), value)
    };
    let options: Vec<(String, Value)> = keywords.into_iter().map(as_option).collect();
    Responder::for_command(command, &options).map_err(|error| match error {
        OptionError::Unknown(_) => PyTypeError::new_err(error.to_string()),
        OptionError::Invalid(_) => PyValueError::new_err(error.to_string()),
    })
}

/// Lends out a responder that this thread has used before, if there is one.
pub fn with_responder<T>(
    command: &'static str,
    options: Option<&Bound<'_, PyDict>>,
    task: impl FnOnce(&mut Responder) -> PyResult<T>,
) -> PyResult<T> {
    let setup = (command, as_json(options)?);
    let idle = IDLE.with_borrow_mut(|idle| idle.remove(&setup));
    let mut responder = idle.map_or_else(|| create(command, &setup.1), Ok)?;
    let outcome = task(&mut responder);
    IDLE.with_borrow_mut(|idle| {
        if idle.len() == MAX_IDLE {
            idle.clear();
        }
        idle.insert(setup, responder);
    });
    outcome
}
