//! One line of Weka's ARFF to its values.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use super::fields::CsvField;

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

/// Whether the rest of a row is a weight such as `, {0.5}`, which is no column.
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
