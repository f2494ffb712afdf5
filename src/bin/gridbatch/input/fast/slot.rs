//! The gaps of a template, which values of any length fill.

use fearless_simd::{prelude::*, u8x64};

use super::cache::MAX_TEXT_LENGTH;
use super::json;
use crate::input::layout::{Extent, Variable};
use crate::input::lines::BYTE_ORDER_MARK;
use crate::model::{Role, Value};

/// The value of a field.
pub struct ValueSlot<'a> {
    pub role: Role<'a>,
    extent: Extent,
    /// For text, whether each byte ends it.
    is_stop: Box<[bool; 256]>,
}

impl<'a> ValueSlot<'a> {
    pub fn new(variable: &Variable<'a>) -> Self {
        let mut is_stop = Box::new([false; _]);
        if let Extent::Text { stops } = variable.extent {
            // The padding is zeros, so every search ends.
            for stop in stops.into_iter().chain(*b"\r\n\0") {
                is_stop[usize::from(stop)] = true;
            }
        }
        Self {
            role: variable.role,
            extent: variable.extent,
            is_stop,
        }
    }

    /// The value that `bytes` start with, unless the format's reader must have a closer look.
    #[inline(always)]
    pub fn read(&self, bytes: &'a [u8]) -> Option<Value<'a>> {
        match self.extent {
            Extent::BareJson if !matches!(bytes, [b'[' | b'"', ..]) => None,
            Extent::Json | Extent::BareJson => {
                Some(Value::Json(&bytes[..json::skip_value(bytes, 0)?]))
            }
            Extent::Text { .. } => {
                let length = bytes
                    .iter()
                    .position(|&byte| self.is_stop[usize::from(byte)])?;
                let text = &bytes[..length];
                self.takes_as_it_stands(text).then_some(Value::Text(text))
            }
        }
    }

    #[inline]
    fn takes_as_it_stands(&self, text: &[u8]) -> bool {
        match (text.first(), text.last()) {
            _ if self.role.is_unused() => true,
            (Some(&first), Some(&last)) => {
                first > b' ' && last > b' ' && first != BYTE_ORDER_MARK[0]
            }
            _ => self.role.keys.is_empty(),
        }
    }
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

    /// Inlined, so that it is compiled for the CPU that `dispatch!` chose.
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
