//! `annotate`: the neighbour counts of a garden.

use std::ops::Range;

use anstyle::{AnsiColor, Style};

use super::start::StartSource;
use super::syntax::{FLOWER, GardenText, load_record};
use crate::games::{Deducer, Job};
use crate::record::{Datum, Fields, Picture, Record, Report, Syntax, Word};
use crate::rules::garden::Garden;
use crate::rules::{Error, ErrorKind, Position, Size};

pub const RESULT_KEY: &str = "annotated";
const ANNOTATED: Word = Word::success(0, "annotated");

/// What `annotate --with` can add to a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Extra {
    /// The rows of the garden
    Board,
    /// The flowers, openings, 3BV and islands
    Metrics,
    /// Whether it can be cleared from its start without a guess
    NoGuess,
}

/// Counts the flowers around each cell of a garden.
#[derive(Clone, Default)]
pub struct Annotate {
    /// The character of `--empty`.
    empty_cell: Option<char>,
    extras: Vec<Extra>,
    starts: StartSource,
    garden: Garden,
    deducer: Box<Deducer>,
    /// The result of playing the last garden, under `--with no-guess`.
    played: Option<Clearance>,
}

#[derive(Clone, Copy)]
struct Clearance {
    start: Position,
    needs_no_guess: bool,
}

impl Annotate {
    pub(crate) fn new(empty_cell: Option<char>, starts: StartSource) -> Self {
        Self {
            empty_cell,
            starts,
            ..Self::default()
        }
    }

    fn read(&mut self, record: &Record<'_>) -> Result<(), Error> {
        load_record(&mut self.garden, record)?;
        if self.must_play() {
            self.play(self.starts.read(record)?)?;
        }
        Ok(())
    }

    fn must_play(&self) -> bool {
        self.extras.contains(&Extra::NoGuess)
    }

    #[inline(never)]
    fn play(&mut self, own_start: Option<Position>) -> Result<(), Error> {
        let start = self.starts.settle(own_start, self.garden.size())?;
        let needs_no_guess = self
            .deducer
            .run(|solver| solver.needs_no_guess(&self.garden, start))?;
        self.played = Some(Clearance {
            start,
            needs_no_guess,
        });
        Ok(())
    }

    fn report(&self, read: Result<(), Error>, own_empty_cell: char) -> Annotated<'_> {
        let counts = Counts {
            garden: &self.garden,
            empty_cell: self.empty_cell.unwrap_or(own_empty_cell),
        };
        Annotated {
            extras: &self.extras,
            played: self.played.as_ref().filter(|_| read.is_ok()),
            counts: read.map(|()| counts),
        }
    }
}

impl Job for Annotate {
    type Report<'j> = Annotated<'j>;
    type Subject = GardenText;
    type Extra = Extra;

    const OUTCOMES: &[Word] = &[ANNOTATED];
    const PICTURE_KEY: Option<&str> = Some(RESULT_KEY);

    fn errors(&self) -> &'static [ErrorKind] {
        &[
            ErrorKind::InvalidBoard,
            ErrorKind::InvalidRecord,
            ErrorKind::TooLarge,
        ]
    }

    fn syntax(&self) -> Syntax {
        let mut syntax = self.starts.syntax();
        if !self.must_play() {
            syntax.keys = &[];
        }
        syntax
    }

    fn add_extra(&mut self, extra: Extra) -> anyhow::Result<()> {
        self.extras.push(extra);
        Ok(())
    }

    fn run(&mut self, record: &Record<'_>) -> Annotated<'_> {
        let read = self.read(record);
        self.report(read, self.garden.empty_cell())
    }

    fn run_on(&mut self, subject: &GardenText) -> Annotated<'_> {
        let mut read = subject.load_into(&mut self.garden);
        if read.is_ok() && self.must_play() {
            read = self.play(subject.start);
        }
        self.report(read, subject.empty_cell)
    }
}

pub struct Annotated<'j> {
    pub extras: &'j [Extra],
    pub counts: Result<Counts<'j>, Error>,
    played: Option<&'j Clearance>,
}

impl Annotated<'_> {
    pub fn start(&self) -> Option<Position> {
        self.played.map(|played| played.start)
    }

    pub fn needs_no_guess(&self) -> Option<bool> {
        self.played.map(|played| played.needs_no_guess)
    }

    pub fn garden(&self) -> Option<&Garden> {
        self.counts.as_ref().ok().map(|counts| counts.garden)
    }
}

impl Report for Annotated<'_> {
    fn word(&self) -> Word {
        self.fault().map_or(ANNOTATED, |error| error.kind().into())
    }

    fn fault(&self) -> Option<&Error> {
        self.counts.as_ref().err()
    }

    fn result(&self, fields: &mut impl Fields) {
        fields.put(
            RESULT_KEY,
            self.counts
                .as_ref()
                .ok()
                .map(|counts| Datum::Picture(counts)),
        );
    }

    fn extras(&self, fields: &mut impl Fields) {
        if self.extras.contains(&Extra::Board) {
            let text = self.garden().map(GardenText::of);
            fields.put("board", text.as_ref().map(|text| Datum::Rows(&text.rows)));
        }
        if self.extras.contains(&Extra::Metrics) {
            let metrics = self.garden().map(Garden::metrics);
            let values = metrics.map(|all| [all.flowers, all.openings, all.bbbv, all.islands]);
            for (index, key) in ["flowers", "openings", "bbbv", "islands"]
                .iter()
                .enumerate()
            {
                fields.put(key, values.map(|values| Datum::count(values[index])));
            }
        }
        if self.extras.contains(&Extra::NoGuess) {
            fields.put("no_guess", self.needs_no_guess().map(Datum::truth));
        }
    }
}

pub struct Counts<'j> {
    pub garden: &'j Garden,
    pub empty_cell: char,
}

impl Picture for Counts<'_> {
    fn size(&self) -> Size {
        self.garden.size()
    }

    fn empty_cell(&self) -> char {
        self.empty_cell
    }

    fn append_rows(&self, rows: Range<usize>, empty: u8, separator: &[u8], out: &mut Vec<u8>) {
        // The rules are quickest when the separator's length is a constant.
        match *separator {
            [a] => self.garden.annotate_into(rows, empty, &[a], out),
            [a, b, c] => self.garden.annotate_into(rows, empty, &[a, b, c], out),
            _ => {
                for row in rows.clone() {
                    if row > rows.start {
                        out.extend_from_slice(separator);
                    }
                    self.garden.annotate_into(row..row + 1, empty, b"", out);
                }
            }
        }
    }

    fn style(&self, cell: u8) -> Style {
        let colour = match cell {
            FLOWER => AnsiColor::Yellow,
            b'1' => AnsiColor::BrightBlue,
            b'2' => AnsiColor::Green,
            _ => AnsiColor::Red,
        };
        colour.on_default()
    }
}
