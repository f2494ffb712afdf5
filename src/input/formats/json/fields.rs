//! One JSON value as the fields of a record, for `json` and `jsonl` alike.

use serde_json::value::RawValue;

use crate::input::{Named, Parser, Spelling, role_of};
use crate::record::json::parts::{self, Member};
use crate::record::json::{Nesting, python};
use crate::record::{Key, Record, Role, Value, excerpt, unreadable};
use crate::rules::Error;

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
            record.fail(unreadable(detail));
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
            record.fail(unreadable(detail));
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
    unreadable(format!("not JSON at column {column}: {cause}"))
}

/// The deepest nesting of a value, counting the record around it as one level.
const MAX_DEPTH: usize = 128;

/// The values of a record that may have a use, with those inside it that names with dots reach.
pub struct ObjectFields<'a> {
    parser: Parser<'a>,
    fields: Vec<Named<'a, &'a [u8]>>,
}

impl<'a> ObjectFields<'a> {
    pub fn new(parser: Parser<'a>) -> Self {
        Self {
            parser,
            fields: Vec::new(),
        }
    }

    /// Adds the members of an object, as far as it is JSON.
    pub fn add_members(&mut self, object: &'a [u8]) -> serde_json::Result<()> {
        parts::each_member(object, |member| self.add_member(member))
    }

    pub fn add_member(&mut self, member: Member<'a>) {
        let name = self.parser.hold_text(Value::Json(member.name));
        self.add(name, 0, member);
    }

    fn add(&mut self, name: &'a str, depth: usize, Member { value, .. }: Member<'a>) {
        let names = &self.parser.options.names;
        if value.is_whole && names.may_use(name) {
            self.fields.push(Named {
                depth,
                ..Named::new(name, value.json)
            });
        }
        self.add_inside(name, depth, value.json);
    }

    /// Adds the members of the object with this name, if a name with dots leads into it.
    pub fn add_inside(&mut self, name: &str, depth: usize, object: &'a [u8]) {
        if !self.parser.options.names.leads_into(name) {
            return;
        }
        for inner in parts::members(object) {
            let path = format!("{name}.{}", Value::Json(inner.name).text());
            self.add(self.parser.arena.alloc_str(&path), depth + 1, inner);
        }
    }

    /// Whether any of the fields can have a key that passes a test.
    pub fn may_have_key(&self, test: impl Fn(Key) -> bool) -> bool {
        let names = &self.parser.options.names;
        let mut fields = self.fields.iter();
        fields.any(|field| names.keys_for(field.name).iter().any(&test))
    }

    pub fn resolve(&mut self) -> Result<(), Error> {
        let names = &self.parser.options.names;
        names
            .resolve(&mut self.fields, Spelling::Matters)
            .map_err(|clash| unreadable(clash.to_string()))
    }

    /// The role of a value. Call [`Self::resolve`] first.
    pub fn role_of(&self, value: &[u8]) -> Role<'a> {
        role_of(value, &self.fields)
    }

    pub fn assign(mut self, record: &mut Record<'a>) {
        if let Err(error) = self.resolve() {
            record.fail(error);
        }
        for field in self.fields.iter().filter(|field| !field.role.is_unused()) {
            match on_one_line(field.item, self.parser) {
                Ok(value) => record.assign(&field.role, value),
                Err(error) => record.fail(error),
            }
        }
    }
}

/// Takes the line breaks out of a value, unless it is nested too deeply.
pub fn on_one_line<'a>(json: &'a [u8], parser: Parser<'a>) -> Result<Value<'a>, Error> {
    if !matches!(json, [b'[' | b'{', ..]) {
        return Ok(Value::Json(json));
    }
    if is_too_deep(json) {
        let detail = format!("the JSON is nested more than {MAX_DEPTH} deep");
        return Err(unreadable(detail));
    }
    if memchr::memchr2(b'\n', b'\r', json).is_none() {
        return Ok(Value::Json(json));
    }
    let mut nesting = Nesting::default();
    let tight = parser.arena.alloc_slice_fill_copy(json.len(), 0);
    let mut length = 0;
    for &byte in json {
        tight[length] = byte;
        length += usize::from(nesting.step(byte).in_string || !byte.is_ascii_whitespace());
    }
    Ok(Value::Json(&tight[..length]))
}

fn is_too_deep(json: &[u8]) -> bool {
    if json.len() < MAX_DEPTH {
        return false;
    }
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
