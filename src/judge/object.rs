//! An answer that is an object.

use serde_json::{Map, Value as Json};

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
