//! `--summary --by`: a tally for each value of a field.
//!
//! The workers number the values, and note the number and the word of each record. The sink counts
//! those in the order of the records, so the order of the groups never depends on the threads.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use serde_json::Value as Json;

use crate::input::same_name;
use crate::pipeline::lock;
use crate::record::{Value, WordSlot, without_fraction};

/// The group and the word of one record.
pub type Member = (u32, WordSlot);

/// The number of each value that any worker has met, by its [`canonical_json`].
pub type GroupNumbers = Arc<Mutex<HashMap<String, u32>>>;

/// Finds the group of each record. Every worker has a copy.
#[derive(Clone)]
pub struct Grouper {
    /// The name under which the reader keeps the field.
    field: String,
    pub numbers: GroupNumbers,
    /// The number of each value as it was written, with one cache for text and one for JSON. A hit
    /// needs no lock.
    text_cache: HashMap<Box<[u8]>, u32>,
    json_cache: HashMap<Box<[u8]>, u32>,
}

impl Grouper {
    #[cfg(feature = "cli")]
    pub fn new(field: String) -> Self {
        Self {
            field,
            numbers: GroupNumbers::default(),
            text_cache: HashMap::default(),
            json_cache: HashMap::default(),
        }
    }

    #[inline]
    pub fn member(&mut self, kept: &[(&str, Value<'_>)], word: WordSlot) -> Member {
        let field = kept.iter().find(|(name, _)| same_name(name, &self.field));
        let value = field.map_or(Value::NULL, |&(_, value)| value);
        let cache = match value {
            Value::Text(_) => &mut self.text_cache,
            Value::Json(_) => &mut self.json_cache,
        };
        let group = match cache.get(value.bytes()) {
            Some(&group) => group,
            None => *cache
                .entry(value.bytes().into())
                .or_insert(number_of(value, &self.numbers)),
        };
        (group, word)
    }
}

#[cold]
fn number_of(value: Value<'_>, numbers: &GroupNumbers) -> u32 {
    let json = canonical_json(value);
    let mut numbers = lock(numbers);
    let next = numbers.len() as u32;
    *numbers.entry(json).or_insert(next)
}

/// One spelling for a value that can be written in several ways, such as `"\u00e9"` and `"é"`, or
/// `1.0` and `1`.
fn canonical_json(value: Value<'_>) -> String {
    let text = value.text();
    match value {
        // A table has no other way to leave a field out.
        Value::Text(_) if text.trim().is_empty() => Json::Null.to_string(),
        Value::Text(_) => Json::from(text.trim()).to_string(),
        Value::Json([b'"', ..]) => Json::from(text).to_string(),
        Value::Json([b'[' | b'{', ..]) => match text.parse::<Json>() {
            Ok(json) => json.to_string(),
            Err(_) => text.into(),
        },
        Value::Json(_) => without_fraction(&text).unwrap_or(text.into()),
    }
}
