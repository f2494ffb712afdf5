//! Lines of text, and the ones that hold no record.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use memchr::{memchr, memchr_iter, memrchr_iter};

use super::options::ReadOptions;
use crate::rules::Size;

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Markdown puts this above and below a block of data.
pub const FENCE: &[u8] = b"```";
/// This many bytes at the start of a line decide whether it is a comment.
pub const COMMENT_MARK_LENGTH: usize = 3;

/// The line that starts at `at`, without its end, and where the next one starts.
#[inline]
pub fn line_at(bytes: &[u8], at: usize) -> (&[u8], usize) {
    let next = memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length + 1);
    (without_end(&bytes[at..next]), next)
}

#[inline]
pub fn without_end(line: &[u8]) -> &[u8] {
    match line {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\n' | b'\r'] | text => text,
    }
}

/// The lines of `bytes`, without their ends.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut at = 0;
    std::iter::from_fn(move || {
        if at == bytes.len() {
            return None;
        }
        let (line, next) = line_at(bytes, at);
        at = next;
        Some(line)
    })
}

/// The bytes in the blank lines and comments at the start.
pub fn skipped_length(bytes: &[u8], options: &ReadOptions) -> usize {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .take_while(|line| is_skipped(without_end(line), options))
        .map(<[u8]>::len)
        .sum()
}

/// Whether a line is blank or a comment.
#[inline]
pub fn is_skipped(line: &[u8], options: &ReadOptions) -> bool {
    is_blank(line) || is_comment(line, options)
}

#[inline]
pub fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii_start().is_empty()
}

#[inline]
pub fn is_comment(line: &[u8], options: &ReadOptions) -> bool {
    let mark = match line {
        [b'#', b' ', ..] => "#",
        [b'/', b'/', b' ', ..] => "/",
        [b'`', ..] if line.starts_with(FENCE) => "`",
        // An editor has trimmed these, unless they can be rows.
        b"#" if !options.syntax.takes_any_shape() => "#",
        b"//" if !options.syntax.takes_any_shape() => "/",
        _ => return false,
    };
    options.cells.symbols().map_cell(mark).is_none()
}

/// Whether a comment could as well be a row, in a file that writes some cell as `#`.
pub fn may_be_a_row(comment: &[u8], options: &ReadOptions) -> bool {
    if !comment.starts_with(b"# ") {
        return false;
    }
    let cells = &options.cells;
    let row = cells.symbols().map_row(comment);
    let fits = |size: Size| [size.columns, size.cells()].contains(&count_spaced_cells(&row));
    let mut parts = row.split(|byte| b"#/".contains(byte));
    parts.all(|part| cells.has_only_cells(part)) && options.syntax.size.is_none_or(fits)
}

/// The cells in a line that has spaces between them, and perhaps `/` between its rows.
pub fn count_spaced_cells(line: &[u8]) -> usize {
    let cells = line.split(|byte| b" /".contains(byte));
    cells.filter(|cell| !cell.is_empty()).count()
}

/// Joining files with `cat` leaves their byte order marks at the starts of lines.
pub fn without_byte_order_mark(line: &[u8]) -> &[u8] {
    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)
}

pub fn count_lines(bytes: &[u8]) -> u64 {
    memchr_iter(b'\n', bytes).count() as u64
}

/// [`count_lines`], and in the same pass whether the bytes are ASCII, which spares checking them as UTF-8.
pub fn count_lines_and_check_ascii(bytes: &[u8]) -> (u64, bool) {
    const LAST_ASCII: u8 = 0x7f;
    let (blocks, rest) = bytes.as_chunks();
    let (lines, is_ascii) = dispatch!(Level::new(), simd => {
        let mut lines = 0;
        let mut all_bits = u8x64::splat(simd, 0);
        for block in blocks {
            let block = u8x64::load_array_ref(simd, block);
            lines += u64::from(block.simd_eq(b'\n').to_bitmask().count_ones());
            all_bits |= block;
        }
        (lines, all_bits.simd_le(LAST_ASCII).all_true())
    });
    (lines + count_lines(rest), is_ascii && rest.is_ascii())
}

#[derive(Clone, Copy, PartialEq)]
pub enum WhichEnd {
    /// The end of a record past the limit, whose start has been dropped.
    First,
    /// The end of the last whole record in the buffer.
    Last,
}

impl WhichEnd {
    /// Tries the ends of the lines from `from` on, in this order, until one gives a place to cut.
    pub fn among_lines(
        self,
        bytes: &[u8],
        from: usize,
        mut cut: impl FnMut(usize) -> Option<usize>,
    ) -> Option<usize> {
        let cut_after = |line_break: usize| cut(from + line_break + 1);
        match self {
            Self::First => memchr_iter(b'\n', &bytes[from..]).find_map(cut_after),
            Self::Last => memrchr_iter(b'\n', &bytes[from..]).find_map(cut_after),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn one_pass_gives_what_two_would(text in "[a\n]{0,150}é?[a\n]{0,150}") {
            let wanted = (text.matches('\n').count() as u64, text.is_ascii());
            prop_assert_eq!(super::count_lines_and_check_ascii(text.as_bytes()), wanted);
        }
    }
}
