//! `autoplay`: a garden played from its start.

use super::start::StartSource;
use super::syntax::{GardenText, load_record};
use crate::games::{Deducer, Job, SLOW_READ_SIZE};
#[cfg(feature = "cli")]
use crate::record::Notation;
use crate::record::{Datum, Fields, Record, Report, Syntax, Word};
use crate::rules::garden::Garden;
use crate::rules::puzzle::Round;
use crate::rules::{Error, ErrorKind, Position};

const WON: Word = Word::success(0, "won");
const LOST: Word = Word::success(1, "lost");
/// The last comes up only with `--start`, and is left out of other summaries.
const ERRORS: [ErrorKind; 4] = [
    ErrorKind::InvalidBoard,
    ErrorKind::InvalidRecord,
    ErrorKind::TooLarge,
    ErrorKind::InvalidMove,
];

/// What `autoplay --with` can add to a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Extra {
    /// The cells that were guessed, in order
    Trace,
}

/// Plays each garden from its `start`, and sees only what a player sees.
#[derive(Clone, Default)]
pub struct Autoplay {
    starts: StartSource,
    has_trace: bool,
    garden: Garden,
    deducer: Deducer,
}

impl Autoplay {
    /// Starts at this cell in gardens that have no `start`. A flower there is an error, not a loss.
    pub fn starting_at(start: Position) -> Self {
        Self::new(StartSource {
            usual: Some(start),
            ..StartSource::default()
        })
    }

    pub(crate) fn new(starts: StartSource) -> Self {
        Self {
            starts,
            ..Self::default()
        }
    }

    /// Plays the loaded garden. `own_start` is its own start, or the error from reading it.
    fn play(&mut self, own_start: Result<Option<Position>, Error>) -> Autoplayed {
        let start = own_start.and_then(|own| self.settle_start(own));
        let play = |start| {
            self.deducer
                .run(|solver| solver.autoplay(&self.garden, start))
        };
        Autoplayed {
            round: start.and_then(play),
            has_trace: self.has_trace,
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn notation(&self) -> Notation {
        self.starts.notation
    }

    /// [`Self::play`], with someone else as the player.
    #[cfg(feature = "cli")]
    pub(crate) fn hand_over(
        &self,
        own_start: Result<Option<Position>, Error>,
        play: impl FnOnce(&Garden, Position) -> Result<Round, Error>,
    ) -> Autoplayed {
        let start = own_start.and_then(|own| self.settle_start(own));
        Autoplayed {
            round: start.and_then(|start| play(&self.garden, start)),
            has_trace: self.has_trace,
        }
    }

    /// Loads a record's garden, and gives its own start.
    pub(crate) fn read(&mut self, record: &Record<'_>) -> Result<Option<Position>, Error> {
        load_record(&mut self.garden, record)?;
        self.starts.read(record)
    }

    pub(crate) fn load(&mut self, subject: &GardenText) -> Result<Option<Position>, Error> {
        subject.load_into(&mut self.garden)?;
        Ok(subject.start)
    }

    /// A garden that was not made for the usual start says nothing of the player, so it must not
    /// lower the win rate.
    fn settle_start(&self, own: Option<Position>) -> Result<Position, Error> {
        let start = self.starts.settle(own, self.garden.size())?;
        if own.is_none() && self.garden.is_flower(start) {
            return Err(ErrorKind::InvalidMove.because(
                "the cell of --start is a flower; give --start to generate, which keeps that cell free",
            ));
        }
        Ok(start)
    }
}

impl Job for Autoplay {
    type Report<'j> = Autoplayed;
    type Subject = GardenText;
    type Extra = Extra;

    const OUTCOMES: &[Word] = &[WON, LOST];

    fn errors(&self) -> &'static [ErrorKind] {
        let [with_own_starts @ .., _invalid_move] = &ERRORS;
        match self.starts.usual {
            Some(_) => &ERRORS,
            None => with_own_starts,
        }
    }

    fn syntax(&self) -> Syntax {
        self.starts.syntax()
    }

    fn read_size(&self) -> Option<usize> {
        Some(SLOW_READ_SIZE)
    }

    fn add_extra(&mut self, Extra::Trace: Extra) -> anyhow::Result<()> {
        self.has_trace = true;
        Ok(())
    }

    fn run(&mut self, record: &Record<'_>) -> Autoplayed {
        let own_start = self.read(record);
        self.play(own_start)
    }

    fn run_on(&mut self, subject: &GardenText) -> Autoplayed {
        let own_start = self.load(subject);
        self.play(own_start)
    }
}

pub struct Autoplayed {
    pub round: Result<Round, Error>,
    has_trace: bool,
}

impl Autoplayed {
    fn guesses(&self) -> Option<&[Position]> {
        self.round.as_ref().ok().map(|round| &round.guesses[..])
    }
}

impl Report for Autoplayed {
    fn word(&self) -> Word {
        match &self.round {
            Ok(round) if round.is_won => WON,
            Ok(_) => LOST,
            Err(error) => error.kind().into(),
        }
    }

    fn fault(&self) -> Option<&Error> {
        self.round.as_ref().err()
    }

    fn result(&self, fields: &mut impl Fields) {
        let guesses = self.guesses();
        fields.put("outcome", guesses.map(|_| Datum::Word(self.word().name())));
        fields.put("guesses", guesses.map(<[_]>::len).map(Datum::count));
    }

    fn extras(&self, fields: &mut impl Fields) {
        if self.has_trace {
            fields.put("trace", self.guesses().map(Datum::Positions));
        }
    }

    fn headline(&self) -> Option<String> {
        let count = self.guesses()?.len();
        let noun = if count == 1 { "guess" } else { "guesses" };
        Some(format!("{}, with {count} {noun}", self.word().name()))
    }
}
