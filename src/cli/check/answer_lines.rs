//! Cuts a file into answers: a line, a row of a table, or the rows of a garden.

use std::io::{self, BufRead, BufReader, Read, Take};
use std::sync::LazyLock;

use csv::ByteRecord;
use regex::Regex;
use serde_json::Value as Json;

use crate::input::{Bytes, ReadOptions};
use crate::judge::{AnswerTable, is_blank};
use crate::record::Syntax;
use crate::runner::is_heading;

const READ_SIZE: usize = 128 << 10;
/// A small record can have a large result, so an answer may be this long whatever the limit on records.
const MIN_LINE_LIMIT: usize = 64 << 20;

/// The lines of `--to text` besides the rows: `line 5: invalid_board: ...`, and `id: 7`.
static ERROR_LINE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:line |.*?:)\d+: (?:id .*: )?([a-z]+_[a-z]+)(?:: |$)"));
static FIELD_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([a-z_]+|input\..+?): ?(.*)"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

type AnswerText = BufReader<Bytes>;

pub struct AnswerLines {
    text: AnswerText,
    /// A line that was read too early, since it belongs to the next answer.
    held_back: Option<Vec<u8>>,
    /// The keys that would make the first line a header. `None` once that line has been read.
    keys: Option<Vec<&'static str>>,
    /// The reader that replaces `text` if the file turns out to be a table.
    table: Option<(AnswerTable, csv::Reader<Take<AnswerText>>)>,
    /// The key of an answer that may be rows, each on a line.
    rows_key: Option<&'static str>,
    syntax: Syntax,
    max_length: u64,
}

/// What a line is to a garden that is written row by row.
enum Part {
    Gap,
    Heading,
    Field(String, String),
    Error(String),
    Row(String),
    /// A whole answer in another form.
    Answer,
}

impl AnswerLines {
    pub fn new(
        text: Bytes,
        keys: &[&'static str],
        rows_key: Option<&'static str>,
        options: &ReadOptions,
    ) -> Self {
        Self {
            text: BufReader::with_capacity(READ_SIZE, text),
            held_back: None,
            keys: Some(keys.into()),
            table: None,
            rows_key,
            syntax: options.syntax,
            max_length: options.limit.saturating_mul(2).max(MIN_LINE_LIMIT) as u64,
        }
    }

    /// Appends the answer for a board of `height` rows, and says whether there was one.
    pub fn append_next(&mut self, height: usize, out: &mut Vec<u8>) -> io::Result<bool> {
        if let Some((table, rows)) = &mut self.table {
            let mut row = ByteRecord::new();
            rows.get_mut().set_limit(self.max_length);
            let is_row = rows.read_byte_record(&mut row)?;
            if is_row {
                table.append_object(&row, out);
            }
            return Ok(is_row);
        }
        let start = out.len();
        let mut follows_gap = false;
        while self.append_line(out)? && is_blank(&out[start..], &self.syntax) {
            follows_gap = true;
            out.truncate(start);
        }
        let header = |keys: Vec<&str>| AnswerTable::with_header(&out[start..], &keys);
        if let Some(table) = self.keys.take().and_then(header) {
            out.truncate(start);
            let text = std::mem::replace(&mut self.text, BufReader::new(Box::new(io::empty())));
            let rows = table.rows(text.take(0));
            self.table = Some((table, rows));
            return self.append_next(height, out);
        }
        if let Some(key) = self.rows_key
            && !matches!(self.part(&out[start..]), Part::Answer)
        {
            self.held_back = Some(out.split_off(start));
            self.append_garden(key, height, follows_gap && height > 1, out)?;
        }
        Ok(out.len() > start)
    }

    /// Appends a garden's lines as one object. Its rows end where the file sets it apart from the
    /// next, so that a row too many spoils only this answer. Where it does not, they end after `height`.
    fn append_garden(
        &mut self,
        key: &str,
        height: usize,
        mut is_set_apart: bool,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut members = serde_json::Map::new();
        let mut rows = Vec::new();
        let mut line = Vec::new();
        let is_head = |name: &String| name == "file" || name == "id";
        while self.append_line(&mut line)? {
            let has_begun = !rows.is_empty() || !members.is_empty();
            match self.part(&line) {
                Part::Gap if !has_begun => {}
                // A row without cells is an empty line, between the id and the other keys.
                Part::Gap if height == 0 && members.keys().all(is_head) => {}
                Part::Heading if !has_begun && height > 0 => is_set_apart = true,
                Part::Field(name, value) if !members.contains_key(&name) => {
                    members.insert(name, value.into());
                    is_set_apart = true;
                }
                Part::Error(code)
                    if rows.is_empty() && height > 0 && !members.contains_key("error") =>
                {
                    members.insert("error".into(), code.into());
                }
                Part::Row(row) if is_set_apart && is_blank_below(&row, &rows) => {
                    self.held_back = Some(Vec::new());
                    break;
                }
                Part::Row(row) if height > 0 && (is_set_apart || rows.len() < height) => {
                    rows.push(row)
                }
                Part::Answer if !has_begun => {
                    out.append(&mut line);
                    return Ok(());
                }
                _ => {
                    self.held_back = Some(line);
                    break;
                }
            }
            line.clear();
        }
        let has_rows = !rows.is_empty() || height == 0;
        if has_rows && !members.contains_key("error") {
            members.insert(key.into(), rows.join("\n").into());
        }
        if !members.is_empty() {
            serde_json::to_writer(out, &Json::from(members))?;
        }
        Ok(())
    }

    fn part(&self, line: &[u8]) -> Part {
        if matches!(line.trim_ascii_start(), [b'{' | b'[' | b'"', ..]) {
            return Part::Answer;
        }
        let text = String::from_utf8_lossy(line);
        let mut letters: Vec<char> = text.chars().filter(char::is_ascii_alphabetic).collect();
        letters.sort_unstable();
        letters.dedup();
        if is_blank(line, &self.syntax) {
            Part::Gap
        } else if !text.contains(['/', '\\', ':']) && letters.len() <= 2 {
            // A row has at most two different letters: one for a flower and one for an empty cell.
            Part::Row(text.into())
        } else if is_heading(line) {
            Part::Heading
        } else if let Some(error) = ERROR_LINE.captures(&text) {
            Part::Error(error[1].into())
        } else if let Some(field) = FIELD_LINE.captures(&text) {
            Part::Field(field[1].into(), field[2].into())
        } else {
            Part::Answer
        }
    }

    /// Appends the next line without its end, and says whether there was one.
    fn append_line(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        if let Some(line) = self.held_back.take() {
            out.extend(line);
            return Ok(true);
        }
        let start = out.len();
        let length = self
            .text
            .by_ref()
            .take(self.max_length)
            .read_until(b'\n', out)?;
        if length == 0 {
            return Ok(false);
        }
        if out.pop_if(|byte| *byte == b'\n').is_none() && length as u64 == self.max_length {
            self.text.skip_until(b'\n')?;
        }
        if out[start..].ends_with(b"\r") {
            out.pop();
        }
        Ok(true)
    }
}

/// As in any text, a line of spaces is a row only if it is as wide as the row above it.
fn is_blank_below(line: &str, rows: &[String]) -> bool {
    let has_other_width = |above: &String| above.chars().count() != line.len();
    line.trim().is_empty() && rows.last().is_some_and(has_other_width)
}
