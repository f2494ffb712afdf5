//! The values of options that several games have.

use crate::record::notation;
use crate::rules::{Position, Size};

pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    notation::parse_size(text)
        .filter(|size| size.cells() > 0)
        .ok_or("give rows and columns, each at least 1, such as 10x10")
}

pub fn parse_position(text: &str) -> Result<Position, &'static str> {
    notation::parse_pair(text)
        .map(notation::position)
        .ok_or("give a row and a column, such as 3,4")
}
