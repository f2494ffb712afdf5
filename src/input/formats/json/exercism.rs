//! Exercism's `canonical-data.json`: groups of cases, each of which is a record.

use std::borrow::Cow;
use std::collections::HashSet;

use super::fields::{ObjectFields, read_value};
use crate::input::Parser;
use crate::record::json::parts::{self, JsonPart, Member};
use crate::record::{Key, Record, Value};

/// Each level parses all that is inside it again. Exercism's own files have up to three.
const MAX_GROUP_DEPTH: usize = 8;
pub const CASES: &str = "cases";
const ID: &[u8] = b"\"id\"";

/// The list of cases, if the object is a suite or a group: it has one, and nothing that makes it
/// a record. The object may break off.
pub fn list_of_cases<'a>(object: &'a [u8], parser: Parser<'a>) -> Option<&'a [u8]> {
    find_cases(&parts::members(object), parser)
}

fn find_cases<'a>(members: &[Member<'a>], parser: Parser<'a>) -> Option<&'a [u8]> {
    let mut lists = members.iter().filter(|member| member.is_called(CASES));
    let list = lists.next().filter(|_| lists.next().is_none())?.value.json;
    let mut fields = ObjectFields::new(parser);
    for &(mut member) in members {
        // A key makes a record even if the object breaks off in its value.
        member.value.is_whole = true;
        fields.add_member(member);
    }
    let is_record = fields.may_have_key(|key| key != Key::ID && key != Key::EXPECTED);
    // The first line of a file may end before the list begins.
    (!is_record && matches!(list, [] | [b'[', ..])).then_some(list)
}

pub fn has_cases_key(object: &[u8]) -> bool {
    text_of(object, CASES).is_some()
}

/// The whole cases in a list, at any depth, without those that another `reimplements`.
pub fn cases<'a>(list: &'a [u8], parser: Parser<'a>) -> Vec<&'a [u8]> {
    let mut cases = Vec::new();
    collect(list, 0, parser, &mut cases);
    let replaced: HashSet<Cow<'_, str>> = cases
        .iter()
        .filter_map(|case| text_of(case, "reimplements"))
        .collect();
    cases.retain(|case| text_of(case, "uuid").is_none_or(|uuid| !replaced.contains(&uuid)));
    cases
}

fn collect<'a>(list: &'a [u8], depth: usize, parser: Parser<'a>, cases: &mut Vec<&'a [u8]>) {
    let _ = parts::each_item(list, |JsonPart { json, is_whole }| {
        let members = parts::members(json);
        let has_input = members.iter().any(|member| member.is_called("input"));
        match find_cases(&members, parser) {
            Some(inner) if depth < MAX_GROUP_DEPTH && !has_input => {
                collect(inner, depth + 1, parser, cases)
            }
            _ if is_whole => cases.push(json),
            _ => {}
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
pub fn read_case<'a>(case: &'a [u8], record: &mut Record<'a>, parser: Parser<'a>) {
    if !case.starts_with(b"{") {
        return read_value(case, record, parser);
    }
    let is_input =
        |member: &Member<'_>| member.is_called("input") && member.value.json.starts_with(b"{");
    let own = parts::members(case);
    let inputs = own.iter().filter(|member| is_input(member));
    let input_names: HashSet<&[u8]> = inputs
        .flat_map(|input| parts::members(input.value.json))
        .map(|member| member.name)
        .collect();
    let has_description = own.iter().any(|member| member.is_called("description"));
    let mut fields = ObjectFields::new(parser);
    for member in own {
        let is_shadowed =
            input_names.contains(member.name) || has_description && member.is_called("id");
        if is_input(&member) {
            fields.add_members(member.value.json).ok();
            fields.add_inside("input", 0, member.value.json);
            continue;
        }
        if member.is_called("description") && !input_names.contains(ID) {
            fields.add_member(Member { name: ID, ..member });
        }
        if !is_shadowed {
            fields.add_member(member);
        }
    }
    fields.assign(record);
    parser.complete(record);
    parser.require_chosen_board(record);
}
