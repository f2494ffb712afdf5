//! Answers that give a key twice. A JSON parser keeps one of the two values, and hides the other.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::input::parts;
use crate::model::Value;

/// No result is nested this deep, so an answer that is cannot be right.
const MAX_DEPTH: usize = 8;

/// The first of `id`, `error` and the `compared` keys that an answer has twice, or that holds a key twice.
pub fn repeated_key(answer: &[u8], compared: &[&str]) -> Option<String> {
    first_repeat(answer, 0, &|name| {
        matches!(name, "id" | "error") || compared.contains(&name)
    })
}

fn first_repeat(json: &[u8], depth: usize, counts: &dyn Fn(&str) -> bool) -> Option<String> {
    if depth == MAX_DEPTH {
        return None;
    }
    let mut seen: HashSet<Cow<'_, str>> = HashSet::new();
    for member in parts::members(json) {
        let name = Value::Json(member.name).text();
        if !counts(&name) {
            continue;
        }
        let inner = match &*name {
            "id" => None,
            "error" => first_repeat(member.value.json, depth + 1, &|name| {
                matches!(name, "code" | "message")
            }),
            _ => first_repeat(member.value.json, depth + 1, &|_| true),
        };
        if inner.is_some() || !seen.insert(name.clone()) {
            return Some(inner.unwrap_or(name.into_owned()));
        }
    }
    let mut found = None;
    parts::each_item(json, |item| {
        found = found
            .take()
            .or_else(|| first_repeat(item.json, depth + 1, counts))
    })
    .ok();
    found
}
