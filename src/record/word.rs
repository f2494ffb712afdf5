//! The one word that sums up a record, and counts of such words.

use crate::rules::ErrorKind;

/// A command has at most this many words for success, and as many for failure.
const SLOTS_OF_A_KIND: u8 = 16;
const SLOTS: usize = 2 * SLOTS_OF_A_KIND as usize;

/// An outcome, an error code or a verdict: what `--only` picks and `--summary` counts.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    name: &'static str,
    /// The word's place in a [`Tally`]. It differs between the words of one command, and successes
    /// come before failures.
    slot: WordSlot,
}

/// All that it takes to count a word.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordSlot(u8);

impl WordSlot {
    #[inline]
    fn index(self) -> usize {
        usize::from(self.0) % SLOTS
    }
}

impl Word {
    /// A word for a result. Each command numbers these from 0.
    pub const fn success(number: u8, name: &'static str) -> Self {
        assert!(number < SLOTS_OF_A_KIND);
        Self {
            name,
            slot: WordSlot(number),
        }
    }

    /// A word that counts against the exit status. Each command numbers these from 0 too.
    pub const fn failure(number: u8, name: &'static str) -> Self {
        assert!(number < SLOTS_OF_A_KIND);
        Self {
            name,
            slot: WordSlot(SLOTS_OF_A_KIND + number),
        }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    #[inline]
    pub fn is_failure(self) -> bool {
        self.slot.0 >= SLOTS_OF_A_KIND
    }

    #[inline]
    pub fn slot(self) -> WordSlot {
        self.slot
    }

    /// Whether this is an outcome such as `win_x`, and `name` is `win`.
    fn is_kind_of(self, name: &str) -> bool {
        let group = self.name.split_once('_').map(|(group, _)| group);
        !self.is_failure() && group == Some(name)
    }

    pub fn list(words: &[Self]) -> String {
        let names: Vec<&str> = words.iter().map(|word| word.name).collect();
        names.join(", ")
    }
}

impl From<ErrorKind> for Word {
    #[inline]
    fn from(kind: ErrorKind) -> Self {
        Self::failure(kind as u8, kind.code())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WordSet(u32);

impl WordSet {
    /// The words among `known` that a name stands for: its own, a group such as `win`, or `error`.
    pub fn named(name: &str, known: &[Word]) -> Option<Self> {
        let words = if known.iter().any(|word| word.name == name) {
            Self::among(known, |word| word.name == name)
        } else if name == "error" {
            Self::among(known, Word::is_failure)
        } else {
            Self::among(known, |word| word.is_kind_of(name))
        };
        Some(words).filter(|words| words.0 != 0)
    }

    /// The words that pass a test.
    pub fn among(words: &[Word], test: impl Fn(Word) -> bool) -> Self {
        let chosen = words.iter().filter(|&&word| test(word));
        Self(chosen.fold(0, |bits, word| bits | 1 << word.slot.index()))
    }

    #[inline]
    pub fn contains(self, word: Word) -> bool {
        self.0 >> word.slot.index() & 1 == 1
    }

    pub fn has_failure(self) -> bool {
        self.0 >> SLOTS_OF_A_KIND != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// How many records had each word.
#[derive(Clone, Debug, Default)]
pub struct Tally([u64; SLOTS]);

impl Tally {
    #[inline]
    pub fn count(&mut self, word: Word) {
        self.count_slot(word.slot);
    }

    #[inline]
    pub fn count_slot(&mut self, slot: WordSlot) {
        self.0[slot.index()] += 1;
    }

    pub fn add(&mut self, other: &Self) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count += more;
        }
    }

    pub fn of(&self, word: impl Into<Word>) -> u64 {
        self.0[word.into().slot.index()]
    }

    pub fn records(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn failures(&self) -> u64 {
        self.0[usize::from(SLOTS_OF_A_KIND)..].iter().sum()
    }
}
