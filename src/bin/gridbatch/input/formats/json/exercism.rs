//! Exercism's `canonical-data.json`: groups of cases, each of which is a record.

use std::borrow::Cow;
use std::collections::HashSet;

use super::nested;
use super::value::{read_member, read_nested, read_value};
use crate::input::context::Context;
use crate::input::options::ReadOptions;
use crate::json::parts::{self, Member, Part};
use crate::model::{Key, KeySet, Record, Value};

const MAX_GROUP_DEPTH: usize = 128;
const CASES: &str = "cases";

/// The list of cases, if the object is a suite or a group: it has one, and nothing that makes it
/// a record. The object may break off.
pub fn list_of_cases<'a>(object: &'a [u8], options: &ReadOptions) -> Option<&'a [u8]> {
    let harmless = KeySet::from(Key::ID).union(Key::EXPECTED.into());
    let mut cases = None;
    let mut is_record = false;
    let _ = parts::each_member(object, |Member { name, value }| {
        let name = Value::Json(name).text();
        is_record |= !options.names.exact(&name).keys.without(harmless).is_empty();
        // The first line of a file may end before the list begins.
        if name == CASES && matches!(value.json, [] | [b'[', ..]) {
            cases.get_or_insert(value.json);
        }
    });
    let has_nested_key = || {
        let fields = nested::fields(object, &options.names);
        fields
            .iter()
            .any(|(role, _)| !role.keys.without(harmless).is_empty())
    };
    cases.filter(|_| !is_record && !has_nested_key())
}

pub fn has_cases_key(object: &[u8]) -> bool {
    text_of(object, CASES).is_some()
}

/// The whole cases in a list, at any depth, without those that another `reimplements`.
pub fn cases<'a>(list: &'a [u8], options: &ReadOptions) -> Vec<&'a [u8]> {
    let mut cases = Vec::new();
    collect(list, 0, options, &mut cases);
    let replaced: HashSet<Cow<'_, str>> = cases
        .iter()
        .filter_map(|case| text_of(case, "reimplements"))
        .collect();
    cases.retain(|case| text_of(case, "uuid").is_none_or(|uuid| !replaced.contains(&uuid)));
    cases
}

fn collect<'a>(list: &'a [u8], depth: usize, options: &ReadOptions, cases: &mut Vec<&'a [u8]>) {
    let _ = parts::each_item(list, |Part { json, is_whole }| {
        let is_group = depth < MAX_GROUP_DEPTH && text_of(json, "input").is_none();
        match list_of_cases(json, options).filter(|_| is_group) {
            Some(inner) => collect(inner, depth + 1, options, cases),
            None if is_whole => cases.push(json),
            None => {}
        }
    });
}

fn text_of<'a>(object: &'a [u8], name: &str) -> Option<Cow<'a, str>> {
    let member = parts::members(object)
        .into_iter()
        .find(|member| member.is_called(name))?;
    Some(Value::Json(member.value.json).text())
}

/// Reads a case: its `description` as `id`, the keys of its `input`, and its other keys.
pub fn read_case<'a>(case: &'a [u8], record: &mut Record<'a>, context: Context<'a>) {
    if !case.starts_with(b"{") {
        return read_value(case, record, context);
    }
    let is_input =
        |member: &Member<'_>| member.is_called("input") && member.value.json.starts_with(b"{");
    let own = parts::members(case);
    let input = own
        .iter()
        .find(|member| is_input(member))
        .map_or(Vec::new(), |input| parts::members(input.value.json));
    let input_names: HashSet<&[u8]> = input.iter().map(|member| member.name).collect();
    let has_description = own.iter().any(|member| member.is_called("description"));
    let mut read =
        |name: &'a [u8], member: &Member<'a>| read_member(name, member.value.json, record, context);
    for member in &own {
        let is_shadowed =
            input_names.contains(member.name) || has_description && member.is_called("id");
        if is_input(member) {
            for inner in &input {
                read(inner.name, inner);
            }
        } else if member.is_called("description") {
            read(b"\"id\"", member);
            read(member.name, member);
        } else if !is_shadowed {
            read(member.name, member);
        }
    }
    read_nested(case, record, context);
    context.complete(record);
}
