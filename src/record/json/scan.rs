//! Steps over JSON without building anything, several times as fast as serde_json.
//!
//! Each function takes where something starts, and gives where it ends or declines. None accepts
//! what serde_json rejects, and what they decline is left to that, which also words the errors.
//! `LINES` says whether line breaks and tabs may stand between the parts.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32};

use crate::record::masks::first_bit;

/// Deeper values are rare, and left to serde_json.
const MAX_DEPTH: usize = 16;
const LANES: usize = 32;
/// Most strings end within one short vector.
const SHORT_LANES: usize = 16;

/// The length of the value that `bytes` start with. Most are ids, which one vector measures.
///
/// Inlined, so that it is compiled for the CPU that `dispatch!` chose.
#[inline(always)]
pub fn value_length<S: Simd>(simd: S, bytes: &[u8], usual_length: usize) -> Option<usize> {
    let window = u8x32::load_array_ref(simd, bytes.first_chunk()?);
    let not_digits = (window - b'0').simd_gt(9).to_bitmask();
    if not_digits & 1 == 0 {
        let length = first_bit(not_digits, usual_length);
        let is_whole = length < LANES && !matches!(bytes[length], b'.' | b'e' | b'E');
        if is_whole && !starts_with(window, b'0') {
            return Some(length);
        }
    } else if starts_with(window, b'"') {
        // A bit after each stop but the opening quote.
        let length = first_bit((string_stops(window) & !1) << 1, usual_length);
        if length <= LANES && bytes[length - 1] == b'"' {
            return Some(length);
        }
    }
    skip_value_on_line(bytes)
}

/// Reading the byte itself would make the compiler load the vector byte by byte.
#[inline(always)]
fn starts_with<S: Simd>(window: u8x32<S>, byte: u8) -> bool {
    window.simd_eq(byte).to_bitmask() & 1 == 1
}

fn skip_value_on_line(bytes: &[u8]) -> Option<usize> {
    skip_value::<false>(bytes, 0)
}

#[inline(always)]
pub fn skip_value<const LINES: bool>(bytes: &[u8], at: usize) -> Option<usize> {
    skip_within::<LINES>(bytes, at, MAX_DEPTH)
}

/// A bit for each quote, backslash and control character, such as the zeros of the padding.
#[inline(always)]
fn string_stops<S: Simd>(window: u8x32<S>) -> u64 {
    (window.simd_lt(b' ') | window.simd_eq(b'"') | window.simd_eq(b'\\')).to_bitmask()
}

#[inline(always)]
fn skip_within<const LINES: bool>(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    match *bytes.get(at)? {
        b'0'..=b'9' => skip_number(bytes, at),
        b'"' => skip_string(bytes, at),
        b'-' => skip_number(bytes, at + 1),
        b'[' => skip_array::<LINES>(bytes, at, depth.checked_sub(1)?),
        b'{' => skip_object::<LINES>(bytes, at, depth.checked_sub(1)?),
        _ => skip_literal(bytes, at),
    }
}

fn skip_array<const LINES: bool>(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    items::<LINES>(
        bytes,
        at,
        #[inline(always)]
        |item| skip_within::<LINES>(bytes, item, depth),
    )
}

fn skip_object<const LINES: bool>(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    members::<LINES>(
        bytes,
        at,
        #[inline(always)]
        |_, value| skip_within::<LINES>(bytes, value, depth),
    )
}

/// Steps over an array. `skip_item` gets where each item starts, and gives where it ends.
#[inline(always)]
pub fn items<const LINES: bool>(
    bytes: &[u8],
    at: usize,
    skip_item: impl FnMut(usize) -> Option<usize>,
) -> Option<usize> {
    separated::<LINES>(bytes, at, *b"[]", skip_item)
}

/// Steps over an object. `skip_value` gets each name, with its quotes, and where its value starts.
#[inline(always)]
pub fn members<'a, const LINES: bool>(
    bytes: &'a [u8],
    at: usize,
    mut skip_value: impl FnMut(&'a [u8], usize) -> Option<usize>,
) -> Option<usize> {
    separated::<LINES>(
        bytes,
        at,
        *b"{}",
        #[inline(always)]
        |start| {
            let end = after(bytes, start, b'"').and_then(|_| skip_string(bytes, start))?;
            let value = skip_spaces::<LINES>(bytes, after(bytes, end, b':')?);
            skip_value(&bytes[start..end], value)
        },
    )
}

#[inline(always)]
fn separated<const LINES: bool>(
    bytes: &[u8],
    at: usize,
    [opening, closing]: [u8; 2],
    mut skip_part: impl FnMut(usize) -> Option<usize>,
) -> Option<usize> {
    let mut at = skip_spaces::<LINES>(bytes, after(bytes, at, opening)?);
    if let Some(end) = after(bytes, at, closing) {
        return Some(end);
    }
    loop {
        at = skip_part(at)?;
        match after(bytes, at, b',') {
            Some(next) => at = skip_spaces::<LINES>(bytes, next),
            None => return after(bytes, skip_spaces::<LINES>(bytes, at), closing),
        }
    }
}

/// Steps over one byte, if it is the `wanted` one.
#[inline(always)]
fn after(bytes: &[u8], at: usize, wanted: u8) -> Option<usize> {
    (bytes.get(at) == Some(&wanted)).then_some(at + 1)
}

fn skip_literal(bytes: &[u8], at: usize) -> Option<usize> {
    let literals = ["null", "true", "false"];
    let literal = literals
        .iter()
        .find(|word| bytes[at..].starts_with(word.as_bytes()))?;
    Some(at + literal.len())
}

/// Steps over a string without escapes.
#[inline(always)]
pub fn skip_plain_string(bytes: &[u8], at: usize) -> Option<usize> {
    let end = skip_ordinary_characters(bytes, after(bytes, at, b'"')?)?;
    after(bytes, end, b'"')
}

#[inline(always)]
fn skip_string(bytes: &[u8], at: usize) -> Option<usize> {
    let end = skip_ordinary_characters(bytes, at + 1)?;
    after(bytes, end, b'"').or_else(|| skip_rest_of_string(bytes, end))
}

fn skip_rest_of_string(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at = skip_ordinary_characters(bytes, at)?;
        at += match &bytes[at..] {
            [b'"', ..] => return Some(at + 1),
            [
                b'\\',
                b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't',
                ..,
            ] => r"\n".len(),
            [b'\\', b'u', a, b, c, d, ..]
                if [a, b, c, d].iter().all(|digit| digit.is_ascii_hexdigit()) =>
            {
                r"\u00b7".len()
            }
            _ => return None,
        };
    }
}

#[inline(always)]
fn skip_ordinary_characters(bytes: &[u8], mut at: usize) -> Option<usize> {
    while let Some(window) = bytes.get(at..)?.first_chunk::<SHORT_LANES>() {
        let stops = dispatch!(Level::baseline(), simd => {
            let window = u8x16::load_array_ref(simd, window);
            (window.simd_lt(b' ') | window.simd_eq(b'"') | window.simd_eq(b'\\')).to_bitmask()
        });
        if stops != 0 {
            return Some(at + stops.trailing_zeros() as usize);
        }
        at += SHORT_LANES;
    }
    let is_stop = |&byte: &u8| matches!(byte, ..b' ' | b'"' | b'\\');
    Some(at + bytes[at..].iter().position(is_stop)?)
}

#[inline(always)]
fn skip_number(bytes: &[u8], at: usize) -> Option<usize> {
    let mut at = after(bytes, at, b'0').or_else(|| skip_digits(bytes, at))?;
    if let Some(fraction) = after(bytes, at, b'.') {
        at = skip_digits(bytes, fraction)?;
    }
    if let Some(b'e' | b'E') = bytes.get(at) {
        let has_sign = matches!(bytes.get(at + 1), Some(b'+' | b'-'));
        at = skip_digits(bytes, at + 1 + usize::from(has_sign))?;
    }
    Some(at)
}

/// Steps over one or more digits. A vector measures them, since a loop would be mispredicted where
/// their number varies.
#[inline(always)]
fn skip_digits(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start;
    while let Some(window) = bytes.get(at..)?.first_chunk::<SHORT_LANES>() {
        let others = dispatch!(Level::baseline(), simd => {
            (u8x16::load_array_ref(simd, window) - b'0').simd_gt(9).to_bitmask()
        });
        if others != 0 {
            return Some(at + first_bit(others, 1)).filter(|&end| end > start);
        }
        at += SHORT_LANES;
    }
    let count = bytes[at..].iter().position(|byte| !byte.is_ascii_digit())?;
    Some(at + count).filter(|&end| end > start)
}

#[inline(always)]
pub fn skip_spaces<const LINES: bool>(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&byte) = bytes.get(at)
        && (byte == b' ' || LINES && matches!(byte, b'\n' | b'\r' | b'\t'))
    {
        at += 1;
    }
    at
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde::de::IgnoredAny;

    use super::*;

    const VALUE: &str = r#"-?[1-9](\.[0-9])?(e[+-]?1)?|0|true|null|"([a é]|\\[n"]|\\u0041){0,3}"|\[(\[[0-9], ?[0-9]\], ?){0,2}"X"\]|\{("a": ?\[\],)?"b":\{\}\}"#;

    fn skip(value: &[u8]) -> Option<usize> {
        let line = [value, b"\n"].concat();
        let padded = [&line[..], &[0; LANES]].concat();
        let length = dispatch!(Level::new(), simd => value_length(simd, &padded, 3));
        assert_eq!(length, skip_value::<false>(&line, 0));
        length.or_else(|| skip_value::<true>(&line, 0))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]

        #[test]
        fn a_value_is_stepped_over_and_a_damaged_one_only_as_far_as_it_is_json(
            value in VALUE,
            at: prop::sample::Index,
            damage in prop::sample::select(b"\"\\,:[]{} 0.eg\t\x01".to_vec()),
        ) {
            let mut value = value.into_bytes();
            prop_assert_eq!(skip(&value), Some(value.len()));
            *at.get_mut(&mut value) = damage;
            if let Some(length) = skip(&value) {
                prop_assert!(serde_json::from_slice::<IgnoredAny>(&value[..length]).is_ok());
            }
        }
    }
}
