//! The items of an array that is known to be valid JSON.

use super::nesting::Nesting;
use super::scan;

/// Gives the items up to the next closing bracket. After an array that was
/// [entered](Self::enter_array) has ended, it goes on with the one around it.
#[derive(Clone)]
pub struct Items<'a> {
    rest: &'a [u8],
}

impl<'a> Items<'a> {
    /// `None` if the value is not an array.
    pub fn new(json: &'a [u8]) -> Option<Self> {
        let rest = json.trim_ascii_start().strip_prefix(b"[")?;
        Some(Self { rest })
    }

    /// Steps into the next item if that is an array, and says whether it was.
    #[inline]
    pub fn enter_array(&mut self) -> bool {
        self.skip_separator();
        let Some(inside) = self.rest.strip_prefix(b"[") else {
            return false;
        };
        self.rest = inside;
        true
    }

    #[inline]
    fn skip_separator(&mut self) {
        while let [b',' | b' ' | b'\t' | b'\r' | b'\n', rest @ ..] = self.rest {
            self.rest = rest;
        }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        self.skip_separator();
        let length = match self.rest {
            [b']', rest @ ..] => {
                self.rest = rest;
                return None;
            }
            [b'"', ..] => string_length(self.rest),
            [b'[' | b'{', ..] => scan::skip_value::<true>(self.rest, 0)
                .unwrap_or_else(|| Nesting::value_length(self.rest)),
            scalar => scalar
                .iter()
                .position(|&byte| matches!(byte, b',' | b']' | ..=b' '))?,
        };
        self.rest.split_off(..length)
    }
}

#[inline]
fn string_length(json: &[u8]) -> usize {
    match json {
        // Most strings are single cells, which are not worth a search.
        [_, b'"', ..] => 2,
        [_, cell, b'"', ..] if *cell != b'\\' => 3,
        _ => scan::skip_plain_string(json, 0).unwrap_or_else(|| Nesting::value_length(json)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::value::RawValue;

    use super::*;

    const ITEM: &str =
        r#"-?[1-9]{1,2}|null|"([a\],]|\\["\\]){0,3}"|\[("\]", )?\[\]\]|\{"a":\[1\]\}"#;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn the_items_are_those_of_serde_json(items in prop::collection::vec(ITEM, 0..5), gap in "[ \n]?,[ \t]?") {
            let json = format!("[{}]", items.join(&gap));
            let parsed: Vec<&RawValue> = serde_json::from_str(&json).unwrap();
            let wanted = parsed.iter().map(|item| item.get().as_bytes());
            prop_assert!(Items::new(json.as_bytes()).unwrap().eq(wanted));
        }
    }
}
