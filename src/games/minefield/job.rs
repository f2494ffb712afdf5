//! `replay`: the outcome of a script.

use std::iter;

use super::picture::Trace;
use super::settings::Settings;
use super::syntax::SYNTAX;
use crate::games::{Job, with_hint};
use crate::record::{Datum, Fields, Notation, Record, Report, Syntax, Word};
use crate::rules::minefield::{Ending, Field, Outcome, Script};
use crate::rules::{Error, ErrorKind, Move};

const CLEARED: Word = Word::success(0, "cleared");
const QUIT_WORD: Word = Word::success(1, "quit");
const UNFINISHED: Word = Word::success(2, "unfinished");

/// What `replay --with` can add to a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Extra {
    /// What each move did
    Trace,
    /// The field at the end
    Field,
}

/// Plays a script of the minefield game.
#[derive(Clone, Default)]
pub struct Replay {
    settings: Settings,
    extras: Vec<Extra>,
    script: Script,
    /// The copy of the script's field that is played on.
    field: Field,
}

impl Replay {
    pub(crate) fn new(settings: Settings) -> Self {
        Self {
            settings,
            ..Self::default()
        }
    }

    fn read(&mut self, record: &Record<'_>) -> Result<(), Error> {
        record.check()?;
        self.script.start = self.settings.set_up(record, &mut self.script.field)?;
        record.checked_moves()?.clone_into(&mut self.script.moves);
        Ok(())
    }

    fn report(&mut self, read: Result<(), Error>) -> Replayed<'_> {
        Replayed {
            script: read.is_ok().then_some(&self.script),
            outcome: read.and_then(|()| {
                let outcome = self.script.replay_on(&mut self.field, |_, _| {});
                outcome.map_err(|error| {
                    with_notation_hint(error, &self.script, self.settings.notation)
                })
            }),
            extras: &self.extras,
            field: &self.field,
        }
    }
}

/// Adds a hint about `--notation`, if the game stopped at a cell outside the field.
#[cold]
fn with_notation_hint(error: Error, script: &Script, notation: Notation) -> Error {
    let size = script.field.size();
    let played = script
        .moves
        .iter()
        .copied()
        .filter(|_| error.kind() == ErrorKind::InvalidMove);
    let mut cells = iter::once(script.start.into()).chain(played);
    let outside = cells.find(|&to: &Move| !size.contains(to.into()));
    let hint = outside.and_then(|to| notation.hint(to, size));
    with_hint(error, &hint.unwrap_or_default())
}

impl Job for Replay {
    type Report<'j> = Replayed<'j>;
    type Subject = Script;
    type Extra = Extra;

    const OUTCOMES: &[Word] = &[CLEARED, QUIT_WORD, UNFINISHED];

    fn errors(&self) -> &'static [ErrorKind] {
        &[
            ErrorKind::InvalidBoard,
            ErrorKind::InvalidMove,
            ErrorKind::InvalidScript,
            ErrorKind::InvalidRecord,
            ErrorKind::TooLarge,
        ]
    }

    fn syntax(&self) -> Syntax {
        Syntax {
            notation: self.settings.notation,
            ..SYNTAX
        }
    }

    fn add_extra(&mut self, extra: Extra) -> anyhow::Result<()> {
        self.extras.push(extra);
        Ok(())
    }

    fn run(&mut self, record: &Record<'_>) -> Replayed<'_> {
        let read = self.read(record);
        self.report(read)
    }

    fn run_on(&mut self, script: &Script) -> Replayed<'_> {
        self.script.clone_from(script);
        self.report(Ok(()))
    }
}

pub struct Replayed<'j> {
    pub extras: &'j [Extra],
    /// The script, if it could be read, even if it could not be played.
    pub script: Option<&'j Script>,
    pub outcome: Result<Outcome, Error>,
    /// The field as the game has left it.
    pub field: &'j Field,
}

impl Report for Replayed<'_> {
    fn word(&self) -> Word {
        match self.outcome.as_ref().map(|outcome| outcome.ending) {
            Ok(Ending::Cleared) => CLEARED,
            Ok(Ending::Quit) => QUIT_WORD,
            Ok(Ending::Unfinished) => UNFINISHED,
            Err(error) => error.kind().into(),
        }
    }

    fn fault(&self) -> Option<&Error> {
        self.outcome.as_ref().err()
    }

    fn result(&self, fields: &mut impl Fields) {
        let end = self.outcome.as_ref().ok();
        fields.put("outcome", end.map(|_| Datum::Word(self.word().name())));
        fields.put("score", end.map(|end| Datum::Number(end.score)));
        fields.put("destroyed", end.map(|end| Datum::count(end.destroyed)));
        fields.put("cells_left", end.map(|end| Datum::count(end.cells_left)));
        fields.put("mines_left", end.map(|end| Datum::count(end.mines_left)));
        let played = end.map(|end| end.moves_played);
        fields.put("moves_played", played.map(Datum::count));
        fields.put("position", end.map(|end| Datum::Position(end.position)));
        let ignored = end.map(|end| end.moves_ignored).filter(|&count| count > 0);
        fields.put("moves_ignored", ignored.map(Datum::count));
    }

    fn extras(&self, fields: &mut impl Fields) {
        let played = self.script.filter(|_| self.outcome.is_ok());
        if self.extras.contains(&Extra::Trace) {
            let trace = played.map(Trace);
            fields.put("trace", trace.as_ref().map(|trace| Datum::Figure(trace)));
        }
        if self.extras.contains(&Extra::Field) {
            fields.put("field", played.map(|_| Datum::Figure(self.field)));
        }
    }

    fn headline(&self) -> Option<String> {
        let end = self.outcome.as_ref().ok()?;
        let mut headline = format!(
            "{} at {}: score {}, destroyed {}, cells left {}, mines left {}, moves played {}",
            self.word().name(),
            end.position,
            end.score,
            end.destroyed,
            end.cells_left,
            end.mines_left,
            end.moves_played,
        );
        if end.moves_ignored > 0 {
            headline += &format!(", moves ignored {}", end.moves_ignored);
        }
        Some(headline)
    }
}
