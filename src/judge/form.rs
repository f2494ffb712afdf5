//! The forms that an answer can have.

use std::borrow::Cow;

use serde_json::{Map, Value as Json, json};

#[cfg(feature = "cli")]
use crate::record::Syntax;
use crate::record::Value;
use crate::record::json::parts::{self, Member};
use crate::record::json::python;

/// No result is nested this deep, so an answer that is cannot be right.
const MAX_DEPTH: usize = 8;

/// A string without its quotes, and any other value as JSON.
pub fn text_of(value: &Json) -> Cow<'_, str> {
    value
        .as_str()
        .map_or_else(|| value.to_string().into(), Cow::from)
}

/// Whether a value stands for none, as `null`, an empty field of a table and an empty list do.
pub fn says_nothing(value: &Json) -> bool {
    match value {
        Json::Null => true,
        Json::String(text) => matches!(text.trim(), "" | "null" | "None" | "[]"),
        Json::Array(items) => items.is_empty(),
        _ => false,
    }
}

/// An answer that is an object, an array or a string in JSON. Anything else is bare text.
pub fn parse_json(answer: Value<'_>) -> Option<Json> {
    match answer.bytes().trim_ascii_start() {
        json @ [b'{' | b'[' | b'"', ..] => parse_value(json, 0),
        _ => None,
    }
}

/// An answer as text to search. A line that is a JSON string loses its escapes, and `null` is empty.
pub fn free_text(answer: Value<'_>) -> Cow<'_, str> {
    match answer {
        _ if answer.is_null() => "".into(),
        Value::Text(line) if let Ok(text) = serde_json::from_slice::<String>(line) => text.into(),
        _ => answer.text(),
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
    if !matches!(answer.bytes(), [b'C', ..] | [b'"', b'C', ..]) {
        return None;
    }
    let text = answer.text();
    let (number, rest) = text.strip_prefix("Case #")?.split_once(':')?;
    number.parse::<u64>().ok()?;
    let rest = rest.strip_prefix(' ').unwrap_or(rest);
    Some(rest.trim_start_matches(['\r', '\n']).to_owned())
}

/// Parses JSON so that a fault spoils only its own key: a number such as `1e999` becomes text, and
/// a key that is there twice gets a value that is never right.
fn parse_value(json: &[u8], depth: usize) -> Option<Json> {
    let part = |json: &[u8]| {
        parse_value(json, depth + 1).unwrap_or_else(|| Value::Json(json).text().into())
    };
    if depth == MAX_DEPTH || !json.contains(&b'{') || json.starts_with(b"\"") {
        return serde_json::from_slice(json).ok();
    }
    let mut items = Vec::new();
    if parts::each_item(json, |item| items.push(part(item.json))).is_ok() {
        return Some(items.into());
    }
    let mut members = Map::new();
    let add = |Member { name, value }: Member<'_>| {
        let entry = members.entry(Value::Json(name).text());
        let first = entry.and_modify(|first| *first = json!(["given more than once"]));
        first.or_insert_with(|| part(value.json));
    };
    parts::each_member(json, add).ok()?;
    Some(members.into())
}

/// Writes an object without spacing, and without the keys that say where its record is from. So
/// the same result has the same bytes for every record. `None` if the answer is not an object.
pub fn strip_head<'a>(
    answer: &'a [u8],
    result: &mut Vec<u8>,
    mut take_id: impl FnMut(Value<'a>),
) -> Option<()> {
    if !answer.trim_ascii_start().starts_with(b"{") {
        return None;
    }
    result.push(b'{');
    let sort = |Member { name, value }: Member<'a>| match &*Value::Json(name).unescaped() {
        b"file" | b"line" => {}
        [b'i' | b'I', b'd' | b'D'] => take_id(Value::Json(value.json)),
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
    Some(())
}

/// Whether a line holds no answer. Where a board can have any shape, spaces are a row.
#[cfg(feature = "cli")]
pub fn is_blank(line: &[u8], syntax: &Syntax) -> bool {
    if syntax.takes_any_shape() {
        matches!(line, b"" | b"\r")
    } else {
        line.trim_ascii_start().is_empty()
    }
}
