//! `--summary --by`: a tally for each value of a field.
//!
//! The workers number the values, and note the number and the word of each record. The sink counts
//! those in the order of the records, so the order of the groups never depends on the threads.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use serde_json::Value as Json;

use crate::input::same_name;
use crate::pipeline::lock;
use crate::record::{Tally, Value, WordSlot, without_fraction};

pub const MAX_GROUPS: usize = 10_000;

/// The group and the word of one record.
#[derive(Clone, Copy)]
pub struct Member {
    group: u32,
    word: WordSlot,
}

/// The number of each value that any worker has met, by its [`canonical_json`].
type GroupNumbers = Arc<Mutex<HashMap<String, u32>>>;

/// Finds the group of each record. Every worker has a copy.
#[derive(Clone)]
pub struct Grouper {
    /// The name under which the reader keeps the field.
    field: String,
    numbers: GroupNumbers,
    /// The numbers by the values as they were written, in text and in JSON. This spares the lock.
    text_cache: HashMap<Box<[u8]>, u32>,
    json_cache: HashMap<Box<[u8]>, u32>,
}

impl Grouper {
    pub fn new(field: String) -> Self {
        Self {
            field,
            numbers: GroupNumbers::default(),
            text_cache: HashMap::default(),
            json_cache: HashMap::default(),
        }
    }

    /// What counts the members that this grouper and its copies give.
    pub fn tallies(&self) -> GroupTallies {
        GroupTallies {
            numbers: Arc::clone(&self.numbers),
            tallies: Vec::new(),
            order: Vec::new(),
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
        Member { group, word }
    }
}

#[cold]
fn number_of(value: Value<'_>, numbers: &GroupNumbers) -> u32 {
    let json = canonical_json(value);
    let mut numbers = lock(numbers);
    let next = numbers.len() as u32;
    *numbers.entry(json).or_insert(next)
}

/// One spelling for all those of a value, such as `"\u00e9"` and `"é"`, or `1.0` and `1`.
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

pub struct GroupTallies {
    numbers: GroupNumbers,
    /// By the number of the group. One that has had no member has none.
    tallies: Vec<Option<Box<Tally>>>,
    /// The numbers of the groups, in the order of their first records.
    order: Vec<usize>,
}

impl GroupTallies {
    pub fn count(&mut self, members: &[Member]) {
        for member in members {
            let group = member.group as usize;
            if self.tallies.len() <= group {
                self.tallies.resize(group + 1, None);
            }
            let tally = self.tallies[group].get_or_insert_with(|| {
                self.order.push(group);
                Box::default()
            });
            tally.count_slot(member.word);
        }
    }

    pub fn are_too_many(&self) -> bool {
        self.order.len() > MAX_GROUPS
    }

    /// Each group's value as JSON, with its tally, in the order of their first records.
    pub fn groups(&self) -> Vec<(String, &Tally)> {
        let numbers = lock(&self.numbers);
        let by_number = numbers.iter().map(|(json, &group)| (group as usize, json));
        let values: HashMap<usize, &String> = by_number.collect();
        let group = |group: &usize| Some((values[group].clone(), self.tallies[*group].as_deref()?));
        self.order.iter().filter_map(group).collect()
    }
}
