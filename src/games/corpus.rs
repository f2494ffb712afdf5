//! What `generate` needs to know of a game.
//!
//! Users store seeds, so the records that a corpus has for a seed must never change.

use crate::rules::Dice;

pub type Numbers = Box<dyn Iterator<Item = u64> + Send>;

/// Makes the records of one game.
pub trait Corpus<S>: Send + Sync {
    /// For a corpus that lists everything: the numbers of its records, in order.
    fn listing(&self) -> Option<Numbers> {
        None
    }

    /// The record with this number. The number picks its kind, and the seed the rest.
    /// It fails only if it has to search for the record, and gives up.
    fn make(&self, number: u64, seed: Seed) -> anyhow::Result<S>;

    /// About how many cells a record has, or are worked on to make it.
    fn cells(&self) -> usize;
}

/// The randomness of one record. It costs nothing until its dice are asked for.
#[derive(Clone, Copy)]
pub struct Seed {
    pub of_corpus: u64,
    pub stream: u64,
}

impl Seed {
    pub fn dice(self) -> Dice {
        Dice::new(self.of_corpus, self.stream)
    }
}
