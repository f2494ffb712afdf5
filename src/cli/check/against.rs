//! `--against`: an answer on each line of a file, or in each row of a table, which the workers take turns to read.

use std::io::{self, BufRead, BufReader, Read, Take};
use std::path::Path;
use std::sync::MutexGuard;

use anyhow::Context;
use csv::ByteRecord;
use indicatif::ProgressBar;

use crate::cli::files;
use crate::input::{self, Origin, ReadOptions};
use crate::judge::{AnswerTable, is_blank};
use crate::pipeline::{FULL_BATCH, Turnstile};
use crate::record::Syntax;

const READ_SIZE: usize = 128 << 10;
/// A small record can have a large result, so an answer may be this long whatever the limit on records.
const MIN_LINE_LIMIT: usize = 64 << 20;

pub struct AnswerFile {
    pub name: String,
    lines: Turnstile<AnswerLines>,
}

type AnswerText = BufReader<Box<dyn Read + Send>>;

struct AnswerLines {
    text: AnswerText,
    /// Until the first line has been read: the keys that would make it a header.
    keys: Option<Vec<&'static str>>,
    /// It takes the text over.
    table: Option<(AnswerTable, csv::Reader<Take<AnswerText>>)>,
    syntax: Syntax,
    max_length: u64,
    /// The number of the chunk whose answers come next.
    turn: u64,
}

impl AnswerFile {
    pub fn open(path: &Path, keys: &[&'static str], options: &ReadOptions) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let text = files::open(path, &ProgressBar::hidden()).with_context(|| name.clone())?;
        let lines = AnswerLines {
            text: BufReader::with_capacity(READ_SIZE, input::decode(text)),
            keys: Some(keys.into()),
            table: None,
            syntax: options.syntax,
            max_length: options.limit.saturating_mul(2).max(MIN_LINE_LIMIT) as u64,
            turn: 0,
        };
        let lines = Turnstile::new(lines);
        Ok(Self { name, lines })
    }

    /// Whether an answer is left once all the records have had theirs.
    pub fn has_more(&self) -> Result<bool, String> {
        self.lines
            .enter_when(|_| true)
            .append_next(&mut Vec::new())
            .map_err(|error| self.describe(&error))
    }

    fn describe(&self, error: &io::Error) -> String {
        format!("{}: {error}", self.name)
    }
}

impl AnswerLines {
    /// Appends the next answer, and says whether there was one.
    fn append_next(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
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
        let is_line = self.append_line(out)?;
        let header = |keys: Vec<&str>| AnswerTable::with_header(&out[start..], &keys);
        let Some(table) = self.keys.take().and_then(header) else {
            return Ok(is_line);
        };
        out.truncate(start);
        let text = std::mem::replace(&mut self.text, BufReader::new(Box::new(io::empty())));
        let rows = table.rows(text.take(0));
        self.table = Some((table, rows));
        self.append_next(out)
    }

    /// Appends the next line that is not blank, without its end, and says whether there was one.
    fn append_line(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        let start = out.len();
        loop {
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
            if !is_blank(&out[start..], &self.syntax) {
                return Ok(true);
            }
            out.truncate(start);
        }
    }
}

pub enum SavedAnswer<'a> {
    /// In UTF-8.
    Line(&'a [u8]),
    /// The file has ended.
    Missing,
    /// The read failed, for this reason.
    Unreadable(String),
}

/// The answers for the records of one chunk.
pub struct ChunkAnswers<'f> {
    file: &'f AnswerFile,
    /// Held until the last of the answers has been read. Large ones are read a few at a time.
    turn: Option<MutexGuard<'f, AnswerLines>>,
    unread: usize,
    text: Vec<u8>,
    /// Where each answer in `text` ends.
    ends: Vec<usize>,
    /// How many of those have been given out.
    given: usize,
    failure: Option<String>,
}

impl<'f> ChunkAnswers<'f> {
    /// Waits until the chunks before this one have read theirs. Every chunk must claim its answers.
    pub fn claim(file: &'f AnswerFile, chunk_number: u64, records: usize, origin: &Origin) -> Self {
        let turn = Some(file.lines.enter_when(|lines| lines.turn == chunk_number));
        let unread = if origin.is_past_the_end() { 0 } else { records };
        let mut answers = Self {
            file,
            turn,
            unread,
            text: Vec::new(),
            ends: Vec::new(),
            given: 0,
            failure: None,
        };
        answers.refill();
        answers
    }

    pub fn next(&mut self) -> SavedAnswer<'_> {
        if self.given == self.ends.len() {
            self.refill();
        }
        let Some(&end) = self.ends.get(self.given) else {
            return self
                .failure
                .take()
                .map_or(SavedAnswer::Missing, SavedAnswer::Unreadable);
        };
        let start = self.given.checked_sub(1).map_or(0, |last| self.ends[last]);
        self.given += 1;
        SavedAnswer::Line(&self.text[start..end])
    }

    fn refill(&mut self) {
        self.text.clear();
        self.ends.clear();
        self.given = 0;
        while let Some(lines) = &mut self.turn
            && self.unread > 0
            && self.text.len() < FULL_BATCH
        {
            match lines.append_next(&mut self.text) {
                Ok(true) => {
                    self.unread -= 1;
                    self.ends.push(self.text.len());
                }
                Ok(false) => self.unread = 0,
                Err(error) => {
                    self.failure = Some(self.file.describe(&error));
                    self.unread = 0;
                }
            }
        }
        if self.unread == 0 {
            self.pass_turn();
        }
        if !self.text.is_ascii() {
            self.mend_utf8();
        }
    }

    fn pass_turn(&mut self) {
        if let Some(mut lines) = self.turn.take() {
            lines.turn += 1;
            self.file.lines.announce();
        }
    }

    fn mend_utf8(&mut self) {
        let written = std::mem::take(&mut self.text);
        let mut start = 0;
        for end in &mut self.ends {
            let line = String::from_utf8_lossy(&written[start..*end]);
            self.text.extend_from_slice(line.as_bytes());
            start = std::mem::replace(end, self.text.len());
        }
    }
}

impl Drop for ChunkAnswers<'_> {
    fn drop(&mut self) {
        self.pass_turn();
    }
}
