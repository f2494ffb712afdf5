//! What an output record takes over from its input record.

use crate::record::{Key, Record, Value};

#[derive(Clone, Copy)]
pub struct Head<'a> {
    pub line: u64,
    pub id: Option<Value<'a>>,
    pub kept: &'a [(&'a str, Value<'a>)],
}

impl<'a> Head<'a> {
    #[inline]
    pub fn of(record: &'a Record<'a>) -> Self {
        Self {
            line: record.line,
            id: record.get(Key::ID),
            kept: &record.kept,
        }
    }

    /// The kept fields with these names, in their order, or all of them if there are no names.
    pub(super) fn kept_fields(
        self,
        names: &'a [String],
    ) -> impl Iterator<Item = (&'a str, Option<Value<'a>>)> {
        let value_of = move |wanted: &str| {
            self.kept
                .iter()
                .find(|(name, _)| *name == wanted)
                .map(|&(_, value)| value)
        };
        let named = names
            .iter()
            .map(move |name| (name.as_str(), value_of(name)));
        let all = if names.is_empty() { self.kept } else { &[] };
        named.chain(all.iter().map(|&(name, value)| (name, Some(value))))
    }
}
