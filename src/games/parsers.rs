//! The values of options, from the way that people type them.

use std::num::NonZero;

use clap::ValueEnum;

use super::minefield::syntax;
use crate::record::{Notation, notation};
use crate::rules::minefield::Orientation;
use crate::rules::{Position, Size};

pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    notation::parse_size(text)
        .filter(|size| size.cells() > 0)
        .ok_or("give rows and columns, each at least 1, such as 10x10")
}

pub fn parse_position(text: &str) -> Result<Position, &'static str> {
    notation::parse_pair(text)
        .map(Position::from)
        .ok_or("give a row and a column, such as 3,4")
}

pub fn parse_orientation(text: &str) -> Result<Orientation, &'static str> {
    syntax::parse_orientation(text).ok_or("give horizontal or vertical")
}

pub fn parse_pair_notation(text: &str) -> Result<Notation, &'static str> {
    let notation = Notation::from_str(text, true).ok();
    notation
        .filter(|notation| notation.is_pair())
        .ok_or("give pair or pair1")
}

pub fn parse_delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"\\t" | b"tab" => Ok(b'\t'),
        [byte] => Ok(*byte),
        _ => Err("give one ASCII character, or \\t for a tab"),
    }
}

pub fn parse_byte_count(text: &str) -> Result<usize, &'static str> {
    const UNITS: [(char, usize); 3] = [('K', 1 << 10), ('M', 1 << 20), ('G', 1 << 30)];
    let text = text.to_ascii_uppercase();
    let with_unit = UNITS
        .into_iter()
        .find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)));
    let (digits, unit) = with_unit.unwrap_or((&text, 1));
    let count = digits
        .parse::<NonZero<usize>>()
        .ok()
        .and_then(|count| count.get().checked_mul(unit));
    count.ok_or("give a number of bytes above 0, or one with K, M or G, such as 512M")
}
