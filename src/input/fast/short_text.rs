//! Short text that is compared as one machine word.

pub const WORD: usize = size_of::<u64>();

#[derive(Clone, Copy)]
pub struct ShortText {
    bytes: u64,
    /// The bits of them that are compared.
    mask: u64,
    pub length: usize,
}

impl ShortText {
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; WORD];
        let mut mask = [0; WORD];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        mask[..text.len()].fill(u8::MAX);
        Some(Self {
            bytes: u64::from_ne_bytes(bytes),
            mask: u64::from_ne_bytes(mask),
            length: text.len(),
        })
    }

    /// Lets these bits be anything. They must be zeros in the text.
    pub fn ignore(&mut self, bits: [u8; WORD]) {
        self.mask &= !u64::from_ne_bytes(bits);
    }

    #[inline]
    pub fn starts(&self, word: &[u8; WORD]) -> bool {
        u64::from_ne_bytes(*word) & self.mask == self.bytes
    }

    /// What follows the text, if `bytes` start with it.
    #[inline]
    pub fn skip<'b>(&self, bytes: &'b [u8]) -> Option<&'b [u8]> {
        if self.starts(bytes.first_chunk()?) {
            bytes.get(self.length..)
        } else {
            None
        }
    }
}
