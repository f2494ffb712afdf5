//! Short records, put together from whole blocks.

use fearless_simd::{Level, dispatch};

use super::pieces::put_start_of;

/// Up to `N` bytes, which are much quicker to copy as a whole block than by their exact length.
#[derive(Clone, Copy)]
pub struct Block<const N: usize> {
    bytes: [u8; N],
    length: u8,
}

impl<const N: usize> Block<N> {
    pub const EMPTY: Self = Self {
        bytes: [0; N],
        length: 0,
    };

    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; N];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self {
            bytes,
            length: text.len().try_into().ok()?,
        })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    #[inline]
    pub fn put(&self, out: &mut Vec<u8>) {
        put_start_of(out, &self.bytes, self.length.into());
    }
}

const PAGE_SIZE: usize = 16 << 10;
/// The longest piece of a line that is not a block.
const MAX_PIECE: usize = 128;
/// More than the blocks and pieces of a line can take, so that the compiler drops the checks.
const LINE_ROOM: usize = 2 << 10;

/// Memory that is written over again and again. Unlike a vector's, its end stays in a register.
#[derive(Clone, Default)]
pub struct Page {
    bytes: Vec<u8>,
}

impl Page {
    /// Appends to `out` a line for each of the first items, until `write` declines one. Counts them.
    #[inline]
    pub fn fill<T>(
        &mut self,
        out: &mut Vec<u8>,
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut PageLine<'_>, T) -> Option<()>,
    ) -> usize {
        self.bytes.resize(PAGE_SIZE, 0);
        let page = &mut self.bytes[..];
        // With the CPU's widest vectors, a block is one or two stores.
        let (count, end) = dispatch!(Level::new(), _ => {
            let mut end = 0;
            let mut count = 0;
            for item in items {
                let Some(room) = page[end..].first_chunk_mut() else {
                    break;
                };
                let mut line = PageLine { room, length: 0 };
                if write(&mut line, item).is_none() {
                    break;
                }
                end += line.length;
                count += 1;
            }
            (count, end)
        });
        out.extend_from_slice(&page[..end]);
        count
    }
}

pub struct PageLine<'p> {
    room: &'p mut [u8; LINE_ROOM],
    length: usize,
}

impl PageLine<'_> {
    #[inline]
    pub fn put_block<const N: usize>(&mut self, block: &Block<N>) {
        self.put_start_of(&block.bytes, block.length.into());
    }

    #[inline]
    pub fn put_start_of<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        self.room[self.length..][..N].copy_from_slice(bytes);
        self.length += length;
    }

    /// Appends a piece, or gives `None` if it is too long.
    #[inline(always)]
    pub fn put(&mut self, piece: &[u8]) -> Option<()> {
        let room = &mut self.room[self.length..][..MAX_PIECE];
        let room = room.get_mut(..piece.len())?;
        match piece.len() {
            4..=8 => copy_both_ends::<4>(piece, room),
            9..=16 => copy_both_ends::<8>(piece, room),
            _ => room.copy_from_slice(piece),
        }
        self.length += piece.len();
        Some(())
    }
}

/// Copies up to twice `N` bytes without a call.
#[inline]
fn copy_both_ends<const N: usize>(from: &[u8], to: &mut [u8]) {
    let last = from.len() - N;
    to[..N].copy_from_slice(&from[..N]);
    to[last..][..N].copy_from_slice(&from[last..][..N]);
}
