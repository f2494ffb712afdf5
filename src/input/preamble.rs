//! The top of a file, from which its format and its header are told.
//!
//! The blank lines and comments before the first record are dropped as they arrive, so that no
//! number of them counts against the limit on a record. Only the last few stay, as its headings.

use super::formats::beyond_headings;
use super::lines::{is_comment, may_be_a_row, without_end};
use super::options::ReadOptions;

/// This many comments are remembered, since one of them may be a header, as numpy writes it.
const MAX_COMMENTS: usize = 20;
const MAX_COMMENT_LENGTH: usize = 64 << 10;

#[derive(Default)]
pub struct Preamble {
    /// The bytes at the start of the buffer that have been looked at, but must stay.
    pub held: usize,
    /// How many of the held bytes come before a line such as `   ` or `# . .`, which may prove to be
    /// a row once the format is known.
    rowless: usize,
    /// A line that is neither blank nor a comment has come.
    pub is_over: bool,
    /// The first comments, without their line ends.
    pub comments: Vec<Vec<u8>>,
}

impl Preamble {
    /// Looks at the new ones among `lines`, and says how many bytes the caller must drop from their start.
    pub fn scan(&mut self, lines: &[u8], options: &ReadOptions) -> usize {
        for line in lines[self.held..].split_inclusive(|&byte| byte == b'\n') {
            let text = without_end(line);
            let is_comment = is_comment(text, options);
            if is_comment {
                self.remember(text);
            } else if !text.trim_ascii().is_empty() {
                self.is_over = true;
                break;
            }
            let is_no_row = text.is_empty() || is_comment && !may_be_a_row(text, options);
            if is_no_row && self.rowless == self.held {
                self.rowless += line.len();
            }
            self.held += line.len();
        }
        let dropped = beyond_headings(&lines[..self.rowless]);
        self.rowless -= dropped;
        self.held -= dropped;
        dropped
    }

    /// Gives up the held bytes, and says how many the caller must drop.
    pub fn release(&mut self) -> usize {
        self.rowless = 0;
        std::mem::take(&mut self.held)
    }

    fn remember(&mut self, comment: &[u8]) {
        if self.comments.len() < MAX_COMMENTS {
            self.comments
                .push(comment[..comment.len().min(MAX_COMMENT_LENGTH)].to_vec());
        }
    }
}

#[derive(Clone, Copy)]
pub struct Top<'a> {
    pub bytes: &'a [u8],
    /// No more lines will be shown, and the last one may lack its end.
    pub is_all: bool,
    pub first_line: u64,
    /// The first comments of the file, which may have been dropped from `bytes`.
    pub comments: &'a [Vec<u8>],
}
