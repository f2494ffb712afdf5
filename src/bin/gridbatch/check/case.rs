//! Records with their correct results, on their way from the workers to the examiner.

use std::ops::Range;
use std::sync::Arc;

use gridbatch::Position;
use gridbatch::minefield::Field;
use serde::Deserialize;

use crate::console::Notice;
use crate::jobs::Question;
use crate::model::notation::Move;
use crate::model::{
    Datum, Fields, Game, Key, Record, Report, Script, Sketch, Subject, Value, Word,
};
use crate::output::json;

pub struct Case<'a> {
    pub file: &'a str,
    pub line: u64,
    pub id: Option<Value<'a>>,
    pub kept: Vec<(&'a str, Value<'a>)>,
    pub expected: Option<Value<'a>>,
    pub word: Word,
    /// The correct result, as a JSON object.
    pub correct: &'a [u8],
    /// The record as a program gets it. It is left out when `expected` is plainly right.
    pub question: &'a [u8],
}

impl Case<'_> {
    pub fn is_readable(&self) -> bool {
        !matches!(self.word, Word::InvalidRecord | Word::TooLarge)
    }

    /// The question as a board or script that can be drawn and changed, if it is that well formed.
    pub fn subject(&self) -> Option<Subject> {
        #[derive(Deserialize)]
        #[serde(untagged, deny_unknown_fields)]
        enum Asked {
            Board {
                board: Vec<String>,
            },
            Garden {
                garden: Vec<String>,
            },
            Script {
                field: Vec<Vec<u32>>,
                start: [usize; 2],
                moves: Vec<Move>,
            },
        }
        let sketch = |rows: Vec<String>| {
            let rows: Vec<Vec<u8>> = rows
                .iter()
                .map(|row| row.replace([' ', '·'], ".").into_bytes())
                .collect();
            rows.iter()
                .flatten()
                .all(|cell| cell.is_ascii_graphic() && !b"\"\\".contains(cell))
                .then(|| Sketch::from_rows(&rows))
        };
        match serde_json::from_slice(self.question).ok()? {
            Asked::Board { board } => sketch(board).map(Subject::Board),
            Asked::Garden { garden } => sketch(garden).map(Subject::Garden),
            Asked::Script {
                field,
                start: [row, column],
                moves,
            } => Some(Subject::Script(Script {
                field: field_of(&field)?,
                start: Position::new(row, column),
                moves,
            })),
        }
    }
}

pub fn field_of(rows: &[Vec<u32>]) -> Option<Field> {
    Field::from_rows(
        &rows
            .iter()
            .map(|row| format!("{row:?}"))
            .collect::<Vec<String>>(),
    )
    .ok()
}

/// Cases from one file, with all their text in one buffer.
#[derive(Default)]
pub struct Cases {
    pub file: Arc<str>,
    pub notices: Vec<Notice>,
    text: Vec<u8>,
    cases: Vec<Stored>,
}

struct Stored {
    line: u64,
    id: Option<StoredValue>,
    kept: Vec<(String, StoredValue)>,
    expected: Option<StoredValue>,
    word: Word,
    correct: Range<usize>,
    question: Range<usize>,
}

struct StoredValue {
    span: Range<usize>,
    is_json: bool,
}

impl Cases {
    pub fn push(
        &mut self,
        record: &Record<'_>,
        report: &(impl Report + Question),
        game: Game,
        results: &mut json::Results,
    ) {
        let text = &mut self.text;
        let start = text.len();
        json::put_object(text, |members| results.put(report, members.0));
        let correct = start..text.len();
        let expected = record.get(Key::Expected);
        if expected.is_none_or(|expected| expected.bytes() != &text[correct.clone()]) {
            json::put_object(text, |members| {
                report.ask(members) || put_as_read(record, game, members)
            });
        }
        let question = correct.end..text.len();
        let mut store = |value: Value<'_>| {
            text.extend_from_slice(value.bytes());
            StoredValue {
                span: text.len() - value.bytes().len()..text.len(),
                is_json: matches!(value, Value::Json(_)),
            }
        };
        let (id, expected) = (
            record.get(Key::Id).map(&mut store),
            expected.map(&mut store),
        );
        let kept = record
            .kept
            .iter()
            .map(|&(name, value)| (name.to_owned(), store(value)))
            .collect();
        self.cases.push(Stored {
            line: record.line,
            id,
            kept,
            expected,
            word: report.word(),
            correct,
            question,
        });
    }

    pub fn iter(&self) -> impl Iterator<Item = Case<'_>> {
        let value = |stored: &StoredValue| {
            (if stored.is_json {
                Value::Json
            } else {
                Value::Text
            })(&self.text[stored.span.clone()])
        };
        self.cases.iter().map(move |case| Case {
            file: &self.file,
            line: case.line,
            id: case.id.as_ref().map(value),
            kept: case
                .kept
                .iter()
                .map(|(name, stored)| (name.as_str(), value(stored)))
                .collect(),
            expected: case.expected.as_ref().map(value),
            word: case.word,
            correct: &self.text[case.correct.clone()],
            question: &self.text[case.question.clone()],
        })
    }

    /// About how many bytes the cases take.
    pub fn size(&self) -> usize {
        self.text.len() + self.cases.len() * size_of::<Stored>()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.cases.clear();
    }
}

/// Puts a malformed board or script, under the names that a program expects.
fn put_as_read(record: &Record<'_>, game: Game, fields: &mut impl Fields) -> bool {
    let rows = record
        .rows
        .iter()
        .map(|row| String::from_utf8_lossy(row))
        .collect::<serde_json::Value>()
        .to_string();
    let board = record
        .get(Key::Board)
        .filter(|board| matches!(board, Value::Json(_)) || record.rows.is_empty());
    fields.put(
        game.board_key(),
        board
            .or(record.has_board.then_some(Value::Json(rows.as_bytes())))
            .map(Datum::Input),
    );
    for (name, key) in Key::SCRIPT {
        fields.put(
            name,
            record
                .get(key)
                .filter(|_| game == Game::Minefield || !record.has_board)
                .map(Datum::Input),
        );
    }
    true
}
