//! Short records, put together from whole blocks.

use super::pieces::put_start_of;

/// Up to `N` bytes, which are much quicker to copy as a whole block than by their exact length.
#[derive(Clone, Copy)]
pub struct Block<const N: usize> {
    bytes: [u8; N],
    length: u8,
}

impl<const N: usize> Block<N> {
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; N];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self {
            bytes,
            length: text.len().try_into().ok()?,
        })
    }

    #[inline]
    pub fn put(&self, out: &mut Vec<u8>) {
        put_start_of(out, &self.bytes, self.length.into());
    }
}

const PAGE_SIZE: usize = 16 << 10;
/// The longest piece of a line that is no block.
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
        mut write: impl FnMut(&mut Line<'_>, T) -> Option<()>,
    ) -> usize {
        self.bytes.resize(PAGE_SIZE, 0);
        let page = &mut self.bytes[..];
        let mut end = 0;
        let mut count = 0;
        for item in items {
            let Some(room) = page[end..].first_chunk_mut() else {
                break;
            };
            let mut line = Line { room, length: 0 };
            if write(&mut line, item).is_none() {
                break;
            }
            end += line.length;
            count += 1;
        }
        out.extend_from_slice(&page[..end]);
        count
    }
}

pub struct Line<'p> {
    room: &'p mut [u8; LINE_ROOM],
    length: usize,
}

impl Line<'_> {
    #[inline]
    pub fn put_block<const N: usize>(&mut self, block: &Block<N>) {
        self.room[self.length..][..N].copy_from_slice(&block.bytes);
        self.length += usize::from(block.length);
    }

    /// Declines a long piece.
    #[inline]
    pub fn put(&mut self, piece: &[u8]) -> Option<()> {
        let room = &mut self.room[self.length..][..MAX_PIECE];
        room.get_mut(..piece.len())?.copy_from_slice(piece);
        self.length += piece.len();
        Some(())
    }
}
