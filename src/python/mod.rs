//! The Python module. Records and results cross as JSON, and keywords fill the same options as the command line.

mod cache;
mod commands;
mod generate;
mod keywords;
mod options;
mod request;
mod responder;
mod result;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};

use self::keywords::Keywords;
use self::request::Request;
use self::responder::Responder;
use crate::Error;
use crate::record::Value;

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
            module.add_function(wrap_pyfunction!(check, module)?)?;
            module.add_function(wrap_pyfunction!(generate::generate, module)?)?;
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
    let create = |keywords| commands::for_results(command, keywords);
    cache::with_responder((command, ""), options, create, |responder| {
        respond(responder, record, Value::NULL)
    })
}

/// The verdict on an answer to one record. A string is read as a line that a program has printed.
#[pyfunction]
#[pyo3(signature = (game, record, answer, /, **options))]
fn check<'py>(
    game: &str,
    record: &Bound<'py, PyAny>,
    answer: &Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let create = |keywords| commands::for_verdicts(game, keywords);
    cache::with_responder(("check", game), options, create, |responder| {
        if let Ok(text) = answer.cast::<PyString>() {
            return respond(
                responder,
                record,
                Value::Text(text.to_string_lossy().as_bytes()),
            );
        }
        let limit = responder.options.limit;
        let json = request::of(answer, limit, None)?.map_err(exception)?;
        if json.len() > limit {
            return Err(exception(
                crate::ErrorKind::TooLarge.because("the answer is larger than max_record_size"),
            ));
        }
        respond(responder, record, Value::Json(&json))
    })
}

fn respond<'py>(
    responder: &mut Responder,
    record: &Bound<'py, PyAny>,
    answer: Value<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = record.py();
    let request = request_for(record, responder)?;
    let mut json = Vec::with_capacity(request::USUAL_LENGTH);
    py.detach(|| responder.respond(&request, answer, &mut json))
        .map_err(exception)?;
    result::parse(py, &json)
}

fn request_for(record: &Bound<'_, PyAny>, responder: &Responder) -> PyResult<Request> {
    request::of(
        record,
        responder.options.limit,
        Some(&responder.options.names),
    )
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
    let responder = commands::for_results(command, Keywords::new(&keywords::as_json(options)?)?)?;
    refuse_false_iterable(records)?;
    let mut requests = Vec::new();
    for record in records.try_iter()? {
        py.check_signals()?;
        requests.push(request_for(&record?, &responder)?);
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

/// Refuses a string, a dict or a table. Iterating over one gives its characters or keys, which are
/// not records.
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
