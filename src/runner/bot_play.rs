//! The job of `autoplay` when a bot plays.

use super::bot::Bot;
use super::program::Program;
use crate::games::Job;
use crate::games::garden::autoplay::{Autoplay, Autoplayed, Extra};
use crate::games::garden::referee::Referee;
use crate::games::garden::syntax::GardenText;
use crate::record::{Datum, Fields, Record, Report, Syntax, Word};
use crate::rules::{Error, ErrorKind, Position};

/// A bot may think for minutes, so each garden should be a piece of work by itself.
const READ_SIZE: usize = 32;

#[derive(Clone)]
pub struct BotPlay {
    /// The ordinary `autoplay` job, which reads the gardens and their first clicks.
    gardens: Autoplay,
    referee: Referee,
    bot: Bot,
}

impl BotPlay {
    pub fn new(gardens: Autoplay, program: Program) -> Self {
        Self {
            bot: Bot::new(program, gardens.notation()),
            gardens,
            referee: Referee::default(),
        }
    }

    fn play(&mut self, own_start: Result<Option<Position>, Error>, seed: u64) -> BotRound<'_> {
        self.bot.begin_game(seed);
        let mut needless = None;
        let played = self.gardens.hand_over(own_start, |garden, start| {
            let click = |puzzle: &_, flowers| self.bot.click(puzzle, flowers);
            let (round, count) = self.referee.run(garden, start, click)?;
            needless = Some(count);
            Ok(round)
        });
        BotRound {
            played,
            needless,
            fatal_fault: self.bot.fatal_fault.as_deref(),
        }
    }
}

impl Job for BotPlay {
    type Report<'j> = BotRound<'j>;
    type Subject = GardenText;
    type Extra = Extra;

    const OUTCOMES: &[Word] = Autoplay::OUTCOMES;

    fn errors(&self) -> &'static [ErrorKind] {
        &[
            ErrorKind::InvalidBoard,
            ErrorKind::InvalidRecord,
            ErrorKind::TooLarge,
            ErrorKind::InvalidMove,
            ErrorKind::CannotRun,
        ]
    }

    fn syntax(&self) -> Syntax {
        self.gardens.syntax()
    }

    fn add_extra(&mut self, extra: Extra) -> anyhow::Result<()> {
        self.gardens.add_extra(extra)
    }

    fn run(&mut self, record: &Record<'_>) -> BotRound<'_> {
        let own_start = self.gardens.read(record);
        self.play(own_start, record.line)
    }

    fn run_on(&mut self, subject: &GardenText) -> BotRound<'_> {
        let own_start = self.gardens.load(subject);
        self.play(own_start, 0)
    }

    fn read_size(&self) -> Option<usize> {
        Some(READ_SIZE)
    }
}

pub struct BotRound<'j> {
    played: Autoplayed,
    /// The guesses that were made while a cell was safe.
    needless: Option<usize>,
    fatal_fault: Option<&'j str>,
}

impl Report for BotRound<'_> {
    fn word(&self) -> Word {
        self.played.word()
    }

    fn fault(&self) -> Option<&Error> {
        self.played.fault()
    }

    fn fatal_fault(&self) -> Option<&str> {
        self.fatal_fault
    }

    fn result(&self, fields: &mut impl Fields) {
        self.played.result(fields);
        fields.put("needless", self.needless.map(Datum::count));
    }

    fn extras(&self, fields: &mut impl Fields) {
        self.played.extras(fields);
    }

    fn headline(&self) -> Option<String> {
        Some(format!(
            "{}, {} needless",
            self.played.headline()?,
            self.needless?
        ))
    }
}
