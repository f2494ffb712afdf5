//! Answers that give a key twice. A JSON parser keeps one of the two values, and hides the other.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use super::finding::Finding;
use super::object::ERROR_KEYS;
use crate::record::Value;
use crate::record::json::{Items, parts};
use crate::record::quote::excerpt;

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
