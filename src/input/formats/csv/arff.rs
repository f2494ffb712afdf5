//! Weka's ARFF: a header of `@relation`, an `@attribute` for each column and `@data`, and then rows.

use anyhow::{anyhow, bail};
use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;
use memchr::memchr;

use super::cell_columns;
use super::fields::CsvField;
use super::header::{no_table, review_columns, table_with_header};
use super::table::{Dialect, Table};
use crate::input::lines::{is_skipped, line_at, lines, without_byte_order_mark};
use crate::input::{Notice, ReadOptions, Top, same_name};
use crate::record::excerpt;

/// Whether the first line after any comments is `@relation`. `None` asks for more lines.
pub fn starts_as_arff(top: Top<'_>, options: &ReadOptions) -> Option<bool> {
    match lines(top.bytes).find(|line| !is_remark(line, options)) {
        Some(line) => Some(after_keyword(line, "@relation").is_some()),
        None => top.is_all.then_some(false),
    }
}

/// The table, and where its first row of data starts. `None` asks for more lines.
pub fn find_arff_table(
    top: Top<'_>,
    options: &ReadOptions,
    notices: &mut Vec<Notice>,
) -> anyhow::Result<Option<(Table, usize)>> {
    let mut names = Vec::new();
    let mut has_begun = false;
    let mut at = 0;
    for number in top.first_line.. {
        if at == top.bytes.len() {
            break;
        }
        let (line, next) = line_at(top.bytes, at);
        at = next;
        if is_remark(line, options) {
            continue;
        }
        has_begun = true;
        if let Some(declaration) = after_keyword(line, "@attribute") {
            let name =
                attribute_name(declaration).map_err(|cause| anyhow!("line {number}: {cause}"))?;
            names.push(name);
        } else if after_keyword(line, "@data").is_some() {
            let mut table = table_with_header(&names, b',', options)
                .ok_or_else(|| no_table(&names, options))?;
            table.dialect = Dialect::Arff;
            let notes = review_columns(&table, options)?;
            let rows = lines(&top.bytes[at..]).map(split_top_row);
            let rows = rows.filter(|fields| !fields.is_empty());
            if !cell_columns::choose(&mut table, rows, top.is_all, options)? {
                return Ok(None);
            }
            notices.extend(notes);
            return Ok(Some((table, at)));
        } else if after_keyword(line, "@relation").is_none() {
            let found = excerpt(&String::from_utf8_lossy(line));
            bail!("line {number} is {found}, where ARFF has @attribute or @data");
        }
    }
    if top.is_all && has_begun {
        bail!("the ARFF header has no @data line");
    }
    Ok(None)
}

fn attribute_name(declaration: &[u8]) -> Result<String, &'static str> {
    let ends_a_name = |byte: u8| byte.is_ascii_whitespace() || byte == b'{';
    let arena = Bump::new();
    let (name, _) = split_value(declaration, ends_a_name, &arena)?;
    Ok(name.trimmed_text())
}

/// Follows the headers that `cat` leaves among the rows.
#[derive(Default)]
pub struct LaterHeaders {
    /// How many attributes the current header has had so far.
    attributes: usize,
}

impl LaterHeaders {
    /// Where the first line starts that departs from the file's first header, if one does.
    pub fn find_departure(&mut self, bytes: &[u8], names: &[String]) -> Option<usize> {
        memchr(b'@', bytes)?;
        let mut at = 0;
        while at < bytes.len() {
            let (line, next) = line_at(bytes, at);
            if !self.follow(without_byte_order_mark(line), names) {
                return Some(at);
            }
            at = next;
        }
        None
    }

    fn follow(&mut self, line: &[u8], names: &[String]) -> bool {
        if let Some(declaration) = after_keyword(line, "@attribute") {
            let wanted = names.get(self.attributes);
            self.attributes += 1;
            let both = wanted.zip(attribute_name(declaration).ok());
            return both.is_some_and(|(wanted, name)| same_name(wanted, &name));
        }
        after_keyword(line, "@data").is_none()
            || std::mem::take(&mut self.attributes) == names.len()
    }
}

pub fn is_header_line(line: &[u8]) -> bool {
    let keywords = ["@relation", "@attribute", "@data"];
    keywords
        .iter()
        .any(|keyword| after_keyword(line, keyword).is_some())
}

fn is_remark(line: &[u8], options: &ReadOptions) -> bool {
    line.trim_ascii_start().starts_with(&[COMMENT_MARK]) || is_skipped(line, options)
}

/// The rest of a line whose first word is this one, in any letter case.
fn after_keyword<'l>(line: &'l [u8], keyword: &str) -> Option<&'l [u8]> {
    let (start, rest) = line.trim_ascii_start().split_at_checked(keyword.len())?;
    let is_whole_word = !rest.first().is_some_and(u8::is_ascii_alphanumeric);
    (start.eq_ignore_ascii_case(keyword.as_bytes()) && is_whole_word)
        .then(|| rest.trim_ascii_start())
}

pub const COMMENT_MARK: u8 = b'%';
/// The bytes that have a meaning in a line, besides commas and single quotes.
pub const SPECIAL_BYTES: &[u8] = b"%@{\"\\\t";

/// Splits a row at its commas or tabs. A comment has no fields. An error is a cause, for people.
pub fn split<'a>(
    row: &'a [u8],
    arena: &'a Bump,
    fields: &mut Vec<CsvField<'a>>,
) -> Result<(), &'static str> {
    let mut rest = row.trim_ascii_start();
    match rest {
        [] | [COMMENT_MARK, ..] => return Ok(()),
        [b'{', ..] => {
            return Err("the row is sparse; Weka's SparseToNonSparse filter writes it out");
        }
        _ => {}
    }
    loop {
        let (field, after) = split_value(rest, |byte| matches!(byte, b',' | b'\t'), arena)?;
        fields.push(field);
        rest = match after.trim_ascii_start() {
            [] | [COMMENT_MARK, ..] => return Ok(()),
            next if is_weight(next) => return Ok(()),
            [b',', next @ ..] => next.trim_ascii_start(),
            next if after.starts_with(b"\t") => next,
            _ => return Err("text follows a closing quote"),
        };
    }
}

/// Whether the rest of a row is a weight such as `, {0.5}`, which is not a column.
fn is_weight(rest: &[u8]) -> bool {
    let rest = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
    let after_weight = || {
        let text = String::from_utf8_lossy(rest.strip_prefix(b"{")?);
        let (number, after) = text.split_once('}')?;
        number.trim().parse::<f64>().ok()?;
        Some(after.trim_start().bytes().next())
    };
    matches!(after_weight(), Some(None | Some(COMMENT_MARK)))
}

/// The trimmed fields of a row at the top of a file.
pub fn split_top_row(row: &[u8]) -> Vec<String> {
    let arena = Bump::new();
    let mut fields = Vec::new();
    split(row, &arena, &mut fields).ok();
    fields.iter().map(CsvField::trimmed_text).collect()
}

/// The value that `text` starts with, and what follows it. Without quotes it goes up to a stop.
pub fn split_value<'a>(
    text: &'a [u8],
    is_stop: impl Fn(u8) -> bool,
    arena: &'a Bump,
) -> Result<(CsvField<'a>, &'a [u8]), &'static str> {
    let &[quote @ (b'\'' | b'"'), ..] = text else {
        let stop = text
            .iter()
            .position(|&byte| is_stop(byte) || byte == COMMENT_MARK);
        let (value, rest) = text.split_at(stop.unwrap_or(text.len()));
        return Ok((CsvField::unquoted(value.trim_ascii_end()), rest));
    };
    let mut content = ArenaVec::new_in(arena);
    let mut bytes = text[1..].iter();
    let unclosed = "a quote does not close on its line";
    loop {
        match *bytes.next().ok_or(unclosed)? {
            end if end == quote => break,
            b'\\' => content.push(match *bytes.next().ok_or(unclosed)? {
                b'n' => b'\n',
                b'r' => b'\r',
                b't' => b'\t',
                itself => itself,
            }),
            other => content.push(other),
        }
    }
    let (written, rest) = text.split_at(text.len() - bytes.len());
    let inside = &written[1..written.len() - 1];
    let text = if *inside == *content {
        inside
    } else {
        content.into_bump_slice()
    };
    Ok((CsvField { written, text }, rest))
}
