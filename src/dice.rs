//! Randomness that is the same on every platform and in every release.
//!
//! Only the ChaCha8 key stream comes from `rand`, whose ranges and shuffles may change between
//! its versions. Stored seeds depend on every line of this file.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// Random choices that a seed repeats, on every platform and in every release.
///
/// ```
/// use gridbatch::Dice;
///
/// let throw = |seed| Dice::new(seed, 0).below(6);
/// assert_eq!(throw(7), throw(7));
/// ```
#[derive(Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The dice for one stream of a seed. Streams are independent of each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..size_of::<u64>()].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number below `bound`, or 0 if that is 0. The bias, under `bound` in 2^64, is too small
    /// to observe.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let scaled = u128::from(self.0.next_u64()) * bound as u128;
        (scaled >> u64::BITS) as usize
    }

    /// `among` flags, of which `count` are true, each selection being equally likely.
    #[inline]
    pub fn select(&mut self, mut count: usize, among: usize) -> impl Iterator<Item = bool> {
        (0..among).map(move |index| {
            let chosen = self.below(among - index) < count;
            count -= usize::from(chosen);
            chosen
        })
    }

    /// Puts the items in a random order, each order being equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
