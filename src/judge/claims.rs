//! Every form of answer as claims, each a key of the result and a value for it.

use serde_json::{Map, Value as Json};

/// The key of a claim on the result's word, such as `draw` or `invalid`.
pub const WORD: &str = "word";
pub const ERROR: &str = "error";

#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub key: &'static str,
    pub value: &'a Json,
    /// The value is the whole answer, and no member of an object.
    pub is_bare: bool,
    /// The value is the one that `--compare` asks for, so it may be one cell of several.
    pub is_compared: bool,
}

/// The values of a key in each of its spellings, so that none hides another.
pub fn values_in<'o>(members: &'o Map<String, Json>, key: &str) -> impl Iterator<Item = &'o Json> {
    let is_it = move |(name, _): &(&String, _)| name.eq_ignore_ascii_case(key);
    members.iter().filter(is_it).map(|(_, value)| value)
}
