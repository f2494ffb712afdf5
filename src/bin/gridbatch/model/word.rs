//! The one word that sums up a record, and counts of such words.

use gridbatch::ErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Ongoing,
    WinX,
    WinO,
    Draw,
    Annotated,
    Cleared,
    Quit,
    Unfinished,
    Pass,
    Fail,
    Error,
    Crash,
    Timeout,
    Skipped,
    OStarted,
    XWentTwice,
    PlayedAfterWin,
    InvalidBoard,
    InvalidMove,
    InvalidScript,
    InvalidRecord,
    TooLarge,
}

const WORDS: usize = Word::TooLarge as usize + 1;

const ERRORS: [(Word, ErrorKind); 8] = [
    (Word::OStarted, ErrorKind::OStarted),
    (Word::XWentTwice, ErrorKind::XWentTwice),
    (Word::PlayedAfterWin, ErrorKind::PlayedAfterWin),
    (Word::InvalidBoard, ErrorKind::InvalidBoard),
    (Word::InvalidMove, ErrorKind::InvalidMove),
    (Word::InvalidScript, ErrorKind::InvalidScript),
    (Word::InvalidRecord, ErrorKind::InvalidRecord),
    (Word::TooLarge, ErrorKind::TooLarge),
];

impl Word {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ongoing => "ongoing",
            Self::WinX => "win_x",
            Self::WinO => "win_o",
            Self::Draw => "draw",
            Self::Annotated => "annotated",
            Self::Cleared => "cleared",
            Self::Quit => "quit",
            Self::Unfinished => "unfinished",
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Error => "error",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Skipped => "skipped",
            error => error.error_kind().map_or("error", ErrorKind::code),
        }
    }

    /// The error that the word is the code of.
    pub fn error_kind(self) -> Option<ErrorKind> {
        ERRORS
            .iter()
            .find(|(word, _)| *word == self)
            .map(|(_, kind)| *kind)
    }

    /// Whether the word counts against the exit status.
    #[inline]
    pub fn is_error(self) -> bool {
        self as u8 > Self::Pass as u8
    }
}

impl From<ErrorKind> for Word {
    fn from(error: ErrorKind) -> Self {
        ERRORS
            .iter()
            .find(|(_, kind)| *kind == error)
            .map_or(Self::Error, |(word, _)| *word)
    }
}

/// A set of words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Words(u32);

impl Words {
    /// The words among `known` that a name stands for: its own, either win, or any error.
    pub fn named(name: &str, known: &[Word]) -> Option<Self> {
        let among = |test: &dyn Fn(Word) -> bool| {
            known.iter().copied().filter(|&word| test(word)).collect()
        };
        let words = match known.iter().find(|word| word.name() == name) {
            Some(&word) => Self::from_iter([word]),
            None if name == "win" => among(&|word| matches!(word, Word::WinX | Word::WinO)),
            None if name == "error" => among(&Word::is_error),
            None => Self::default(),
        };
        (!words.is_empty()).then_some(words)
    }

    #[inline]
    pub fn contains(self, word: Word) -> bool {
        self.0 >> word as u32 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Word> for Words {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        Self(
            words
                .into_iter()
                .fold(0, |bits, word| bits | 1 << word as u32),
        )
    }
}

/// How many records had each word.
#[derive(Clone, Debug, Default)]
pub struct Tally([u64; WORDS]);

impl Tally {
    #[inline]
    pub fn count(&mut self, word: Word) {
        self.0[word as usize] += 1;
    }

    /// Counts those of up to 255 words that are among `known`, faster than one by one.
    #[inline]
    pub fn count_all(&mut self, words: &[Word], known: &[Word]) {
        for &word in known {
            self.0[word as usize] += u64::from(
                words
                    .iter()
                    .fold(0u8, |count, &other| count + u8::from(other == word)),
            );
        }
    }

    /// Moves the counts of `other` into this one.
    pub fn absorb(&mut self, other: &mut Self) {
        self.0
            .iter_mut()
            .zip(&mut other.0)
            .for_each(|(mine, theirs)| *mine += std::mem::take(theirs));
    }

    pub fn of(&self, word: Word) -> u64 {
        self.0[word as usize]
    }

    pub fn records(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn errors(&self) -> u64 {
        self.0[Word::Pass as usize + 1..].iter().sum()
    }
}
