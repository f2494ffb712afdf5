//! Rows of cells as the bits of machine words.

/// The cells that one word holds.
pub(crate) const WORD_BITS: usize = u64::BITS as usize;

/// The indices of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let index = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(index)
    })
}
