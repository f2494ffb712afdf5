//! A record in, the rules applied, a report out. Jobs know no formats.

use crate::record::{Fields, Key, Record, Report, SmallBoard, Syntax, Tally, TextGrid, Word};
use crate::rules::{Dice, ErrorKind};

/// About thirty expert gardens.
pub const SLOW_READ_SIZE: usize = 16 << 10;

/// Each worker has its own copy, and reuses the memory in it from record to record.
pub trait Job: Clone + Send + 'static {
    type Report<'j>: Report;
    type Subject: Subject;
    /// What `--with` can ask for.
    type Extra: Copy + Send + Sync + 'static;

    /// The words of the reports without an error, in the order of a summary.
    const OUTCOMES: &[Word];
    /// The key of the result, if that is nothing but a picture.
    const PICTURE_KEY: Option<&str> = None;

    /// The errors that a report can have, in the order of a summary.
    fn errors(&self) -> &'static [ErrorKind];

    fn syntax(&self) -> Syntax;

    /// The fields whose names the game's own options give.
    fn named_fields(&self) -> Vec<(Key, String)> {
        Vec::new()
    }

    /// The bytes of input for one piece of work, if records take so long that even a short file is
    /// worth sharing among the workers.
    fn read_size(&self) -> Option<usize> {
        None
    }

    /// Fails if the job's other options rule it out. Its keys are then there, but never have values.
    fn add_extra(&mut self, extra: Self::Extra) -> anyhow::Result<()>;

    fn run(&mut self, record: &Record<'_>) -> Self::Report<'_>;

    /// The report that the subject would get as a record.
    fn run_on(&mut self, subject: &Self::Subject) -> Self::Report<'_>;

    /// The report on a small board, if the job has it at hand.
    fn look_up(&self, _: &SmallBoard<'_>) -> Option<Self::Report<'_>> {
        None
    }

    /// Gives up any shortcut around the rules, so that tests can compare the two.
    fn disable_fast_path(&mut self) {}

    /// A note for a complete run whose results look as if it lacked an option.
    fn advice(&self, _: &Tally) -> Option<&'static str> {
        None
    }

    /// Every word that a report can have.
    fn words(&self) -> Vec<Word> {
        let errors = self.errors().iter().map(|&kind| Word::from(kind));
        Self::OUTCOMES.iter().copied().chain(errors).collect()
    }

    /// Every key that a report can have, with the error as three.
    fn keys(&mut self) -> Vec<&'static str> {
        let mut keys = Vec::new();
        self.run(&Record::default()).describe(&mut keys);
        keys
    }
}

/// A board or script of our own making: what `generate` writes, and what `check` puts to a program.
pub trait Subject: Clone + Send + Sync + 'static {
    /// Puts the fields of its record.
    fn describe(&self, fields: &mut impl Fields);

    /// The rows, if the subject is a grid of characters.
    fn grid(&self) -> Option<&TextGrid> {
        None
    }

    /// Makes it malformed in the `turn`th way, which it stays in every format.
    fn spoil(&mut self, turn: u64, dice: &mut Dice);
}
