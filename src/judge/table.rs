//! Answers in CSV, as `--to csv` writes them. Each row stands for an object.

use std::io::Read;

use csv::ByteRecord;
use serde_json::Value as Json;

use crate::input::DELIMITERS;
use crate::output::csv::without_formula_guard;

pub struct AnswerTable {
    delimiter: u8,
    names: Vec<String>,
}

impl AnswerTable {
    /// The table that starts with this line, if it has several names and one of these keys among them.
    pub fn with_header(line: &[u8], keys: &[&str]) -> Option<Self> {
        if matches!(line.trim_ascii_start(), [b'{' | b'[', ..]) {
            return None;
        }
        let mut delimiters = DELIMITERS
            .into_iter()
            .filter(|delimiter| line.contains(delimiter));
        delimiters.find_map(|delimiter| {
            let header = reader(delimiter, line).into_records().next()?.ok()?;
            let names: Vec<String> = header.iter().map(|name| name.trim().into()).collect();
            let is_key = |name: &String| keys.iter().any(|key| key.eq_ignore_ascii_case(name));
            names
                .iter()
                .any(is_key)
                .then_some(Self { delimiter, names })
        })
    }

    pub fn rows<R: Read>(&self, text: R) -> csv::Reader<R> {
        reader(self.delimiter, text)
    }

    /// Appends a row as JSON, with a string for each field. A name that is there twice stays so.
    pub fn append_object(&self, row: &ByteRecord, out: &mut Vec<u8>) {
        let mut members = Vec::new();
        for (name, field) in self.names.iter().zip(row) {
            let text = String::from_utf8_lossy(field);
            let is_id = name.eq_ignore_ascii_case("id");
            if !is_id || !text.is_empty() {
                let text = if is_id {
                    without_formula_guard(&text)
                } else {
                    &text
                };
                members.push(format!("{}:{}", Json::from(&**name), Json::from(text)));
            }
        }
        out.extend_from_slice(format!("{{{}}}", members.join(",")).as_bytes());
    }

    /// Makes each line, which is a row, an object.
    pub fn convert(&self, lines: &mut [Vec<u8>]) {
        let text = lines.join(&b'\n');
        for (line, row) in lines
            .iter_mut()
            .zip(self.rows(&text[..]).byte_records().flatten())
        {
            line.clear();
            self.append_object(&row, line);
        }
    }
}

fn reader<R: Read>(delimiter: u8, text: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text)
}
