//! `replay`: the outcome of a script.

use super::figures::Trace;
use super::script::Script;
use super::settings::Settings;
use super::syntax::{QUIT, SYNTAX};
use crate::games::job::Job;
use crate::record::{Datum, Fields, Record, Report, Syntax, Word, notation};
use crate::rules::minefield::{Field, Game};
use crate::rules::{Error, ErrorKind};

const CLEARED: Word = Word::success(0, "cleared");
const QUITTED: Word = Word::success(1, "quit");
const UNFINISHED: Word = Word::success(2, "unfinished");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Extra {
    /// What each move did
    Trace,
    /// The field at the end
    Field,
}

#[derive(Clone)]
pub struct Replay {
    settings: Settings,
    extras: Vec<Extra>,
    script: Script,
    /// The copy of the script's field that is played on.
    field: Field,
}

impl Replay {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            extras: Vec::new(),
            script: Script::default(),
            field: Field::default(),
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
            extras: &self.extras,
            script: read.is_ok().then_some(&self.script),
            ending: read.and_then(|()| play(&self.script, &mut self.field)),
        }
    }
}

struct Ending<'j> {
    game: Game<'j>,
    outcome: Word,
    moves_ignored: usize,
}

fn play<'j>(script: &Script, field: &'j mut Field) -> Result<Ending<'j>, Error> {
    field.clone_from(&script.field);
    let mut game = Game::new(field, script.start)?;
    let mut moves = script.moves.iter();
    let outcome = loop {
        if game.is_cleared() {
            break CLEARED;
        }
        let to = match moves.next() {
            None => break UNFINISHED,
            Some(&QUIT) => break QUITTED,
            Some(&to) => to,
        };
        if let Err(error) = game.step(notation::position(to)) {
            return Err(notation::at_move(game.moves_played(), to, error));
        }
    };
    Ok(Ending {
        game,
        outcome,
        moves_ignored: moves.len(),
    })
}

impl Job for Replay {
    type Report<'j> = Replayed<'j>;
    type Subject = Script;
    type Extra = Extra;

    const EXTRAS: &[Extra] = &[Extra::Trace, Extra::Field];
    const OUTCOMES: &[Word] = &[CLEARED, QUITTED, UNFINISHED];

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
        SYNTAX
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
    extras: &'j [Extra],
    /// Present if it could be read, even if it could not be played.
    pub script: Option<&'j Script>,
    ending: Result<Ending<'j>, Error>,
}

impl Report for Replayed<'_> {
    fn word(&self) -> Word {
        match &self.ending {
            Ok(ending) => ending.outcome,
            Err(error) => error.kind().into(),
        }
    }

    fn fault(&self) -> Option<&Error> {
        self.ending.as_ref().err()
    }

    fn result(&self, fields: &mut impl Fields) {
        let ending = self.ending.as_ref().ok();
        let game = ending.map(|ending| &ending.game);
        let moves_ignored = ending
            .map(|ending| ending.moves_ignored)
            .filter(|&count| count > 0);
        fields.put(
            "outcome",
            ending.map(|ending| Datum::Word(ending.outcome.name())),
        );
        fields.put("score", game.map(|game| Datum::Number(game.score())));
        fields.put("destroyed", game.map(|game| Datum::count(game.destroyed())));
        fields.put(
            "cells_left",
            game.map(|game| Datum::count(game.field().cells_left())),
        );
        fields.put(
            "mines_left",
            game.map(|game| Datum::count(game.field().mines_left())),
        );
        fields.put(
            "moves_played",
            game.map(|game| Datum::count(game.moves_played())),
        );
        fields.put(
            "position",
            game.map(|game| Datum::Position(game.position())),
        );
        fields.put("moves_ignored", moves_ignored.map(Datum::count));
    }

    fn extras(&self, fields: &mut impl Fields) {
        let game = self.ending.as_ref().ok().map(|ending| &ending.game);
        if self.extras.contains(&Extra::Trace) {
            let trace = self.script.zip(game).map(|(script, game)| Trace {
                script,
                moves_played: game.moves_played(),
            });
            fields.put("trace", trace.as_ref().map(|trace| Datum::Figure(trace)));
        }
        if self.extras.contains(&Extra::Field) {
            fields.put("field", game.map(|game| Datum::Figure(game.field())));
        }
    }

    fn headline(&self) -> Option<String> {
        let Ending {
            game,
            outcome,
            moves_ignored,
        } = self.ending.as_ref().ok()?;
        let mut headline = format!(
            "{} at {}: score {}, destroyed {}, cells left {}, mines left {}, moves played {}",
            outcome.name(),
            game.position(),
            game.score(),
            game.destroyed(),
            game.field().cells_left(),
            game.field().mines_left(),
            game.moves_played(),
        );
        if *moves_ignored > 0 {
            headline += &format!(", moves ignored {moves_ignored}");
        }
        Some(headline)
    }
}
