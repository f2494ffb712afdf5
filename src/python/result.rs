//! Results as Python's values.
//!
//! They are JSON of our own making, valid and without spaces. To check that again, with `json` or
//! with a crate, would add a third to the time of a puzzle's chances.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList};

use crate::record::Value;
use crate::record::json::Nesting;

pub fn parse<'py>(py: Python<'py>, json: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    let mut reader = Reader {
        py,
        rest: json,
        items: Vec::new(),
        last_float: None,
    };
    reader.read()
}

struct Reader<'py, 'j> {
    py: Python<'py>,
    rest: &'j [u8],
    /// The items of the lists that are still open.
    items: Vec<Bound<'py, PyAny>>,
    /// The last float, with its text. Most chances equal the one before, and can share its object.
    last_float: Option<(&'j [u8], Bound<'py, PyAny>)>,
}

impl<'py, 'j> Reader<'py, 'j> {
    /// Inlined, since a call would cost more than most values do.
    #[inline(always)]
    fn read(&mut self) -> PyResult<Bound<'py, PyAny>> {
        let py = self.py;
        match self.rest[0] {
            b'[' => self.read_list(),
            b'{' => self.read_dict(),
            b'"' => Value::Json(self.take(Nesting::value_length(self.rest)))
                .text()
                .into_bound_py_any(py),
            b'n' => self.literal("null", None),
            b't' => self.literal("true", Some(true)),
            b'f' => self.literal("false", Some(false)),
            _ => self.read_number(),
        }
    }

    #[inline]
    fn take(&mut self, length: usize) -> &'j [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    #[inline]
    fn literal(&mut self, text: &str, value: Option<bool>) -> PyResult<Bound<'py, PyAny>> {
        self.take(text.len());
        value.into_bound_py_any(self.py)
    }

    #[inline(always)]
    fn read_number(&mut self) -> PyResult<Bound<'py, PyAny>> {
        let is_end = |byte: &u8| matches!(byte, b',' | b']' | b'}');
        if let Some((text, float)) = &self.last_float
            && let Some(rest) = self.rest.strip_prefix(*text)
            && rest.first().is_some_and(is_end)
        {
            self.rest = rest;
            return Ok(float.clone());
        }
        let length = self.rest.iter().take_while(|byte| !is_end(byte)).count();
        match self.take(length) {
            &[digit] => (digit - b'0').into_bound_py_any(self.py),
            text => self.new_number(text),
        }
    }

    fn new_number(&mut self, written: &'j [u8]) -> PyResult<Bound<'py, PyAny>> {
        let text = str::from_utf8(written).expect("a number is ASCII");
        if let Ok(number) = text.parse::<i64>() {
            return number.into_bound_py_any(self.py);
        }
        if !text.contains(['.', 'e', 'E']) {
            return self.py.get_type::<PyInt>().call1((text,));
        }
        let float = PyFloat::new(self.py, text.parse()?).into_any();
        self.last_float = Some((written, float.clone()));
        Ok(float)
    }

    /// Steps over a bracket or a comma, and says whether an item follows. If not, the end is behind.
    #[inline]
    fn has_next(&mut self) -> bool {
        let length = if matches!(self.rest, [b'[', b']', ..] | [b'{', b'}', ..]) {
            2
        } else {
            1
        };
        !matches!(self.take(length), [.., b']' | b'}'])
    }

    fn read_list(&mut self) -> PyResult<Bound<'py, PyAny>> {
        let start = self.items.len();
        while self.has_next() {
            let item = self.read()?;
            self.items.push(item);
        }
        Ok(PyList::new(self.py, self.items.drain(start..))?.into_any())
    }

    fn read_dict(&mut self) -> PyResult<Bound<'py, PyAny>> {
        let dict = PyDict::new(self.py);
        while self.has_next() {
            let key = self.read()?;
            self.take(":".len());
            dict.set_item(key, self.read()?)?;
        }
        Ok(dict.into_any())
    }
}
