//! The outcome of a minefield script.

use gridbatch::minefield::{self, Field};
use gridbatch::{Error, ErrorKind};

use super::{Job, Question, Settings, readable};
use crate::model::notation::{self, QUIT};
use crate::model::{Datum, Fields, Game, Key, Record, Report, Script, Trace, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum ScriptExtra {
    /// What each move did
    Trace,
    /// The field at the end
    Field,
}

#[derive(Clone)]
pub struct Replay {
    settings: Settings,
    with: Vec<ScriptExtra>,
    script: Script,
    /// The copy of the script's field that is played on.
    field: Field,
}

impl Replay {
    pub fn new(settings: Settings, with: Vec<ScriptExtra>) -> Self {
        Self {
            settings,
            with,
            script: Script::default(),
            field: Field::default(),
        }
    }

    #[inline(always)]
    fn read(&mut self, record: &Record<'_>) -> Result<(), Error> {
        readable(record)?;
        self.script.start = self.settings.set_up(record, &mut self.script.field)?;
        self.script.moves.clear();
        record.given(Key::Moves).map_or(Ok(()), |moves| {
            notation::read_moves(moves, &mut self.script.moves)
        })
    }
}

struct Ending<'j> {
    game: minefield::Game<'j>,
    outcome: Word,
    moves_ignored: usize,
}

#[inline(never)]
fn play<'j>(script: &Script, field: &'j mut Field) -> Result<Ending<'j>, Error> {
    field.clone_from(&script.field);
    let mut game = minefield::Game::new(field, script.start)?;
    let mut moves = script.moves.iter();
    let outcome = loop {
        if game.is_cleared() {
            break Word::Cleared;
        }
        match moves.next() {
            None => break Word::Unfinished,
            Some(&QUIT) => break Word::Quit,
            Some(&to) => game
                .step(notation::position(to))
                .map_err(|error| notation::at_move(game.moves_played(), to, error))?,
        };
    };
    Ok(Ending {
        game,
        outcome,
        moves_ignored: moves.len(),
    })
}

impl Job for Replay {
    type Report<'j> = Replayed<'j>;

    const WORDS: &[Word] = &[
        Word::Cleared,
        Word::Quit,
        Word::Unfinished,
        Word::InvalidBoard,
        Word::InvalidMove,
        Word::InvalidScript,
        Word::InvalidRecord,
        Word::TooLarge,
    ];
    const FULL_ANSWER: &[&[&str]] = &[&["score"], &["destroyed"], &["cells_left"], &["mines_left"]];

    fn game(&self) -> Game {
        Game::Minefield
    }

    #[inline(always)]
    fn run(&mut self, record: &Record<'_>) -> Replayed<'_> {
        let read = self.read(record);
        let script = read.is_ok().then_some(&self.script);
        Replayed {
            with: &self.with,
            script,
            ending: read.and_then(|()| play(&self.script, &mut self.field)),
        }
    }
}

pub struct Replayed<'j> {
    with: &'j [ScriptExtra],
    /// Present if it could be read, even if it could not be played.
    script: Option<&'j Script>,
    ending: Result<Ending<'j>, Error>,
}

impl Report for Replayed<'_> {
    fn word(&self) -> Word {
        self.ending
            .as_ref()
            .map_or_else(|error| error.kind().into(), |ending| ending.outcome)
    }

    fn fault(&self) -> Option<&Error> {
        self.ending.as_ref().err()
    }

    #[inline(always)]
    fn result(&self, fields: &mut impl Fields) {
        let ending = self.ending.as_ref().ok();
        let game = ending.map(|ending| &ending.game);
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
        fields.put(
            "moves_ignored",
            ending
                .map(|ending| ending.moves_ignored)
                .filter(|&count| count > 0)
                .map(Datum::count),
        );
    }

    fn extras(&self, fields: &mut impl Fields) {
        let game = self.ending.as_ref().ok().map(|ending| &ending.game);
        if self.with.contains(&ScriptExtra::Trace) {
            let trace = self.script.zip(game).map(|(script, game)| Trace {
                script,
                moves_played: game.moves_played(),
            });
            fields.put("trace", trace.map(Datum::Trace));
        }
        if self.with.contains(&ScriptExtra::Field) {
            fields.put("field", game.map(|game| Datum::Field(game.field())));
        }
    }

    fn headline(&self) -> Option<String> {
        let Ending {
            game,
            outcome,
            moves_ignored,
        } = self.ending.as_ref().ok()?;
        let ignored = if *moves_ignored > 0 {
            format!(", moves ignored {moves_ignored}")
        } else {
            String::new()
        };
        Some(format!(
            "{} at {}: score {}, destroyed {}, cells left {}, mines left {}, moves played {}{ignored}",
            outcome.name(),
            game.position(),
            game.score(),
            game.destroyed(),
            game.field().cells_left(),
            game.field().mines_left(),
            game.moves_played(),
        ))
    }
}

impl Question for Replayed<'_> {
    fn ask(&self, fields: &mut impl Fields) -> bool {
        let has_start = self
            .fault()
            .is_none_or(|error| error.kind() != ErrorKind::InvalidScript);
        self.script
            .filter(|_| has_start)
            .inspect(|script| script.describe(fields))
            .is_some()
    }
}
