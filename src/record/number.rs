//! How people and their programs write whole numbers.

/// What word processors and web pages put in place of `-`.
const MINUS_SIGNS: [char; 13] = [
    '-', '\u{ad}', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2015}',
    '\u{2043}', '\u{2212}', '\u{fe58}', '\u{fe63}', '\u{ff0d}',
];
/// From here on, a number that has been a float may have lost its last digits.
const FIRST_INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Reads `3`, or `3.0`, `3.` and `3.000e+00` as pandas and numpy write it.
/// A number too large to hold is still whole, and outside every range.
pub fn whole_number(text: &str) -> Option<i128> {
    let text = text.trim();
    let (sign, unsigned) = match text.strip_prefix(MINUS_SIGNS) {
        Some(unsigned) => (-1, unsigned),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    if let Some(digits) = whole_digits(unsigned) {
        return Some(sign * digits.parse().unwrap_or(i128::MAX));
    }
    // Rust would also parse `inf`, and a second sign.
    if !unsigned.starts_with(|first: char| first.is_ascii_digit()) || !unsigned.contains(['e', 'E'])
    {
        return None;
    }
    let float: f64 = unsigned.parse().ok()?;
    (float.fract() == 0.0 && float < FIRST_INEXACT).then(|| sign * float as i128)
}

/// The digits of `040` or `040.0`.
pub fn whole_digits(text: &str) -> Option<&str> {
    let (digits, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_whole = !digits.is_empty()
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    is_whole.then_some(digits)
}

/// `1` for `1.0`. `None` unless the text is a whole number that is written as a float.
pub fn without_fraction(text: &str) -> Option<String> {
    if !text.contains(['.', 'e', 'E']) {
        return None;
    }
    Some(whole_number(text)?.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_numbers_are_read() {
        for text in [
            "-3",
            "−3.",
            " -3.00 ",
            "-3.000000000000000000e+00",
            "-30E-1",
        ] {
            assert_eq!(whole_number(text), Some(-3), "{text}");
        }
        assert_eq!(
            whole_number("18446744073709551615.0"),
            Some(u64::MAX.into())
        );
        for text in [
            "", "-", ".", ".0", "3.5", "3.0.0", "35e-1", "--3e0", "inf", "1e999", "1.2e18", "3 4",
        ] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
