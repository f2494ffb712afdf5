//! The forms that an answer can have.

use std::borrow::Cow;

use serde_json::{Map, Value as Json};

use super::object::Object;
use crate::record::json::parts::{self, Member};
use crate::record::json::python;
use crate::record::{Syntax, Value};

pub enum GivenAnswer {
    Object(Object),
    Array(Json),
    /// A word, or rows in one string. It may be in quotes or bare.
    Text(String),
}

impl GivenAnswer {
    pub fn parse(answer: Value<'_>) -> Self {
        match parse_json(answer) {
            Some(Json::Object(members)) => Self::Object(Object(members)),
            Some(Json::String(text)) => Self::Text(text),
            Some(array) => Self::Array(array),
            None => Self::Text(answer.text().into_owned()),
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Object(Object(members)) => Json::Object(members.clone()).to_string().into(),
            Self::Array(array) => array.to_string().into(),
            Self::Text(text) => text.into(),
        }
    }
}

/// An answer that is an object, an array or a string in JSON. Anything else is bare text.
pub fn parse_json(answer: Value<'_>) -> Option<Json> {
    match answer.bytes().trim_ascii_start() {
        object @ [b'{', ..] => parse_object(object),
        json @ [b'[' | b'"', ..] => serde_json::from_slice(json).ok(),
        _ => None,
    }
}

/// A list in JSON, or as Python or numpy prints it.
pub fn parse_list(text: &str) -> Option<Json> {
    let list = serde_json::from_str(text).ok().filter(Json::is_array);
    list.or_else(|| serde_json::from_str(&python::list_to_json(text)?).ok())
}

pub fn read_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The answer without the `Case #1:` that a contest puts before it, if it has that.
pub fn without_case_number(answer: Value<'_>) -> Option<String> {
    const OPENING: &str = "Case #";
    let written = answer.bytes();
    if !written
        .strip_prefix(b"\"")
        .unwrap_or(written)
        .starts_with(OPENING.as_bytes())
    {
        return None;
    }
    let text = answer.text();
    let (number, rest) = text.strip_prefix(OPENING)?.split_once(':')?;
    number.parse::<u64>().ok()?;
    let rest = rest.strip_prefix(' ').unwrap_or(rest);
    Some(rest.trim_start_matches(['\r', '\n']).to_owned())
}

/// A value that is JSON but does not fit [`Json`], such as `1e999`, spoils only its own key.
fn parse_object(object: &[u8]) -> Option<Json> {
    let mut members = Map::new();
    let add = |Member { name, value }: Member<'_>| {
        let parsed = serde_json::from_slice(value.json)
            .unwrap_or_else(|_| Value::Json(value.json).text().into());
        members.insert(Value::Json(name).text().into_owned(), parsed);
    };
    parts::each_member(object, add).ok()?;
    Some(Json::Object(members))
}

/// The ids of an answer that is an object.
#[derive(Default)]
pub struct Ids<'a> {
    pub first: Option<Value<'a>>,
    pub count: usize,
}

/// Writes an object without spacing, and without the keys that say where its record is from. So
/// the same result has the same bytes for every record. `None` if the answer is no object.
pub fn strip_head<'a>(answer: &'a [u8], result: &mut Vec<u8>) -> Option<Ids<'a>> {
    if !answer.trim_ascii_start().starts_with(b"{") {
        return None;
    }
    let mut ids = Ids::default();
    result.push(b'{');
    let sort = |Member { name, value }: Member<'a>| match &*Value::Json(name).unescaped() {
        b"file" | b"line" => {}
        [b'i' | b'I', b'd' | b'D'] => {
            ids.first.get_or_insert(Value::Json(value.json));
            ids.count += 1;
        }
        _ => {
            result.extend_from_slice(name);
            result.push(b':');
            result.extend_from_slice(value.json);
            result.push(b',');
        }
    };
    parts::each_member(answer, sort).ok()?;
    result.pop_if(|last| *last == b',');
    result.push(b'}');
    Some(ids)
}

/// Whether a line holds no answer. Where a board can have any shape, spaces are a row.
pub fn is_blank(line: &[u8], syntax: &Syntax) -> bool {
    if syntax.takes_any_shape() {
        matches!(line, b"" | b"\r")
    } else {
        line.trim_ascii_start().is_empty()
    }
}
