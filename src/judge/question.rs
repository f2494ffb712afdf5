//! What a record asks, apart from the file that it came from.

use super::extras::Asked;
use super::finding::is_unreadable;
use crate::games::{Job, Judge, Subject};
use crate::output::{json, text};
use crate::record::{Key, OwnedValue, Record, Report, Syntax, Value};
use crate::rules::{Error, ErrorKind};

#[derive(Clone)]
pub enum Question<S> {
    /// A board or script in its plainest form.
    Plain(S),
    /// A record that has no plain form.
    Malformed {
        /// The fields as they were read, under the names that a program expects.
        fields: Vec<(String, OwnedValue)>,
        error: Error,
        /// The record's rows, if they are fit to draw and shrink.
        subject: Option<S>,
    },
}

impl<S: Subject> Question<S> {
    pub fn of<J: Judge<Subject = S>>(
        record: &Record<'_>,
        report: &J::Report<'_>,
        syntax: &Syntax,
    ) -> Self {
        let is_about_the_form = |error: &Error| {
            is_unreadable(error.kind())
                || matches!(
                    error.kind(),
                    ErrorKind::InvalidBoard | ErrorKind::InvalidScript
                )
        };
        match (J::subject(report, record), report.fault()) {
            (Some(subject), fault) if !fault.is_some_and(is_about_the_form) => Self::Plain(subject),
            (subject, fault) => {
                let error = fault
                    .expect("only an error leaves a report without its subject")
                    .clone();
                let fields = if is_unreadable(error.kind()) {
                    Vec::new()
                } else {
                    fields_as_read(record, syntax)
                };
                Self::Malformed {
                    fields,
                    error,
                    subject,
                }
            }
        }
    }

    pub fn subject(&self) -> Option<&S> {
        match self {
            Self::Plain(subject) => Some(subject),
            Self::Malformed { subject, .. } => subject.as_ref(),
        }
    }

    pub fn is_readable(&self) -> bool {
        !matches!(self, Self::Malformed { error, .. } if is_unreadable(error.kind()))
    }

    /// The correct result.
    pub fn solve<'j, J: Job<Subject = S>>(&self, job: &'j mut J) -> J::Report<'j> {
        match self {
            Self::Plain(subject) => job.run_on(subject),
            Self::Malformed { error, .. } => job.run(&Record::failed(0, error.clone())),
        }
    }

    pub fn describe(&self, out: &mut json::Members<'_, Vec<u8>>) {
        match self {
            Self::Plain(subject) => subject.describe(out),
            Self::Malformed { fields, .. } => {
                for (name, value) in fields {
                    out.put_input(name, value.as_value());
                }
            }
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        let mut out = Vec::new();
        json::put_object(&mut out, |members| self.describe(members));
        out
    }

    /// The question as JSON with rows, if it has any, however it was written.
    pub fn to_plainest_json(&self) -> Vec<u8> {
        match self.subject() {
            Some(subject) => Self::Plain(subject.clone()).to_json(),
            None => self.to_json(),
        }
    }

    /// The question in the text format.
    pub fn to_text(&self) -> Vec<u8> {
        let mut out = Vec::new();
        match self {
            Self::Plain(subject)
            | Self::Malformed {
                subject: Some(subject),
                ..
            } => {
                subject.describe(&mut text::RecordLines(&mut out));
            }
            Self::Malformed { fields, .. } => {
                for (name, value) in fields {
                    let separator = if name == "moves" { ";" } else { "/" };
                    let value = value.as_value().text().replace('\n', separator);
                    out.extend_from_slice(format!("{name}: {value}\n").as_bytes());
                }
            }
        }
        out
    }
}

impl<J: Job> Asked<J> for Question<J::Subject> {
    fn solve_with<'j>(&self, job: &'j mut J) -> J::Report<'j> {
        self.solve(job)
    }
}

fn fields_as_read(record: &Record<'_>, syntax: &Syntax) -> Vec<(String, OwnedValue)> {
    let mut fields = Vec::new();
    if let Some(board) = board_as_read(record, syntax) {
        fields.push((syntax.board_name.into(), board));
    }
    if syntax.has_moves_beside_board() || !record.has_board {
        let keys = syntax.keys.iter();
        let known = keys.filter_map(|&(name, key)| Some((name, record.get(key)?)));
        for (name, value) in known.chain(record.strays.iter().copied()) {
            let value = match value {
                Value::Text(_) => Value::Text(value.text().replace("\r\n", "\n").as_bytes()).into(),
                Value::Json(_) => value.into(),
            };
            fields.push((name.into(), value));
        }
    }
    fields
}

/// JSON stays as it was written, and other formats give their rows.
fn board_as_read(record: &Record<'_>, syntax: &Syntax) -> Option<OwnedValue> {
    let json = |text: String| Value::Json(text.as_bytes()).into();
    // The fast path may give no more than the rows of a field.
    let is_read_field = syntax.has_number_cells() && record.fault.is_none();
    match record.get(Key::BOARD) {
        Some(board) if record.rows.is_empty() => Some(board.into()),
        Some(board @ Value::Json(_)) if !is_read_field => Some(board.into()),
        _ if !record.has_board => None,
        _ if is_read_field => Some(json(field_as_json(&record.rows))),
        _ => Some(json(record.rows_as_json())),
    }
}

/// Each row is a string, unless it is a list of numbers.
fn field_as_json(rows: &[&[u8]]) -> String {
    let to_json = |row: &&[u8]| match serde_json::from_slice::<Vec<u64>>(row) {
        Ok(numbers) => serde_json::Value::from(numbers),
        Err(_) => String::from_utf8_lossy(row).into(),
    };
    serde_json::Value::from_iter(rows.iter().map(to_json)).to_string()
}
