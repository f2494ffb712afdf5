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
pub struct Dice {
    generator: ChaCha8Rng,
    /// The next throws, which are quicker to take from here, and to leave out.
    throws: [[u8; size_of::<u64>()]; THROWS_AT_ONCE],
    /// How many of the throws have been used. It can exceed their number, if some were skipped
    /// before they were made.
    used: usize,
}

/// What the generator makes in one step.
const THROWS_AT_ONCE: usize = 32;

impl Dice {
    /// The dice for one stream of a seed. Streams are independent of each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..size_of::<u64>()].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self {
            generator,
            throws: Default::default(),
            used: THROWS_AT_ONCE,
        }
    }

    /// A number below `bound`, or 0 if that is 0. The bias, under `bound` in 2^64, is too small
    /// to observe.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        if self.used >= THROWS_AT_ONCE {
            self.refill();
        }
        let throw = u64::from_le_bytes(self.throws[self.used]);
        self.used += 1;
        let scaled = u128::from(throw) * bound as u128;
        (scaled >> u64::BITS) as usize
    }

    #[cold]
    fn refill(&mut self) {
        while self.used >= THROWS_AT_ONCE {
            self.generator.fill_bytes(self.throws.as_flattened_mut());
            self.used -= THROWS_AT_ONCE;
        }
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

    /// Fills `chosen` with the indices of as many flags as [`Dice::select`] would make true.
    #[inline]
    pub(crate) fn select_indices(&mut self, among: usize, chosen: &mut [usize]) {
        if chosen.is_empty() {
            // The flags are all false, whatever their throws are.
            self.used += among;
            return;
        }
        // The throws are random, so a branch on them would often be guessed wrong.
        let mut found = 0;
        let mut spare = 0;
        for (index, is_chosen) in self.select(chosen.len(), among).enumerate() {
            let slot = found.min(chosen.len() - 1);
            let place = std::hint::select_unpredictable(is_chosen, &mut chosen[slot], &mut spare);
            *place = index;
            found += usize::from(is_chosen);
        }
    }

    /// Puts the items in a random order, each order being equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
