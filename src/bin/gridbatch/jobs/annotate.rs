//! The neighbour counts of a garden.

use gridbatch::Error;
use gridbatch::garden::{Garden, View};

use super::{Job, Question, no_board, readable, with_symbols_hint};
use crate::model::{Counts, Datum, Fields, Form, Game, Record, Report, Series, Sketch, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum GardenExtra {
    /// The rows of the garden
    Board,
    /// The flowers, openings, 3BV and islands
    Metrics,
}

#[derive(Clone)]
pub struct Annotate {
    empty: Option<char>,
    with: Vec<GardenExtra>,
    garden: Garden,
}

impl Annotate {
    pub fn new(empty: Option<char>, with: Vec<GardenExtra>) -> Self {
        Self {
            empty,
            with,
            garden: Garden::default(),
        }
    }

    #[inline(always)]
    fn read(&mut self, record: &Record<'_>) -> Result<(), Error> {
        readable(record)?;
        if !record.has_board {
            return Err(no_board(Game::Garden));
        }
        self.garden.load(&record.rows).map_err(with_mend)
    }
}

/// The usual cause of ragged rows is an editor that trims the spaces at their ends.
fn with_mend(error: Error) -> Error {
    match (error.unknown_cell(), error.detail()) {
        (None, Some(detail)) => error.kind().because(format!(
            "{detail}; write . for empty cells, since editors trim spaces"
        )),
        _ => with_symbols_hint(error),
    }
}

impl Job for Annotate {
    type Report<'j> = Annotated<'j>;

    const WORDS: &[Word] = &[
        Word::Annotated,
        Word::InvalidBoard,
        Word::InvalidRecord,
        Word::TooLarge,
    ];
    const FULL_ANSWER: &[&[&str]] = &[&["annotated"]];

    fn game(&self) -> Game {
        Game::Garden
    }

    #[inline(always)]
    fn run(&mut self, record: &Record<'_>) -> Annotated<'_> {
        Annotated {
            fault: self.read(record).err(),
            job: self,
            view: None,
        }
    }

    fn empty_cell(&self) -> Option<char> {
        self.empty
    }

    fn takes_series(&self) -> bool {
        self.with.is_empty()
    }

    #[inline(always)]
    fn run_series<'j>(&'j self, series: &Series<'j>) -> impl Iterator<Item = Annotated<'j>> {
        let Form { size, stride, .. } = series.form;
        // One row of spaces can be a blank line.
        let views = series
            .briefs
            .iter()
            .take_while(move |_| size.rows > 1)
            .map_while(move |brief| View::new(brief.board, size, stride));
        views.map(|view| Annotated {
            job: self,
            fault: None,
            view: Some(view),
        })
    }
}

pub struct Annotated<'j> {
    job: &'j Annotate,
    fault: Option<Error>,
    /// The garden, if it is not the job's.
    view: Option<View<'j>>,
}

impl Annotated<'_> {
    fn garden(&self) -> Option<&Garden> {
        self.fault.is_none().then_some(&self.job.garden)
    }
}

impl Report for Annotated<'_> {
    #[inline(always)]
    fn word(&self) -> Word {
        self.fault
            .as_ref()
            .map_or(Word::Annotated, |error| error.kind().into())
    }

    fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    #[inline(always)]
    fn result(&self, fields: &mut impl Fields) {
        let (counts, empty) = match &self.view {
            Some(view) => (Counts::InPlace(view), view.empty_cell()),
            None => (
                Counts::Copied(&self.job.garden),
                self.job.garden.empty_cell(),
            ),
        };
        fields.put(
            "annotated",
            self.fault
                .is_none()
                .then_some(Datum::Annotated(counts, self.job.empty.unwrap_or(empty))),
        );
    }

    fn extras(&self, fields: &mut impl Fields) {
        if self.job.with.contains(&GardenExtra::Board) {
            fields.put(
                "board",
                self.garden()
                    .map(Sketch::of_garden)
                    .as_ref()
                    .map(Datum::Rows),
            );
        }
        if self.job.with.contains(&GardenExtra::Metrics) {
            let metrics = self.garden().map(Garden::metrics);
            fields.put(
                "flowers",
                metrics.map(|metrics| Datum::count(metrics.flowers)),
            );
            fields.put(
                "openings",
                metrics.map(|metrics| Datum::count(metrics.openings)),
            );
            fields.put("bbbv", metrics.map(|metrics| Datum::count(metrics.bbbv)));
            fields.put(
                "islands",
                metrics.map(|metrics| Datum::count(metrics.islands)),
            );
        }
    }

    fn headline(&self) -> Option<String> {
        None
    }
}

impl Question for Annotated<'_> {
    fn ask(&self, fields: &mut impl Fields) -> bool {
        self.garden()
            .inspect(|garden| fields.put("garden", Some(Datum::Rows(&Sketch::of_garden(garden)))))
            .is_some()
    }
}
