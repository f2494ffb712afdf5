//! Steps over a JSON value on one line, in padded bytes.
//!
//! Each function takes where something starts, and gives where it ends or declines. None accepts
//! what serde_json rejects.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use crate::input::moves::split_digit_pair;

/// Deeper values are rare, and left to serde_json.
const MAX_DEPTH: usize = 16;
const LANES: usize = 32;

#[inline]
pub fn skip_value(bytes: &[u8], at: usize) -> Option<usize> {
    skip_within(bytes, at, MAX_DEPTH)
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
        at = match split_digit_pair(&bytes[at..]) {
            Some((_, rest)) => bytes.len() - rest.len(),
            None => skip_within(bytes, at, depth)?,
        };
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

/// Up to a quote, a backslash or a control character, such as the zeros of the padding.
#[inline]
fn skip_ordinary_characters(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let window = bytes[at..].first_chunk::<LANES>()?;
        let stops = dispatch!(Level::baseline(), simd => {
            let window = u8x32::load_array_ref(simd, window);
            (window.simd_lt(b' ') | window.simd_eq(b'"') | window.simd_eq(b'\\')).to_bitmask()
        });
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
        skip_value(&[value, b"\n", &[0; PADDING]].concat(), 0)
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
