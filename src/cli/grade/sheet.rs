//! The marks as records.

use super::assessment::Assessment;
use crate::games::Rule;
use crate::input::BYTE_ORDER_MARK;
use crate::output::{csv::Csv, json};

pub fn json_lines(marks: &[Assessment<'_>], rules: &[Rule]) -> Vec<u8> {
    let mut out = Vec::new();
    for mark in marks {
        json::put_object(&mut out, |members| mark.describe(rules, false, members));
        out.push(b'\n');
    }
    out
}

pub fn rows(marks: &[Assessment<'_>], rules: &[Rule], table: Csv) -> Vec<u8> {
    let mut keys = Vec::new();
    marks[0].describe(rules, true, &mut keys);
    let mut out = table.row(keys);
    for mark in marks {
        table.put_row(&mut out, |columns| mark.describe(rules, true, columns));
    }
    out
}

/// Adds a byte order mark. Without one, Excel assumes the system's old code page and garbles
/// accents.
pub fn for_spreadsheets(rows: Vec<u8>) -> Vec<u8> {
    if rows.is_ascii() {
        return rows;
    }
    [BYTE_ORDER_MARK, &rows].concat()
}
