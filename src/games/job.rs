//! A job applies a game's rules to one record, and gives a report. It knows no file format.

use crate::record::{Fields, Key, Record, Report, SmallBoard, Syntax, Tally, TextGrid, Word};
use crate::rules::{Dice, ErrorKind};

/// The size of a chunk for a slow job. It holds about thirty expert gardens.
pub const SLOW_READ_SIZE: usize = 16 << 10;

/// The work of a command on one record. Each worker has its own copy, and reuses its memory from
/// record to record.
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

    /// Turns an extra on. Fails if the job's other options rule it out. The report then has its
    /// keys, but no values for them.
    fn add_extra(&mut self, extra: Self::Extra) -> anyhow::Result<()>;

    fn run(&mut self, record: &Record<'_>) -> Self::Report<'_>;

    /// The report that the subject would get as a record.
    fn run_on(&mut self, subject: &Self::Subject) -> Self::Report<'_>;

    /// The report on a small board, if the job has it in a table.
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

    /// Every key that a report can have. The error counts as three keys, as in CSV.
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

    /// Makes the subject malformed in every format. `turn` picks the way.
    fn corrupt(&mut self, turn: u64, dice: &mut Dice);
}
