//! The gaps of a template that a value or a board fills.
//!
//! Vector code is `inline(always)`, so that it is compiled for the CPU that `dispatch!` chose.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64};

use super::cache::MAX_TEXT_LENGTH;
use crate::input::lines::BYTE_ORDER_MARK;
use crate::input::{Extent, NameSet, Variable};
use crate::record::json::scan;
use crate::record::masks::first_bit;
use crate::record::{Role, Value};

/// The value of a field.
pub struct ValueSlot<'a> {
    pub role: Role<'a>,
    extent: Extent,
    barred: Option<&'a NameSet>,
    /// The length of the sample's value, which the next one is likely to have too.
    usual_length: usize,
}

impl<'a> ValueSlot<'a> {
    pub fn new(variable: &Variable<'a>) -> Option<Self> {
        let Variable {
            text,
            role,
            extent,
            barred,
        } = *variable;
        (!matches!(extent, Extent::MoveLines)).then_some(Self {
            role,
            extent,
            barred,
            usual_length: text.len(),
        })
    }

    /// The value that `bytes` start with, unless the format's reader must have a closer look.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, bytes: &'a [u8]) -> Option<Value<'a>> {
        match self.extent {
            Extent::Text { stops } => {
                let text = &bytes[..text_length(simd, bytes, stops, self.usual_length)?];
                (self.takes_as_it_stands(text) && !self.is_barred(text))
                    .then_some(Value::Text(text))
            }
            Extent::BareJson if !matches!(bytes, [b'[' | b'"', ..]) => None,
            _ => Some(Value::Json(
                &bytes[..scan::value_length(simd, bytes, self.usual_length)?],
            )),
        }
    }

    #[inline]
    fn is_barred(&self, text: &[u8]) -> bool {
        self.barred.is_some_and(|names| names.contains(text))
    }

    #[inline]
    fn takes_as_it_stands(&self, text: &[u8]) -> bool {
        match (text.first(), text.last()) {
            (Some(&first), Some(&last))
                if first != b' ' && last != b' ' && first != BYTE_ORDER_MARK[0] =>
            {
                true
            }
            (None, _) => !self.role.needs_a_value(),
            _ => self.role.is_unused(),
        }
    }
}

/// The length of the text up to one of the stops or a control character, such as a line end or the
/// zeros of the padding.
#[inline(always)]
fn text_length<S: Simd>(
    simd: S,
    bytes: &[u8],
    stops: [u8; 2],
    usual_length: usize,
) -> Option<usize> {
    const BLOCK: usize = 32;
    let (blocks, _) = bytes.as_chunks::<BLOCK>();
    for (index, block) in blocks.iter().enumerate() {
        let block = u8x32::load_array_ref(simd, block);
        let ends =
            (block.simd_lt(b' ') | block.simd_eq(stops[0]) | block.simd_eq(stops[1])).to_bitmask();
        if ends != 0 {
            return Some(index * BLOCK + first_bit(ends, usual_length));
        }
    }
    None
}

/// The text of a board that may be in the cache.
///
/// Its end is a guess: where the byte that followed the sample comes for the same time. So if a
/// comma followed `["X", "O"]`, the guess is the second comma. A wrong guess is in no cache.
pub struct BoardSlot {
    follower: u8,
    /// How often the follower is in the board itself.
    repeats: u32,
}

impl BoardSlot {
    pub fn new(board_text: &[u8], follower: u8) -> Self {
        let repeats = board_text.iter().filter(|&&byte| byte == follower).count();
        Self {
            follower,
            repeats: repeats as u32,
        }
    }

    #[inline(always)]
    pub fn guess<'a, S: Simd>(&self, simd: S, bytes: &'a [u8]) -> Option<&'a [u8]> {
        const BLOCK: usize = 64;
        let (blocks, _) = bytes.as_chunks::<BLOCK>();
        let mut to_skip = self.repeats;
        for (index, block) in blocks.iter().take(MAX_TEXT_LENGTH / BLOCK + 1).enumerate() {
            let mut followers = u8x64::load_array_ref(simd, block)
                .simd_eq(self.follower)
                .to_bitmask();
            if followers.count_ones() > to_skip {
                for _ in 0..to_skip {
                    followers &= followers - 1;
                }
                return Some(&bytes[..index * BLOCK + followers.trailing_zeros() as usize]);
            }
            to_skip -= followers.count_ones();
        }
        None
    }
}
