//! Randomness that is the same on every platform and in every release.
//!
//! Only the ChaCha8 key stream comes from `rand`, whose ranges and shuffles may change between
//! its versions. Stored seeds depend on every line of this file.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    /// The key is the seed in little-endian order, padded with zeros. Streams are independent.
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number from 0 up to `bound`. The bias, below `bound` in 2^64, is too small to observe.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// `among` flags, of which `count` are true, each selection being equally likely.
    pub(crate) fn select(&mut self, mut count: usize, among: usize) -> impl Iterator<Item = bool> {
        (1..=among).rev().map(move |left| {
            let chosen = self.below(left) < count;
            count -= usize::from(chosen);
            chosen
        })
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
