//! Reports to bytes, and bytes to their destination.

pub mod cells;
pub mod csv;
mod destination;
pub mod json;
mod memo;
pub mod picture;
pub mod summary;
pub mod text;

pub use destination::{Destination, Journal};
pub use picture::Palette;

use crate::model::{Key, Record, Report, Series, Value, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A JSON object on each line
    Jsonl,
    /// A table with a fixed header
    Csv,
    /// For people
    Text,
}

/// Stands for a report that has no memo.
pub const NO_MEMO: u16 = u16::MAX;

/// Where an encoder appends its bytes.
pub trait Out {
    fn bytes(&mut self) -> &mut Vec<u8>;

    /// Lets the bytes so far leave, if they are many. A large result calls this as it grows.
    fn spill(&mut self) {}
}

impl Out for Vec<u8> {
    #[inline(always)]
    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }
}

/// What an output record takes over from its input record.
#[derive(Clone, Copy)]
pub struct Head<'a> {
    pub line: u64,
    pub id: Option<Value<'a>>,
    pub kept: &'a [(&'a str, Value<'a>)],
}

impl<'a> Head<'a> {
    #[inline(always)]
    pub fn of(record: &'a Record<'a>) -> Self {
        Self {
            line: record.line,
            id: record.get(Key::Id),
            kept: &record.kept,
        }
    }
}

/// What is the same for every record of a run.
#[derive(Clone, Default)]
pub struct Shape {
    pub with_file: bool,
    /// The names under `input`, if it is written. With none, they are all that the record has.
    pub kept: Option<Vec<String>>,
    pub palette: Palette,
    /// Results are pictures, which text sets apart by empty lines.
    pub pictures: bool,
}

impl Shape {
    /// The kept fields of a record, in the order in which they were asked for.
    fn kept_fields<'a>(
        &'a self,
        head: Head<'a>,
    ) -> impl Iterator<Item = (&'a str, Option<Value<'a>>)> {
        let names = self.kept.as_deref().unwrap_or_default();
        let named = names.iter().map(move |name| {
            (
                name.as_str(),
                head.kept
                    .iter()
                    .find(|kept| kept.0 == name)
                    .map(|kept| kept.1),
            )
        });
        named.chain(
            head.kept
                .iter()
                .filter(|_| names.is_empty())
                .map(|&(name, value)| (name, Some(value))),
        )
    }
}

/// Writes records in one format. Each worker has its own.
#[derive(Clone)]
pub enum Encoder {
    Json(json::Encoder),
    Csv(csv::Encoder),
    Text(text::Encoder),
}

impl Encoder {
    pub fn new(format: Format, shape: Shape) -> Self {
        match format {
            Format::Jsonl => Self::Json(json::Encoder::new(shape)),
            Format::Csv => Self::Csv(csv::Encoder::new(shape)),
            Format::Text => Self::Text(text::Encoder::new(shape)),
        }
    }

    /// What comes before the first record, given the keys of the reports.
    pub fn header(&self, keys: &[&str]) -> Vec<u8> {
        if let Self::Csv(encoder) = self {
            encoder.header(keys)
        } else {
            Vec::new()
        }
    }

    /// Names the file that the next records are from.
    pub fn begin(&mut self, file: &str) {
        match self {
            Self::Json(encoder) => encoder.begin(file),
            Self::Csv(encoder) => encoder.begin(file),
            Self::Text(encoder) => encoder.begin(file),
        }
    }

    #[inline(always)]
    pub fn write(&mut self, head: Head<'_>, report: &impl Report, out: &mut impl Out) {
        match self {
            Self::Json(encoder) => encoder.write(head, report, out),
            Self::Csv(encoder) => encoder.write(head, report, out),
            Self::Text(encoder) => encoder.write(head, report, out),
        }
    }

    /// Writes the reports on the first records of a series, if their words are among `written`.
    /// A memo is known only once it has been written, so the others never take the fast way.
    pub fn write_series(
        &mut self,
        series: &Series<'_>,
        reports: &[impl Report],
        memos: &[u16],
        written: Words,
        out: &mut impl Out,
    ) {
        let mut index = 0;
        while let Some(report) = reports.get(index) {
            if written.contains(report.word()) {
                self.write(
                    Head {
                        line: series.line(index),
                        id: series.id(index),
                        kept: &[],
                    },
                    report,
                    out,
                );
            }
            index += 1;
            if let Self::Json(encoder) = self
                && memos[index - 1] != NO_MEMO
            {
                index = encoder.write_known(series, index, memos, out.bytes());
            }
        }
    }
}

#[inline(always)]
fn put_number(out: &mut Vec<u8>, number: impl itoa::Integer + TryInto<i8>) {
    let Some(small) = number
        .try_into()
        .ok()
        .filter(|small: &i8| small.unsigned_abs() < 100)
    else {
        return out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    };
    // Most numbers are small, and a branch on their sign or length would often be guessed wrong.
    let (size, sign) = (small.unsigned_abs(), usize::from(small < 0));
    let digits = 1 + usize::from(size >= 10);
    let text =
        u32::from(u16::from_le_bytes([b'0' + size / 10, b'0' + size % 10])) >> (8 * (2 - digits));
    let end = out.len() + sign + digits;
    out.extend_from_slice(&((text << 8 | u32::from(b'-')) >> (8 * (1 - sign))).to_le_bytes());
    out.truncate(end);
}

/// Puts the items with a separator between them.
#[inline(always)]
fn put_joined<T, O: Out>(
    out: &mut O,
    items: impl IntoIterator<Item = T>,
    separator: &[u8],
    mut put: impl FnMut(&mut O, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.bytes().extend_from_slice(separator);
        }
        put(out, item);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        for number in (-300..300).chain([i64::MIN, i64::MAX]) {
            let mut out = Vec::new();
            super::put_number(&mut out, number);
            assert_eq!(out, number.to_string().into_bytes());
        }
    }
}
