//! Steps over JSON values. Each function takes where a value starts, and gives where it ends or
//! declines. None accepts what serde_json rejects, and none crosses the end of a line.

use crate::input::cursor::Stops;
use crate::model::notation::digit_pair;

pub const STRING_STOPS: Stops = Stops {
    below: b' ',
    others: [b'"', b'\\'],
};

/// Deeper values are rare, and left to serde_json.
const MAX_DEPTH: usize = 16;

#[inline(always)]
pub fn value(bytes: &[u8], at: usize) -> Option<usize> {
    value_within(bytes, at, MAX_DEPTH)
}

#[inline(always)]
fn value_within(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    match bytes[at] {
        b'"' => string(bytes, at),
        b'0'..=b'9' => number(bytes, at),
        _ => other(bytes, at, depth),
    }
}

fn other(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    let close = match bytes[at] {
        b'[' => b']',
        b'{' => b'}',
        b'-' => return number(bytes, at + 1),
        _ => return literal(bytes, at),
    };
    let (depth, mut at) = (depth.checked_sub(1)?, spaces(bytes, at + 1));
    if bytes[at] == close {
        return Some(at + 1);
    }
    loop {
        if close == b'}' {
            at = after(bytes, string(bytes, at)?, b':')?;
        } else if bytes[at] == b'[' && depth > 0 {
            while let Some((_, length)) = digit_pair(&bytes[at..]) {
                at += length;
            }
            at = spaces(bytes, at);
        } else {
            while let [b'0'..=b'9', b',', b'0'..=b'9', ..] = bytes[at..] {
                at += 2;
            }
        }
        at = spaces(bytes, value_within(bytes, at, depth)?);
        if bytes[at] != b',' {
            return (bytes[at] == close).then_some(at + 1);
        }
        at = spaces(bytes, at + 1);
    }
}

#[inline(never)]
fn literal(bytes: &[u8], at: usize) -> Option<usize> {
    match bytes[at..] {
        [b't', b'r', b'u', b'e', ..] | [b'n', b'u', b'l', b'l', ..] => Some(at + 4),
        [b'f', b'a', b'l', b's', b'e', ..] => Some(at + 5),
        _ => None,
    }
}

/// An array of strings without escapes, whose contents go to `rows`.
#[inline(always)]
pub fn rows<'a>(bytes: &'a [u8], at: usize, rows: &mut Vec<&'a [u8]>) -> Option<usize> {
    let mut at = after(bytes, at, b'[')?;
    loop {
        let end = plain_string(bytes, at)?;
        rows.push(&bytes[at + 1..end - 1]);
        match after(bytes, end, b',') {
            Some(next) => at = next,
            None => return closing(bytes, end, b']'),
        }
    }
}

/// A string without escapes.
#[inline(always)]
pub fn plain_string(bytes: &[u8], at: usize) -> Option<usize> {
    let stop = (bytes[at] == b'"').then(|| STRING_STOPS.find(bytes, at + 1))?;
    (bytes[stop] == b'"').then_some(stop + 1)
}

#[inline(always)]
fn string(bytes: &[u8], at: usize) -> Option<usize> {
    let mut at = (bytes[at] == b'"').then_some(at + 1)?;
    loop {
        at = STRING_STOPS.find(bytes, at);
        at += match &bytes[at..] {
            [b'"', ..] => return Some(at + 1),
            [
                b'\\',
                b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't',
                ..,
            ] => 2,
            [b'\\', b'u', code @ ..] if code[..4].iter().all(u8::is_ascii_hexdigit) => 6,
            _ => return None,
        };
    }
}

#[inline(always)]
fn number(bytes: &[u8], at: usize) -> Option<usize> {
    let mut at = if bytes[at] == b'0' {
        at + 1
    } else {
        digits(bytes, at)?
    };
    if bytes[at] == b'.' {
        at = digits(bytes, at + 1)?;
    }
    if matches!(bytes[at], b'e' | b'E') {
        at = digits(
            bytes,
            at + 1 + usize::from(matches!(bytes[at + 1], b'+' | b'-')),
        )?;
    }
    Some(at)
}

#[inline(always)]
fn digits(bytes: &[u8], at: usize) -> Option<usize> {
    bytes[at..]
        .iter()
        .position(|byte| !byte.is_ascii_digit())
        .filter(|&count| count > 0)
        .map(|count| at + count)
}

/// A punctuation mark, with any spaces around it.
#[inline(always)]
pub fn after(bytes: &[u8], at: usize, mark: u8) -> Option<usize> {
    closing(bytes, at, mark).map(|next| spaces(bytes, next))
}

/// A punctuation mark, with any spaces before it.
#[inline(always)]
fn closing(bytes: &[u8], at: usize, mark: u8) -> Option<usize> {
    if bytes[at] == mark {
        return Some(at + 1);
    }
    let at = spaces(bytes, at);
    (bytes[at] == mark).then_some(at + 1)
}

#[inline(always)]
pub fn spaces(bytes: &[u8], mut at: usize) -> usize {
    while bytes[at] == b' ' {
        at += 1;
    }
    at
}
