//! The header of Weka's ARFF: `@relation`, an `@attribute` for each column, and `@data`.

use std::collections::HashSet;

use anyhow::{anyhow, bail};
use bumpalo::Bump;

use super::arff_row::{COMMENT_MARK, split_value};
use super::header::{no_table, review_columns, table_with_header};
use super::table::{Dialect, Table};
use crate::console::Notice;
use crate::input::formats::top::Top;
use crate::input::lines::{is_skipped, line_at, lines};
use crate::input::options::ReadOptions;
use crate::quote::excerpt;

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
    let arena = Bump::new();
    let mut names = Vec::new();
    let mut header_lines = HashSet::new();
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
        header_lines.insert(line.to_vec());
        if let Some(declaration) = after_keyword(line, "@attribute") {
            let ends_a_name = |byte: u8| byte.is_ascii_whitespace() || byte == b'{';
            let (name, _) = split_value(declaration, ends_a_name, &arena)
                .map_err(|cause| anyhow!("line {number}: {cause}"))?;
            names.push(String::from_utf8_lossy(name.text).trim().to_owned());
        } else if after_keyword(line, "@data").is_some() {
            let mut table = table_with_header(&names, b',', options)
                .ok_or_else(|| no_table(&names, options))?;
            table.dialect = Dialect::Arff;
            table.header_lines = header_lines;
            review_columns(&table, options, notices)?;
            return Ok(Some((table, at)));
        } else if after_keyword(line, "@relation").is_none() {
            let found = excerpt(&String::from_utf8_lossy(line));
            bail!("line {number} is {found}, where ARFF has @attribute or @data");
        }
    }
    if top.is_all && !header_lines.is_empty() {
        bail!("the ARFF header has no @data line");
    }
    Ok(None)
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
