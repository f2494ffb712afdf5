//! `--against`: a file of answers, which the workers take turns to read.

use std::io;
use std::path::Path;
use std::sync::MutexGuard;

use anyhow::Context;
use indicatif::ProgressBar;

use super::answer_lines::AnswerLines;
use crate::cli::files;
use crate::input::{self, Origin, ReadOptions};
use crate::pipeline::{FULL_BATCH, Turnstile};

pub struct AnswerFile {
    pub name: String,
    queue: Turnstile<Queue>,
}

/// The answers, and the number of the chunk whose turn it is to read them.
struct Queue {
    lines: AnswerLines,
    turn: u64,
}

impl AnswerFile {
    pub fn open(
        path: &Path,
        keys: &[&'static str],
        rows_key: Option<&'static str>,
        options: &ReadOptions,
    ) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let text = files::open(path, &ProgressBar::hidden()).with_context(|| name.clone())?;
        let lines = AnswerLines::new(input::decode(text), keys, rows_key, options);
        let queue = Turnstile::new(Queue { lines, turn: 0 });
        Ok(Self { name, queue })
    }

    /// Whether an answer is left once all the records have had theirs.
    pub fn has_more(&self) -> Result<bool, String> {
        let mut queue = self.queue.enter_when(|_| true);
        let next = queue.lines.append_next(1, &mut Vec::new());
        next.map_err(|error| self.describe(&error))
    }

    fn describe(&self, error: &io::Error) -> String {
        format!("{}: {error}", self.name)
    }
}

pub enum SavedAnswer<'a> {
    /// The answer, in UTF-8.
    Line(&'a [u8]),
    /// The file has ended.
    Missing,
    /// The read failed, for this reason.
    Unreadable(String),
}

/// The answers for the records of one chunk.
pub struct ChunkAnswers<'f> {
    file: &'f AnswerFile,
    /// The lock on the file, held until this chunk's last answer is read. Large answers are read a
    /// few at a time.
    turn: Option<MutexGuard<'f, Queue>>,
    /// How many rows each record has whose answer is still to be read.
    unread: std::vec::IntoIter<usize>,
    text: Vec<u8>,
    /// Where each answer in `text` ends.
    ends: Vec<usize>,
    /// How many of the answers in `text` have been handed out.
    given: usize,
    failure: Option<String>,
}

impl<'f> ChunkAnswers<'f> {
    /// Waits until the earlier chunks have read their answers. Every chunk must call this, or the
    /// later ones wait for ever.
    pub fn claim(
        file: &'f AnswerFile,
        chunk_number: u64,
        mut heights: Vec<usize>,
        origin: &Origin,
    ) -> Self {
        let turn = Some(file.queue.enter_when(|queue| queue.turn == chunk_number));
        if origin.is_past_the_end() {
            heights.clear();
        }
        let mut answers = Self {
            file,
            turn,
            unread: heights.into_iter(),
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
        while let Some(queue) = &mut self.turn
            && self.text.len() < FULL_BATCH
            && let Some(height) = self.unread.next()
        {
            match queue.lines.append_next(height, &mut self.text) {
                Ok(true) => self.ends.push(self.text.len()),
                outcome => {
                    self.failure = outcome.err().map(|error| self.file.describe(&error));
                    self.unread = Default::default();
                }
            }
        }
        if self.unread.len() == 0 {
            self.pass_turn();
        }
        if !self.text.is_ascii() {
            self.repair_utf8();
        }
    }

    fn pass_turn(&mut self) {
        if let Some(mut queue) = self.turn.take() {
            queue.turn += 1;
            self.file.queue.announce();
        }
    }

    fn repair_utf8(&mut self) {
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
