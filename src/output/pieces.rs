//! What every format writes alike: numbers, lists and coordinates.

use crate::rules::{Move, Position};

#[inline]
pub fn put_number(out: &mut Vec<u8>, number: i64) {
    let Ok(magnitude @ ..100) = u8::try_from(number.unsigned_abs()) else {
        return out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    };
    // Most numbers are small, and a branch on their sign or length would often be guessed wrong.
    // So all three bytes are made in a word, and those that are not wanted are shifted out.
    let sign_length = usize::from(number < 0);
    let digit_count = 1 + usize::from(magnitude >= 10);
    let both_digits = u32::from_le_bytes([b'0' + magnitude / 10, b'0' + magnitude % 10, 0, 0]);
    let digits = both_digits >> (8 * (2 - digit_count));
    let text = (digits << 8 | u32::from(b'-')) >> (8 * (1 - sign_length));
    put_start_of(out, &text.to_le_bytes(), sign_length + digit_count);
}

/// Puts the first `length` bytes. Copying a whole block is much quicker than copying a varying length.
#[inline]
pub fn put_start_of<const N: usize>(out: &mut Vec<u8>, block: &[u8; N], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(block);
    out.truncate(end);
}

/// Puts the items with a separator between them.
#[inline]
pub fn put_joined<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    separator: &[u8],
    mut put: impl FnMut(&mut Vec<u8>, T),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.extend_from_slice(separator);
        }
        put(out, item);
    }
}

/// Puts each move as `row,column`.
pub fn put_moves(out: &mut Vec<u8>, moves: impl IntoIterator<Item = Move>, separator: &[u8]) {
    put_joined(out, moves, separator, |out, to| {
        put_joined(out, to, b",", put_number)
    });
}

pub fn put_positions(out: &mut Vec<u8>, cells: &[Position], separator: &[u8]) {
    put_moves(out, cells.iter().copied().map(Move::from), separator);
}

/// Bytes that a format must treat with care.
pub struct ByteSet([bool; 256]);

impl ByteSet {
    pub const fn of(mut bytes: &[u8]) -> Self {
        let mut members = [false; _];
        while let [byte, rest @ ..] = bytes {
            members[*byte as usize] = true;
            bytes = rest;
        }
        Self(members)
    }

    pub const fn with_control_characters(mut self) -> Self {
        let mut byte = 0;
        while byte < b' ' {
            self.0[byte as usize] = true;
            byte += 1;
        }
        self
    }

    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    #[inline]
    pub fn has_any_of(&self, text: &[u8]) -> bool {
        // Most texts are short and have none, so a branch for each byte would only be in the way.
        text.iter()
            .fold(false, |has_any, &byte| has_any | self.contains(byte))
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
