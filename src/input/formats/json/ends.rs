//! Where a JSON file can be cut: after a value at the top, or after an item of a list of records.

use std::ops::ControlFlow;

use serde::de::IgnoredAny;

use crate::input::lines::{WhichEnd, is_blank};
use crate::record::json::Nesting;
use crate::record::unreadable;
use crate::rules::Error;

/// Whether the text starts with an array whose first item is an object.
pub fn opens_a_list(json: &[u8]) -> bool {
    json.strip_prefix(b"[")
        .is_some_and(|inside| inside.trim_ascii_start().starts_with(b"{"))
}

/// Whether the `[` at the start is followed by a value and then by `,` or `]`, as in a list. `None`
/// if the text ends before that shows.
pub fn goes_on_as_a_list(json: &[u8]) -> Option<bool> {
    let inside = json.trim_ascii_start().strip_prefix(b"[")?;
    let mut values = serde_json::Deserializer::from_slice(inside).into_iter::<IgnoredAny>();
    match values.next()? {
        Ok(_) => {
            let next = inside[values.byte_offset()..].trim_ascii_start().first()?;
            Some(b",]".contains(next))
        }
        Err(error) if error.is_eof() => None,
        Err(_) => Some(inside.trim_ascii_start().starts_with(b"]")),
    }
}

#[derive(Default)]
pub struct Ends {
    /// The state after the bytes that have been searched.
    nesting: Nesting,
    is_in_list: bool,
    /// Whether the last end that was found is in a list.
    pub is_cut_in_list: bool,
}

impl Ends {
    pub fn find(&mut self, bytes: &[u8], from: usize, which: WhichEnd) -> Option<usize> {
        let mut end = None;
        let _ = self.nesting.scan(&bytes[from..], |index, depth| {
            let at = from + index;
            let is_end = match (depth, bytes[at]) {
                (0, _) => {
                    self.is_in_list = false;
                    true
                }
                (1, b']' | b'}') => self.is_in_list,
                (2, b'{') if !self.is_in_list => {
                    self.is_in_list = bytes[..at].trim_ascii_end().ends_with(b"[");
                    false
                }
                _ => false,
            };
            if is_end {
                end = Some(at + 1);
                self.is_cut_in_list = self.is_in_list;
            }
            if is_end && which == WhichEnd::First {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        end
    }

    /// Where the first record starts, in bytes that follow an end.
    pub fn record_start(&self, bytes: &[u8]) -> usize {
        let mut rest = bytes.trim_ascii_start();
        let is_punctuation = if self.is_cut_in_list {
            rest.starts_with(b",")
        } else {
            opens_a_list(rest)
        };
        if is_punctuation {
            rest = rest[1..].trim_ascii_start();
        }
        bytes.len() - rest.len()
    }

    /// Whether the first record breaks before the limit. After a lost quote or bracket no end may
    /// ever come, and that must not pass for a large record.
    pub fn has_syntax_error(&self, bytes: &[u8], limit: usize) -> bool {
        let record = &bytes[self.record_start(bytes)..];
        let within_limit = &record[..record.len().min(limit)];
        let mut values =
            serde_json::Deserializer::from_slice(within_limit).into_iter::<IgnoredAny>();
        matches!(values.next(), Some(Err(error)) if !error.is_eof())
    }

    pub fn fault_at_end(&self, rest: &[u8]) -> Option<Error> {
        let detail = "not JSON: the file ends before the ] of its list";
        (self.is_cut_in_list && is_blank(rest)).then(|| unreadable(detail))
    }
}
