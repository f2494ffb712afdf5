//! The Python module. Records, options and results cross as JSON, so it knows nothing of any game.

mod options;
mod request;
mod result;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};

use crate::Error;

mod package {
    pyo3::import_exception!(gridbatch, Error);
}

macro_rules! commands {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        $(
            $(#[$doc])*
            #[pyfunction]
            #[pyo3(signature = (record, /, **options))]
            fn $name<'py>(record: &Bound<'py, PyAny>, options: Option<&Bound<'py, PyDict>>) -> PyResult<Bound<'py, PyAny>> {
                answer(stringify!($name), record, options)
            }
        )*

        #[pymodule]
        fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
            $(module.add_function(wrap_pyfunction!($name, module)?)?;)*
            module.add_function(wrap_pyfunction!(batch, module)?)?;
            module.add("__version__", env!("CARGO_PKG_VERSION"))
        }
    };
}

commands! {
    /// Says whether a tic-tac-toe board is ongoing, drawn or won.
    classify,
    /// Counts the flowers around each cell of a garden.
    annotate,
    /// Finds the safe cells and the certain flowers of a partly opened garden.
    deduce,
    /// Plays a minefield script, and gives the score and what is left.
    replay,
    /// Plays a garden from its start, and says whether it was won.
    autoplay,
}

fn answer<'py>(
    command: &'static str,
    record: &Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = record.py();
    let mut json = Vec::with_capacity(request::USUAL_LENGTH);
    options::with_responder(command, options, |responder| {
        let request = request::of(record, responder.max_record_size())?;
        py.detach(|| responder.respond(&request, &mut json))
            .map_err(exception)
    })?;
    result::parse(py, &json)
}

fn exception(error: Error) -> PyErr {
    let kind = error.kind();
    package::Error::new_err((
        kind.message(),
        kind.code(),
        error.detail().map(String::from),
    ))
}

/// The results of a command for many records, worked out on all cores. A bad record gets an "error".
#[pyfunction]
#[pyo3(signature = (command, records, /, **options))]
fn batch<'py>(
    command: &str,
    records: &Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyList>> {
    let py = records.py();
    let responder = options::responder(command, options)?;
    refuse_false_iterable(records)?;
    let mut requests = Vec::new();
    for record in records.try_iter()? {
        py.check_signals()?;
        requests.push(request::of(&record?, responder.max_record_size())?);
    }
    let interruption = || Python::attach(|py| py.check_signals()).err();
    let lists = py.detach(|| responder.respond_to_all(requests, interruption))??;

    let results = PyList::empty(py);
    for list in lists {
        py.check_signals()?;
        results.call_method1("extend", (result::parse(py, &list)?,))?;
    }
    Ok(results)
}

/// These give their characters or their keys, which are no records.
fn refuse_false_iterable(records: &Bound<'_, PyAny>) -> PyResult<()> {
    let is_text = records.is_instance_of::<PyString>() || records.is_instance_of::<PyBytes>();
    if is_text || records.is_instance_of::<PyDict>() || records.hasattr("columns")? {
        let kind = records.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "batch takes a list or another iterable of records, not a {kind}"
        )));
    }
    Ok(())
}
