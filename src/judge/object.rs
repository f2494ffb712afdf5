//! An answer that is an object.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::finding::Finding;
use crate::record::json::{Items, parts};
use crate::record::{Value, excerpt};

/// The keys under which an answer may name an error. The last two are the columns of `--to csv`.
pub const ERROR_KEYS: [&str; 3] = ["error", "error_code", "error_message"];

pub struct Object(pub Map<String, Json>);

impl Object {
    /// The values of a key, in any letter case. Each spelling is compared, so that none hides another.
    pub fn values<'o>(&'o self, key: &'o str) -> impl Iterator<Item = &'o Json> {
        values_in(&self.0, key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.values(key).next().is_some()
    }

    /// Whether it has a value for the key that is not `null`.
    pub fn gives(&self, key: &str) -> bool {
        self.values(key).any(|value| !value.is_null())
    }

    pub fn errors(&self) -> impl Iterator<Item = &Json> {
        ERROR_KEYS.iter().flat_map(|key| self.values(key))
    }
}

pub fn values_in<'o>(
    members: &'o Map<String, Json>,
    key: &'o str,
) -> impl Iterator<Item = &'o Json> {
    let matching = members
        .iter()
        .filter(move |(name, _)| name.eq_ignore_ascii_case(key));
    matching.map(|(_, value)| value)
}

/// Whether a value stands for none, as `null`, an empty field of a table and an empty list do.
pub fn says_nothing(value: &Json) -> bool {
    match value {
        Json::Null => true,
        Json::String(text) => is_nothing(text),
        Json::Array(items) => items.is_empty(),
        _ => false,
    }
}

pub fn is_nothing(text: &str) -> bool {
    matches!(text.trim(), "" | "null" | "None" | "[]")
}

/// No result is nested this deep, so an answer that is cannot be right.
const MAX_DEPTH: usize = 8;

pub fn key_twice(key: &str) -> Arc<Finding> {
    Finding::wrong(
        "an answer with a key twice",
        format!("the answer has {} more than once", excerpt(key)),
    )
}

/// The first of `error` and the `compared` keys that an answer has twice, or that holds a key twice.
pub fn repeated_key(answer: &[u8], compared: &[&str]) -> Option<String> {
    first_repeat(answer, 0, &|name| {
        let mut keys = compared.iter().chain(&ERROR_KEYS);
        keys.any(|key| key.eq_ignore_ascii_case(name))
    })
}

fn first_repeat(json: &[u8], depth: usize, counts: &dyn Fn(&str) -> bool) -> Option<String> {
    match json.trim_ascii_start() {
        _ if depth == MAX_DEPTH => None,
        [b'{', ..] => repeat_in_object(json, depth, counts),
        [b'[', ..] => Items::new(json)?.find_map(|item| first_repeat(item, depth + 1, counts)),
        _ => None,
    }
}

fn repeat_in_object(object: &[u8], depth: usize, counts: &dyn Fn(&str) -> bool) -> Option<String> {
    let mut seen: HashSet<Cow<'_, str>> = HashSet::new();
    for member in parts::members(object) {
        let name = Value::Json(member.name).text();
        if !counts(&name) {
            continue;
        }
        let counts_inside = |inner: &str| {
            !name.eq_ignore_ascii_case("error")
                || matches!(&*inner.to_lowercase(), "code" | "message")
        };
        if let Some(inner) = first_repeat(member.value.json, depth + 1, &counts_inside) {
            return Some(inner);
        }
        if let Some(earlier) = seen.replace(name) {
            return Some(earlier.into_owned());
        }
    }
    None
}
