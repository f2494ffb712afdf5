//! Records in the format that was asked for.

use super::options::{EncodeOptions, Head, OutputFormat};
use super::{csv, json, text};
use crate::record::{Out, Report, SmallBoard};

/// Each worker has its own.
#[derive(Clone)]
pub enum Encoder {
    Json(json::Encoder),
    Csv(csv::Encoder),
    Text(text::Encoder),
}

impl Encoder {
    pub fn new(format: OutputFormat, options: EncodeOptions) -> Self {
        match format {
            OutputFormat::Jsonl => Self::Json(json::Encoder::new(options)),
            OutputFormat::Csv => Self::Csv(csv::Encoder::new(options)),
            OutputFormat::Text => Self::Text(text::Encoder::new(options)),
        }
    }

    /// What comes before the first record, given the keys of the reports.
    pub fn header(&self, keys: &[&str]) -> Vec<u8> {
        match self {
            Self::Csv(encoder) => encoder.header(keys),
            Self::Json(_) | Self::Text(_) => Vec::new(),
        }
    }

    /// Whether each record starts with an empty line, which is to be dropped before the first.
    pub fn starts_with_a_gap(&self) -> bool {
        matches!(self, Self::Text(encoder) if encoder.options.has_pictures)
    }

    /// Names the file that the next records are from.
    pub fn begin(&mut self, file: &str) {
        match self {
            Self::Json(encoder) => encoder.begin(file),
            Self::Csv(encoder) => encoder.begin(file),
            Self::Text(encoder) => encoder.begin(file),
        }
    }

    /// Writes the first boards, as far as their results are at hand under these
    /// [keys](Report::memo_key), and counts them.
    #[inline]
    pub fn copy_results(
        &mut self,
        boards: &[SmallBoard<'_>],
        memo_keys: &[Option<u16>],
        out: &mut Vec<u8>,
    ) -> usize {
        match self {
            Self::Json(encoder) => encoder.copy_results(boards, memo_keys, out),
            Self::Csv(_) | Self::Text(_) => 0,
        }
    }

    #[inline]
    pub fn write(&mut self, head: Head<'_>, report: &impl Report, out: &mut impl Out) {
        match self {
            Self::Json(encoder) => encoder.write(head, report, out),
            Self::Csv(encoder) => encoder.write(head, report, out),
            Self::Text(encoder) => encoder.write(head, report, out),
        }
    }
}
