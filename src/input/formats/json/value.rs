//! One JSON value as a record, for `json` and `jsonl` alike.

use serde_json::value::RawValue;

use super::fields::{ObjectFields, on_one_line};
use crate::input::parser::Parser;
use crate::record::json::python;
use crate::record::{Record, Value, excerpt};
use crate::rules::{Error, ErrorKind};

/// Reads an object or a bare board. The id survives a syntax error that comes after it.
pub fn read_value<'a>(json: &'a [u8], record: &mut Record<'a>, parser: Parser<'a>) {
    let parsed = if is_object(json) {
        read_object(json, record, parser)
    } else {
        read_bare(json, record, parser)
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
    parser: Parser<'a>,
) -> serde_json::Result<()> {
    let mut fields = ObjectFields::new(parser);
    let parsed = fields.add_members(json);
    fields.assign(record);
    parsed?;
    parser.complete(record);
    parser.require_chosen_board(record);
    Ok(())
}

fn read_bare<'a>(
    json: &'a [u8],
    record: &mut Record<'a>,
    parser: Parser<'a>,
) -> serde_json::Result<()> {
    let value: &RawValue = serde_json::from_slice(json)?;
    match on_one_line(value.get().as_bytes(), parser) {
        Ok(value @ Value::Json([b'[' | b'"', ..])) => parser.read_bare(value, record),
        Ok(other) => {
            let detail = format!("{} is not an object or a board", excerpt(&other.text()));
            record.fail(ErrorKind::InvalidRecord.because(detail));
        }
        Err(error) => record.fail(error),
    }
    Ok(())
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
