//! `--against`: an answer on each line of a file.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Context;
use indicatif::ProgressBar;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::answer::{Judge, is_blank};
use super::case::Case;
use super::finding::{Finding, Judgement};
use super::report::Verdicts;
use crate::console::{Console, Notice};
use crate::input;
use crate::model::notation::excerpt;
use crate::model::{Game, Value, Word};

pub struct Saved {
    name: String,
    lines: BufReader<Box<dyn Read + Send>>,
    line: Vec<u8>,
    limit: u64,
}

impl Saved {
    pub fn open(path: &Path, record_limit: usize) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let text = input::open(path, &ProgressBar::hidden()).with_context(|| name.clone())?;
        // A small record can have a large result.
        let limit = (record_limit as u64).saturating_mul(2).max(64 << 20);
        Ok(Self {
            name,
            lines: BufReader::new(text),
            line: Vec::new(),
            limit,
        })
    }

    /// Reads the next answer into `line`, and says whether there was one.
    fn advance(&mut self, game: Game) -> io::Result<bool> {
        loop {
            self.line.clear();
            let length = self
                .lines
                .by_ref()
                .take(self.limit)
                .read_until(b'\n', &mut self.line)?;
            if self.line.pop_if(|byte| *byte == b'\n').is_none() && length as u64 == self.limit {
                self.lines.skip_until(b'\n')?;
            }
            self.line.pop_if(|byte| *byte == b'\r');
            if length == 0 || !is_blank(&self.line, game) {
                return Ok(length > 0);
            }
        }
    }

    /// Whether there is another answer. A failed read ends the check.
    fn has_next(
        &mut self,
        verdicts: &mut Verdicts,
        console: &mut Console,
    ) -> ControlFlow<(), bool> {
        self.advance(verdicts.game).map_or_else(
            |error| {
                console.tell(&mut vec![Notice::Failure(format!(
                    "{}: {error}",
                    self.name
                ))]);
                verdicts.stop()?;
                ControlFlow::Continue(false)
            },
            ControlFlow::Continue,
        )
    }

    pub fn examine(
        &mut self,
        case: &Case<'_>,
        judge: &mut Judge,
        verdicts: &mut Verdicts,
        console: &mut Console,
    ) -> ControlFlow<()> {
        if !self.has_next(verdicts, console)? {
            let missing = || {
                Some(Finding::new(
                    Word::Fail,
                    "too few answers",
                    format!("{} ends before this record", self.name),
                ))
            };
            return verdicts.give(case, None, Finding::unreadable(case).or_else(missing));
        }
        let line = String::from_utf8_lossy(&self.line);
        let answer = Value::Text(line.as_bytes());
        let judgement = Finding::unreadable(case)
            .or_else(|| other_id(case, &line))
            .or_else(|| {
                // A saved run ends each line with the very bytes of the correct result.
                let is_same =
                    line.starts_with("{\"line\":") && is_saved_result(&self.line, case.correct);
                if is_same {
                    None
                } else {
                    judge.judge(case, answer)
                }
            });
        verdicts.give(case, Some(answer), judgement)
    }

    pub fn finish(&mut self, verdicts: &mut Verdicts, console: &mut Console) {
        if !verdicts.is_stopped() && self.has_next(verdicts, console) == ControlFlow::Continue(true)
        {
            verdicts.object(format!(
                "{} has more answers than there are records",
                self.name
            ));
        }
    }
}

/// Whether a line is the correct result after nothing but a line number and a plain id.
fn is_saved_result(line: &[u8], correct: &[u8]) -> bool {
    let head = line
        .strip_suffix(&correct[1..])
        .and_then(|head| head.strip_suffix(b","));
    head.is_some_and(|head| {
        let mut members = head.split(|&byte| byte == b',').skip(1);
        members.next().is_none_or(|id| id.starts_with(b"\"id\":")) && members.next().is_none()
    }) && serde_json::from_slice::<&RawValue>(line).is_ok()
}

/// The finding for an answer that says that it belongs to another record.
fn other_id(case: &Case<'_>, answer: &str) -> Judgement {
    #[derive(Deserialize)]
    struct Identified<'a> {
        #[serde(borrow)]
        id: &'a RawValue,
    }
    let wanted = case.id.filter(|_| answer.trim_start().starts_with('{'))?;
    let given = Value::Json(
        serde_json::from_str::<Identified<'_>>(answer)
            .ok()?
            .id
            .get()
            .as_bytes(),
    );
    let detail = || {
        format!(
            "the answer has the id {}, not {}",
            excerpt(&given.text()),
            excerpt(&wanted.text())
        )
    };
    (given.unescaped() != wanted.unescaped())
        .then(|| Finding::new(Word::Fail, "the answer of another record", detail()))
}
