//! The members of a JSON object and the items of an array, as they are written.
//!
//! A syntax error still gives the parts before it, and the start of the one that it is in.

use std::fmt;

use arrayvec::ArrayVec;
use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::scan;
use crate::record::Value;

const USUAL_MEMBERS: usize = 16;

#[derive(Clone, Copy)]
pub struct JsonPart<'a> {
    /// The part's text. If it is not whole, this is all the text from its start on.
    pub json: &'a [u8],
    pub is_whole: bool,
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    /// The name as it was written, with its quotes and escapes.
    pub name: &'a [u8],
    pub value: JsonPart<'a>,
}

impl Member<'_> {
    pub fn is_called(&self, name: &str) -> bool {
        Value::Json(self.name).text() == name
    }
}

/// The members of an object, as far as it is JSON.
pub fn members(object: &[u8]) -> Vec<Member<'_>> {
    let mut members = Vec::new();
    each_member(object, |member| members.push(member)).ok();
    members
}

pub fn each_member<'a>(object: &'a [u8], take: impl FnMut(Member<'a>)) -> serde_json::Result<()> {
    match scan_members(object) {
        Some(members) => members.into_iter().for_each(take),
        None => parse_members(object, take)?,
    }
    Ok(())
}

/// The members of an object that is sound, and has as few as most do.
fn scan_members(object: &[u8]) -> Option<ArrayVec<Member<'_>, USUAL_MEMBERS>> {
    let mut members = ArrayVec::new();
    simdutf8::basic::from_utf8(object).ok()?;
    let start = scan::skip_spaces::<true>(object, 0);
    let end = scan::members::<true>(object, start, |name, start| {
        let end = scan::skip_value::<true>(object, start)?;
        let value = JsonPart {
            json: &object[start..end],
            is_whole: true,
        };
        members.try_push(Member { name, value }).ok()?;
        Some(end)
    })?;
    (scan::skip_spaces::<true>(object, end) == object.len()).then_some(members)
}

fn parse_members<'a>(object: &'a [u8], take: impl FnMut(Member<'a>)) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_slice(object);
    parser.deserialize_map(MemberVisitor { object, take })?;
    parser.end()
}

pub fn each_item<'a>(array: &'a [u8], take: impl FnMut(JsonPart<'a>)) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_slice(array);
    parser.deserialize_seq(ItemVisitor { array, take })?;
    parser.end()
}

struct MemberVisitor<'a, F> {
    object: &'a [u8],
    take: F,
}

impl<'a, F: FnMut(Member<'a>)> Visitor<'a> for MemberVisitor<'a, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some(name) = map.next_key::<&RawValue>()? {
            let name = name.get().as_bytes();
            let parsed = map.next_value::<&RawValue>();
            let value = match &parsed {
                Ok(value) => whole(value, self.object),
                Err(_) => broken(after(name, self.object), b":"),
            };
            (self.take)(Member { name, value });
            parsed?;
        }
        Ok(())
    }
}

struct ItemVisitor<'a, F> {
    array: &'a [u8],
    take: F,
}

impl<'a, F: FnMut(JsonPart<'a>)> Visitor<'a> for ItemVisitor<'a, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut items: S) -> Result<(), S::Error> {
        let mut rest = &self.array.trim_ascii_start()["[".len()..];
        loop {
            match items.next_element::<&RawValue>() {
                Ok(Some(item)) => {
                    rest = after(item.get().as_bytes(), self.array);
                    (self.take)(whole(item, self.array));
                }
                Ok(None) => return Ok(()),
                Err(error) => {
                    (self.take)(broken(rest, b","));
                    return Err(error);
                }
            }
        }
    }
}

/// A number that ends where the text does may have been cut off.
fn whole<'a>(value: &'a RawValue, text: &'a [u8]) -> JsonPart<'a> {
    let json = value.get().as_bytes();
    let may_go_on = after(json, text).is_empty() && json.last().is_some_and(u8::is_ascii_digit);
    JsonPart {
        json,
        is_whole: !may_go_on,
    }
}

fn broken<'a>(rest: &'a [u8], separator: &[u8]) -> JsonPart<'a> {
    let rest = rest.trim_ascii_start();
    JsonPart {
        json: rest
            .strip_prefix(separator)
            .unwrap_or(rest)
            .trim_ascii_start(),
        is_whole: false,
    }
}

/// What follows `part`, which is a slice of `text`.
fn after<'a>(part: &[u8], text: &'a [u8]) -> &'a [u8] {
    &text[part.as_ptr_range().end.addr() - text.as_ptr().addr()..]
}
