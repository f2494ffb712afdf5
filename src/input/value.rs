//! Reads a record that is already one JSON value, as Python passes it.

use bumpalo::Bump;

use super::formats::read_value;
use super::{Parser, ReadOptions, check_utf8, too_large};
use crate::record::Record;

/// Reads the value as a line of JSON Lines is read.
pub fn with_record<T>(
    json: &[u8],
    options: &ReadOptions,
    take: impl FnOnce(&Record<'_>) -> T,
) -> T {
    if json.len() > options.limit {
        return take(&Record::failed(1, too_large(options.limit)));
    }
    let arena = Bump::new();
    let parser = Parser {
        options,
        arena: &arena,
    };
    let mut record = Record::default();
    record.fault = check_utf8(json).err();
    read_value(json, &mut record, parser);
    take(&record)
}
