//! Responders that a thread has used before. To make one takes many times as long as to answer a board.

use std::cell::RefCell;

use foldhash::HashMap;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::keywords::{self, Keywords};
use super::responder::Responder;

const MAX_IDLE: usize = 16;

/// The name of a Python function, the game if that is an argument of it, and its keywords in JSON.
type Setup = (&'static str, String, Vec<u8>);

thread_local! {
    static IDLE: RefCell<HashMap<Setup, Responder>> = RefCell::default();
}

/// Lends `task` the responder for a setup. `create` makes it the first time.
pub fn with_responder<T>(
    (function, game): (&'static str, &str),
    options: Option<&Bound<'_, PyDict>>,
    create: impl FnOnce(Keywords) -> PyResult<Responder>,
    task: impl FnOnce(&mut Responder) -> PyResult<T>,
) -> PyResult<T> {
    let setup = (function, game.into(), keywords::as_json(options)?);
    let idle = IDLE.with_borrow_mut(|idle| idle.remove(&setup));
    let mut responder = idle.map_or_else(|| create(Keywords::new(&setup.2)?), Ok)?;
    let outcome = task(&mut responder);
    IDLE.with_borrow_mut(|idle| {
        if idle.len() == MAX_IDLE {
            idle.clear();
        }
        idle.insert(setup, responder);
    });
    outcome
}
