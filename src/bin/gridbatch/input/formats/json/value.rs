//! One JSON value as a record, for `json` and `jsonl` alike.

use gridbatch::{Error, ErrorKind};
use serde_json::value::RawValue;

use super::nested;
use crate::input::context::Context;
use crate::json::parts::{self, Member};
use crate::json::{Nesting, python};
use crate::model::{Record, Role, Value};
use crate::quote::excerpt;

/// The record around a value is one of these levels.
const MAX_DEPTH: usize = 128;

/// Reads an object or a bare board. The id survives a syntax error that comes after it.
pub fn read_value<'a>(json: &'a [u8], record: &mut Record<'a>, context: Context<'a>) {
    let parsed = if is_object(json) {
        read_object(json, record, context)
    } else {
        read_bare(json, record, context)
    };
    match parsed {
        Ok(()) => {}
        Err(_) if python::list_to_json(&String::from_utf8_lossy(json)).is_some() => {
            let detail =
                "the list is not JSON; --from lines reads one on each line as Python prints it";
            record.fail(ErrorKind::InvalidRecord.because(detail));
        }
        Err(error) => record.fail(syntax_error(&error, error.column())),
    }
}

pub fn is_object(json: &[u8]) -> bool {
    json.trim_ascii_start().starts_with(b"{")
}

fn read_object<'a>(
    json: &'a [u8],
    record: &mut Record<'a>,
    context: Context<'a>,
) -> serde_json::Result<()> {
    let parsed = parts::each_member(json, |Member { name, value }| {
        if value.is_whole {
            read_member(name, value.json, record, context);
        }
    });
    read_nested(json, record, context);
    parsed?;
    context.complete(record);
    Ok(())
}

fn read_bare<'a>(
    json: &'a [u8],
    record: &mut Record<'a>,
    context: Context<'a>,
) -> serde_json::Result<()> {
    let value: &RawValue = serde_json::from_slice(json)?;
    match on_one_line(value.get().as_bytes(), context) {
        Ok(value @ Value::Json([b'[' | b'"', ..])) => context.read_bare(value, record),
        Ok(other) => {
            let detail = format!("{} is not an object or a board", excerpt(&other.text()));
            record.fail(ErrorKind::InvalidRecord.because(detail));
        }
        Err(error) => record.fail(error),
    }
    Ok(())
}

/// Gives a member of an object its role.
pub fn read_member<'a>(
    name: &'a [u8],
    value: &'a [u8],
    record: &mut Record<'a>,
    context: Context<'a>,
) {
    let role = role_of(name, context);
    if !role.is_unused() {
        assign(role, value, record, context);
    }
}

/// Gives their roles to the values in an object that names with dots lead to.
pub fn read_nested<'a>(object: &'a [u8], record: &mut Record<'a>, context: Context<'a>) {
    for (role, value) in nested::fields(object, &context.options.names) {
        assign(role, value, record, context);
    }
}

fn assign<'a>(role: Role<'a>, value: &'a [u8], record: &mut Record<'a>, context: Context<'a>) {
    match on_one_line(value, context) {
        Ok(value) => record.assign(role, value),
        Err(error) => record.fail(error),
    }
}

pub fn role_of<'a>(quoted_name: &'a [u8], context: Context<'a>) -> Role<'a> {
    context
        .options
        .names
        .exact(context.hold_text(Value::Json(quoted_name)))
}

/// Takes the line breaks out of a value, unless it is nested too deeply.
fn on_one_line<'a>(json: &'a [u8], context: Context<'a>) -> Result<Value<'a>, Error> {
    if !matches!(json, [b'[' | b'{', ..]) {
        return Ok(Value::Json(json));
    }
    if is_too_deep(json) {
        let detail = format!("the JSON is nested more than {MAX_DEPTH} deep");
        return Err(ErrorKind::InvalidRecord.because(detail));
    }
    if memchr::memchr2(b'\n', b'\r', json).is_none() {
        return Ok(Value::Json(json));
    }
    let mut nesting = Nesting::default();
    let mut tight = json.to_vec();
    tight.retain(|&byte| nesting.step(byte).in_string || !byte.is_ascii_whitespace());
    Ok(Value::Json(context.arena.alloc_slice_copy(&tight)))
}

fn is_too_deep(json: &[u8]) -> bool {
    // Counting is much quicker than following strings, and nearly always settles it.
    let brackets = json
        .iter()
        .filter(|byte| matches!(byte, b'[' | b'{'))
        .count();
    let mut nesting = Nesting::default();
    brackets >= MAX_DEPTH
        && json
            .iter()
            .any(|&byte| nesting.step(byte).depth >= MAX_DEPTH)
}

pub fn syntax_error(error: &serde_json::Error, column: usize) -> Error {
    let text = error.to_string();
    let cause = text
        .rsplit_once(" at line ")
        .map_or(&*text, |(cause, _)| cause);
    not_json(column, cause)
}

pub fn not_json(column: usize, cause: &str) -> Error {
    ErrorKind::InvalidRecord.because(format!("not JSON at column {column}: {cause}"))
}
