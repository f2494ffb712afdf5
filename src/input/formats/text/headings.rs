//! Comments such as `# game 1` and `# game 2`, which show two games that lack a blank line between them.

use memchr::memchr;

use crate::input::ReadOptions;
use crate::input::lines::{is_comment, lines};
use crate::record::{excerpt, unreadable};
use crate::rules::Error;

/// A comment counts as a heading if it starts within this many bytes above its record.
const REACH: usize = 4 << 10;

/// How many bytes at the start of these lines are too far above the next line to be its heading.
/// They may be dropped, so that no number of comments counts against the limit on a record.
pub fn beyond_headings(comments: &[u8]) -> usize {
    let Some(last_too_far) = comments.len().checked_sub(REACH + 1) else {
        return 0;
    };
    let rest_of_line = memchr(b'\n', &comments[last_too_far..]);
    rest_of_line.map_or(comments.len(), |length| last_too_far + length + 1)
}

/// Fails if a comment among the `moves` repeats one of the comments `above` the record, but for its digits.
pub fn refuse_second_heading(
    above: &[u8],
    moves: &[u8],
    options: &ReadOptions,
) -> Result<(), Error> {
    let headings = &above[beyond_headings(above)..];
    let is_heading = |comment: &&[u8]| {
        lines(headings).any(|heading| without_digits(heading).eq(without_digits(comment)))
    };
    let mut comments = lines(moves).filter(|line| is_comment(line, options));
    let Some(second) = comments.find(is_heading) else {
        return Ok(());
    };
    let found = excerpt(&String::from_utf8_lossy(second));
    Err(unreadable(format!(
        "{found} looks like the heading of another game; a blank line must separate records"
    )))
}

fn without_digits(line: &[u8]) -> impl Iterator<Item = &u8> {
    let text = line.trim_ascii_end();
    text.iter().filter(|byte| !byte.is_ascii_digit())
}
