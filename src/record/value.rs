//! The value of a field, as it was written.

use std::borrow::Cow;

use super::number::whole_number;

/// A field's value, in UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// Valid JSON on one line.
    Json(&'a [u8]),
    /// Text from a format without types, such as CSV.
    Text(&'a [u8]),
}

impl<'a> Value<'a> {
    pub const NULL: Self = Self::Json(b"null");

    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        match self {
            Self::Json(bytes) | Self::Text(bytes) => bytes,
        }
    }

    #[inline]
    pub fn is_null(self) -> bool {
        matches!(self, Self::Json(b"null"))
    }

    /// The bytes without the quotes of a JSON string. Escapes stay as they are.
    #[inline(always)]
    pub fn plain_bytes(self) -> &'a [u8] {
        match self {
            Self::Json([b'"', inside @ .., b'"']) => inside,
            _ => self.bytes(),
        }
    }

    /// The content of a JSON string, or anything else as it was written.
    pub fn text(self) -> Cow<'a, str> {
        match self.unescaped() {
            Cow::Borrowed(bytes) => {
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
            }
            Cow::Owned(bytes) => Cow::Owned(without_surrogates(&bytes)),
        }
    }

    /// `None` unless the value is a whole number that `T` can hold.
    pub fn number<T: TryFrom<i128>>(self) -> Option<T> {
        whole_number(&self.text())?.try_into().ok()
    }

    /// [`Self::text`] with nothing lost: half a surrogate pair, as in `"\ud83d"`, becomes its three bytes.
    #[inline(always)]
    pub fn unescaped(self) -> Cow<'a, [u8]> {
        match self {
            Self::Json([b'"', plain @ .., b'"']) if !plain.contains(&b'\\') => Cow::Borrowed(plain),
            Self::Json(quoted @ [b'"', ..]) if let Ok(bytes) = unescape(quoted) => {
                Cow::Owned(bytes)
            }
            _ => Cow::Borrowed(self.bytes()),
        }
    }
}

/// Turns the two characters `\n` into a line break, and `\r\n` too.
pub fn with_line_breaks(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\\', text).is_none() {
        return Cow::Borrowed(text);
    }
    let text = String::from_utf8_lossy(text);
    Cow::Owned(
        text.replace(r"\r\n", "\n")
            .replace(r"\n", "\n")
            .into_bytes(),
    )
}

/// serde_json accepts half a surrogate pair only when it is asked for bytes.
fn unescape(quoted: &[u8]) -> serde_json::Result<Vec<u8>> {
    serde_json::from_slice(quoted).map(serde_bytes::ByteBuf::into_vec)
}

/// Puts one U+FFFD for each half of a surrogate pair, where the standard library would put three.
fn without_surrogates(bytes: &[u8]) -> String {
    const SURROGATE_LEAD: u8 = 0xed;
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        if chunk.invalid().starts_with(&[SURROGATE_LEAD]) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
    }
    text
}
