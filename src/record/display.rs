//! Text for people: its colours, and text from the input made fit for a message.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};

const EXCERPT_CHARS: usize = 40;
const CLIPPED_CHARS: usize = 200;

/// The start of a text, in quotes.
pub fn excerpt(text: &str) -> String {
    let (start, ellipsis) = shorten(text, EXCERPT_CHARS);
    let escaped = start.escape_debug().to_string().replace("\\\"", "\"");
    format!("'{escaped}'{ellipsis}")
}

/// As much of a text as is worth showing.
pub fn clipped(text: &str) -> String {
    clipped_to(text, CLIPPED_CHARS)
}

pub fn clipped_to(text: &str, max_chars: usize) -> String {
    let (start, ellipsis) = shorten(text, max_chars);
    format!("{start}{ellipsis}")
}

fn shorten(text: &str, max_chars: usize) -> (&str, &'static str) {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => (&text[..end], "..."),
        None => (text, ""),
    }
}

/// Escapes the characters that would steer a terminal or reorder its text.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    Cow::Owned(escaped)
}

fn is_unprintable(c: char) -> bool {
    let sets_direction = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_forbidden_in_xml = matches!(c, '\u{fffe}' | '\u{ffff}');
    c.is_control() || sets_direction || is_forbidden_in_xml
}

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

/// Paints text, or leaves it as it is.
#[derive(Clone, Copy, Default)]
pub struct Palette {
    pub is_on: bool,
}

impl Palette {
    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.is_on {
            format!("{style}{text}{style:#}")
        } else {
            text.to_string()
        }
    }

    /// [`Self::paint`] for the text that `push` appends to a line.
    #[inline]
    pub fn paint_onto(self, line: &mut String, style: Style, push: impl FnOnce(&mut String)) {
        let start = line.len();
        push(line);
        if self.is_on {
            let text = line.split_off(start);
            line.push_str(&self.paint(style, text));
        }
    }
}
