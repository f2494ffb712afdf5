//! A transposition table: the results for positions that come up again by another order of moves.

use super::bitboard::Bitboard;
use super::node::Goal;

const FIRST_LENGTH: usize = 1 << 8;
const GROWTH: usize = 8;
const MAX_LENGTH: usize = 1 << 20;

/// A table of fixed size, in which a newer entry replaces an older one. The hash is fixed, so every
/// machine loses the same entries and does the same work.
#[derive(Default)]
pub struct Transpositions {
    entries: Vec<Option<Entry>>,
    inserted: usize,
}

/// An entry holds the whole key, so no position can be taken for another.
#[derive(Clone, Copy)]
struct Entry {
    key: Bitboard,
    goal: Goal,
    is_reached: bool,
}

impl Transpositions {
    #[inline]
    pub fn get(&self, key: Bitboard, goal: Goal) -> Option<bool> {
        let entry = (*self.entries.get(self.place(key, goal))?)?;
        (entry.key == key && entry.goal == goal).then_some(entry.is_reached)
    }

    #[inline]
    pub fn insert(&mut self, key: Bitboard, goal: Goal, is_reached: bool) {
        if self.inserted == self.entries.len() && self.inserted < MAX_LENGTH {
            self.grow();
        }
        self.inserted += 1;
        self.put(Entry {
            key,
            goal,
            is_reached,
        });
    }

    #[cold]
    fn grow(&mut self) {
        let length = FIRST_LENGTH.max(GROWTH * self.entries.len());
        let entries = std::mem::replace(&mut self.entries, vec![None; length]);
        for entry in entries.into_iter().flatten() {
            self.put(entry);
        }
    }

    fn put(&mut self, entry: Entry) {
        let place = self.place(entry.key, entry.goal);
        self.entries[place] = Some(entry);
    }

    #[inline]
    fn place(&self, key: Bitboard, goal: Goal) -> usize {
        /// 2^64 over the golden ratio, which spreads each bit over all those above it.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mine = key.mine.wrapping_mul(SPREAD).rotate_left(u32::BITS);
        let hash = (mine ^ key.theirs ^ goal as u64).wrapping_mul(SPREAD);
        ((u128::from(hash) * self.entries.len() as u128) >> u64::BITS) as usize
    }
}
