//! What tells the formats apart.

use super::page::PageLine;
use super::pieces::ByteSet;
use crate::record::{Out, Report, Value};

/// In every format a record is its line number, its id, its report and its kept fields, in that order.
pub trait Format: Copy {
    /// What follows the kept fields.
    const END: &[u8];

    /// What comes before the line number.
    fn opening(self, file: Option<&str>) -> Vec<u8>;

    /// Puts all that is between the line number and the report.
    fn put_id(self, id: Option<Value<'_>>, out: &mut Vec<u8>);

    /// The fast twin of [`Self::put_id`]. It may decline an id.
    fn copy_id(self, id: Option<Value<'_>>, line: &mut PageLine<'_>) -> Option<()>;

    fn put_report(self, report: &impl Report, out: &mut impl Out);

    fn put_kept<'a>(
        self,
        fields: impl Iterator<Item = (&'a str, Option<Value<'a>>)>,
        out: &mut Vec<u8>,
    );
}

static HARMLESS: ByteSet =
    ByteSet::of(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz -./:_");

/// The text of a number or a name such as `game-7`, which neither a spreadsheet nor a terminal acts on.
#[inline(always)]
pub fn harmless_text(value: Value<'_>) -> Option<&[u8]> {
    let text = match value {
        Value::Json(number @ [b'0'..=b'9', ..]) => return Some(number),
        Value::Json([b'"', text @ .., b'"']) | Value::Text(text) => text,
        Value::Json(_) => return None,
    };
    let is_harmless = text.iter().all(|&byte| HARMLESS.contains(byte));
    (is_harmless && !matches!(text.first(), Some(b' ' | b'-'))).then_some(text)
}
