//! Python's values as JSON. Its own `json` takes longer for that than a whole answer does.

use pyo3::exceptions::{PyException, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde::Serialize;

use crate::input::Names;
use crate::{Error, ErrorKind};

/// A record or bare board in JSON, or why it could not be written as that.
pub type Request = Result<Vec<u8>, Error>;

/// Room for a small record or result.
pub const USUAL_LENGTH: usize = 128;
/// The deepest nesting. It stops a list that contains itself long before the stack overflows.
const MAX_DEPTH: usize = 128;

/// The value in JSON, cut off soon after `limit` bytes. A value that JSON cannot hold is a bad
/// record, and only the likes of `KeyboardInterrupt` are raised. With `names`, a field that they have no
/// use for may hold anything.
pub fn of(value: &Bound<'_, PyAny>, limit: usize, names: Option<&Names>) -> PyResult<Request> {
    let py = value.py();
    let mut writer = Writer {
        json: Vec::with_capacity(USUAL_LENGTH),
        limit,
        names,
    };
    match writer.put(value, 0) {
        Ok(()) => Ok(Ok(writer.json)),
        Err(error) if error.is_instance_of::<PyException>(py) => Ok(Err(
            ErrorKind::InvalidRecord.because(error.value(py).to_string())
        )),
        Err(error) => Err(error),
    }
}

struct Writer<'n> {
    json: Vec<u8>,
    limit: usize,
    names: Option<&'n Names>,
}

impl Writer<'_> {
    fn put(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
        if depth > MAX_DEPTH {
            return Err(PyValueError::new_err(format!(
                "a value is nested more than {MAX_DEPTH} deep"
            )));
        }
        if self.json.len() > self.limit {
            Ok(())
        } else if let Ok(text) = value.cast::<PyString>() {
            self.put_plain(text.to_cow()?)
        } else if let Ok(list) = value.cast::<PyList>() {
            self.put_list(list.iter(), depth)
        } else if let Ok(truth) = value.cast::<PyBool>() {
            self.put_plain(truth.is_true())
        } else if value.is_instance_of::<PyInt>() {
            self.put_integer(value)
        } else if let Ok(dict) = value.cast::<PyDict>() {
            // To write a value may run code that changes the dict.
            self.put_object(dict.iter().collect(), depth)
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            self.put_list(tuple.iter(), depth)
        } else if let Ok(number) = value.cast::<PyFloat>() {
            // NaN, which pandas has for a missing value, becomes null.
            self.put_plain(number.value())
        } else if value.is_none() {
            self.put_plain(())
        } else {
            self.put_other(value, depth)
        }
    }

    /// A row of pandas or another mapping, an array or a number of numpy, a date, or a missing value of pandas.
    fn put_other(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
        let py = value.py();
        if let Some(items) = value.getattr_opt(intern!(py, "items"))? {
            let members = items.call0()?.try_iter()?.map(|member| member?.extract());
            return self.put_object(members.collect::<PyResult<_>>()?, depth);
        }
        if let Some(to_list) = value.getattr_opt(intern!(py, "tolist"))? {
            return self.put(&to_list.call0()?, depth + 1);
        }
        let kind = value.get_type().name()?;
        if kind == "NAType" || kind == "NaTType" {
            return self.put_plain(());
        }
        if let Some(to_text) = value.getattr_opt(intern!(py, "isoformat"))? {
            return self.put(&to_text.call0()?, depth + 1);
        }
        Err(PyTypeError::new_err(format!(
            "JSON cannot hold a value of the type {kind}"
        )))
    }

    fn put_plain(&mut self, value: impl Serialize) -> PyResult<()> {
        Ok(serde_json::to_writer(&mut self.json, &value).map_err(std::io::Error::from)?)
    }

    fn put_integer(&mut self, value: &Bound<'_, PyAny>) -> PyResult<()> {
        if let Ok(small) = value.extract::<i64>() {
            return self.put_plain(small);
        }
        let digits = value
            .py()
            .get_type::<PyInt>()
            .call_method1("__repr__", (value,))?;
        self.json.extend_from_slice(digits.to_string().as_bytes());
        Ok(())
    }

    fn put_list<'py>(
        &mut self,
        items: impl Iterator<Item = Bound<'py, PyAny>>,
        depth: usize,
    ) -> PyResult<()> {
        self.json.push(b'[');
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.json.push(b',');
            }
            self.put(&item, depth + 1)?;
        }
        self.json.push(b']');
        Ok(())
    }

    fn put_object<'py>(
        &mut self,
        members: Vec<(Bound<'py, PyAny>, Bound<'py, PyAny>)>,
        depth: usize,
    ) -> PyResult<()> {
        self.json.push(b'{');
        for (index, (key, value)) in members.iter().enumerate() {
            if index > 0 {
                self.json.push(b',');
            }
            self.put_key(key, depth + 1)?;
            self.json.push(b':');
            let start = self.json.len();
            match self.put(value, depth + 1) {
                Err(error) if depth == 0 && self.can_ignore(key, &error) => {
                    self.json.truncate(start);
                    self.put_plain(())?;
                }
                outcome => outcome?,
            }
        }
        self.json.push(b'}');
        Ok(())
    }

    fn can_ignore(&self, field: &Bound<'_, PyAny>, error: &PyErr) -> bool {
        let name = field.to_string();
        let is_unused = |names: &Names| !names.may_use(&name) && !names.leads_into(&name);
        error.is_instance_of::<PyException>(field.py()) && self.names.is_some_and(is_unused)
    }

    /// A key that is no string is its JSON in quotes, so `1` is `"1"` and `True` is `"true"`.
    fn put_key(&mut self, key: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
        let start = self.json.len();
        self.put(key, depth)?;
        if self.json.get(start) == Some(&b'"') {
            return Ok(());
        }
        let written = self.json.split_off(start);
        self.put_plain(String::from_utf8_lossy(&written))
    }
}
