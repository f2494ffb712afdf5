//! Steps over a JSON value on one line, in padded bytes.
//!
//! Each function takes where something starts, and gives where it ends or declines. None accepts
//! what serde_json rejects.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use crate::record::masks::first_bit;

/// Deeper values are rare, and left to serde_json.
const MAX_DEPTH: usize = 16;
const LANES: usize = 32;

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
    skip_value(bytes)
}

/// Reading the byte itself would make the compiler load the vector byte by byte.
#[inline(always)]
fn starts_with<S: Simd>(window: u8x32<S>, byte: u8) -> bool {
    window.simd_eq(byte).to_bitmask() & 1 == 1
}

fn skip_value(bytes: &[u8]) -> Option<usize> {
    skip_within(bytes, 0, MAX_DEPTH)
}

/// A bit for each quote, backslash and control character, such as the zeros of the padding.
#[inline(always)]
fn string_stops<S: Simd>(window: u8x32<S>) -> u64 {
    (window.simd_lt(b' ') | window.simd_eq(b'"') | window.simd_eq(b'\\')).to_bitmask()
}

#[inline(always)]
fn skip_within(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    match bytes[at] {
        b'0'..=b'9' => skip_number(bytes, at),
        b'"' => skip_string(bytes, at),
        b'-' => skip_number(bytes, at + 1),
        b'[' => skip_array(bytes, at, depth.checked_sub(1)?),
        b'{' => skip_object(bytes, at, depth.checked_sub(1)?),
        _ => skip_literal(bytes, at),
    }
}

fn skip_array(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    let mut at = skip_spaces(bytes, at + 1);
    if bytes[at] == b']' {
        return Some(at + 1);
    }
    loop {
        at = skip_within(bytes, at, depth)?;
        match bytes[at] {
            b',' => at = skip_spaces(bytes, at + 1),
            b']' => return Some(at + 1),
            _ => return None,
        }
    }
}

fn skip_object(bytes: &[u8], at: usize, depth: usize) -> Option<usize> {
    let mut at = skip_spaces(bytes, at + 1);
    if bytes[at] == b'}' {
        return Some(at + 1);
    }
    while bytes[at] == b'"' {
        at = skip_string(bytes, at)?;
        if bytes[at] != b':' {
            return None;
        }
        at = skip_within(bytes, skip_spaces(bytes, at + 1), depth)?;
        match bytes[at] {
            b',' => at = skip_spaces(bytes, at + 1),
            b'}' => return Some(at + 1),
            _ => return None,
        }
    }
    None
}

fn skip_literal(bytes: &[u8], at: usize) -> Option<usize> {
    let literals = ["null", "true", "false"];
    let literal = literals
        .iter()
        .find(|word| bytes[at..].starts_with(word.as_bytes()))?;
    Some(at + literal.len())
}

#[inline]
fn skip_string(bytes: &[u8], at: usize) -> Option<usize> {
    let mut at = at + 1;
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

#[inline]
fn skip_ordinary_characters(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let window = bytes[at..].first_chunk::<LANES>()?;
        let stops =
            dispatch!(Level::baseline(), simd => string_stops(u8x32::load_array_ref(simd, window)));
        if stops != 0 {
            return Some(at + stops.trailing_zeros() as usize);
        }
        at += LANES;
    }
}

#[inline]
fn skip_number(bytes: &[u8], at: usize) -> Option<usize> {
    let mut at = if bytes[at] == b'0' {
        at + 1
    } else {
        skip_digits(bytes, at)?
    };
    if bytes[at] == b'.' {
        at = skip_digits(bytes, at + 1)?;
    }
    if matches!(bytes[at], b'e' | b'E') {
        let has_sign = matches!(bytes[at + 1], b'+' | b'-');
        at = skip_digits(bytes, at + 1 + usize::from(has_sign))?;
    }
    Some(at)
}

/// At least one.
#[inline]
fn skip_digits(bytes: &[u8], at: usize) -> Option<usize> {
    let count = bytes[at..].iter().position(|byte| !byte.is_ascii_digit())?;
    (count > 0).then_some(at + count)
}

#[inline]
fn skip_spaces(bytes: &[u8], mut at: usize) -> usize {
    while bytes[at] == b' ' {
        at += 1;
    }
    at
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde::de::IgnoredAny;

    use super::*;
    use crate::input::buffer::PADDING;

    const VALUE: &str = r#"-?[1-9](\.[0-9])?(e[+-]?1)?|0|true|null|"([a é]|\\[n"]|\\u0041){0,3}"|\[(\[[0-9], ?[0-9]\], ?){0,2}"X"\]|\{("a": ?\[\],)?"b":\{\}\}"#;

    fn skip(value: &[u8]) -> Option<usize> {
        let padded = [value, b"\n", &[0; PADDING]].concat();
        dispatch!(Level::new(), simd => value_length(simd, &padded, 3))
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
