//! `deduce`: the certain cells of a puzzle.

use gridbatch::puzzle::{Deduction, Puzzle};
use gridbatch::{Error, ErrorKind, Position};

use super::report::{Deduced, Extra, GUESS, SAFE, SOLVED};
use super::syntax::{PuzzleText, SYNTAX};
use crate::games::deducer::Deducer;
use crate::games::errors::{require_board, with_hint, with_symbols_hint};
use crate::games::job::Job;
use crate::model::{Notation, Record, Syntax, Word};
use crate::quote::excerpt;

#[derive(Clone)]
pub struct Deduce {
    /// What `--flowers` says.
    usual_total: Option<usize>,
    notation: Notation,
    extras: Vec<Extra>,
    deducer: Deducer,
}

impl Deduce {
    pub fn new(usual_total: Option<usize>, notation: Notation) -> Self {
        Self {
            usual_total,
            notation,
            extras: Vec::new(),
            deducer: Deducer::default(),
        }
    }

    fn report(&mut self, puzzle: Result<Puzzle, Error>, total: Option<usize>) -> Deduced<'_> {
        let deduction = match &puzzle {
            Ok(puzzle) => self.deduce(puzzle, total),
            Err(error) => Err(error.clone()),
        };
        Deduced {
            extras: &self.extras,
            puzzle: puzzle.ok(),
            total,
            deduction,
        }
    }

    fn deduce(&mut self, puzzle: &Puzzle, total: Option<usize>) -> Result<Deduction, Error> {
        if !self.extras.contains(&Extra::Chances) {
            return self.deducer.run(|solver| solver.deduce(puzzle, total));
        }
        let total = total.ok_or_else(|| {
            ErrorKind::InvalidRecord.because(
                "chances need the total of flowers; add it as \"flowers\", or pass --flowers N",
            )
        })?;
        self.deducer.run(|solver| solver.chances(puzzle, total))
    }
}

fn read_puzzle(record: &Record<'_>) -> Result<Puzzle, Error> {
    require_board(record, &SYNTAX)?;
    let written_at = |at: Position| {
        String::from_utf8_lossy(record.rows[at.row])
            .chars()
            .nth(at.column)
    };
    Puzzle::from_rows(&record.rows).map_err(|error| {
        match error.unknown_cell().and_then(written_at) {
            Some(cell) if SYNTAX.is_cell(cell) => with_hint(
                error,
                &format!("; if it is a hidden cell, pass --symbols '{cell}=?'"),
            ),
            _ => with_symbols_hint(error),
        }
    })
}

fn read_total(record: &Record<'_>) -> Result<Option<usize>, Error> {
    let mut total = None;
    for &(name, key) in SYNTAX.keys {
        let Some(value) = record.given(key) else {
            continue;
        };
        let detail = match value.number() {
            Some(number) if *total.get_or_insert(number) == number => continue,
            Some(_) => "flowers and mines give different totals".into(),
            None => format!("{name} is {}, not a count", excerpt(&value.text())),
        };
        return Err(ErrorKind::InvalidRecord.because(detail));
    }
    Ok(total)
}

impl Job for Deduce {
    type Report<'j> = Deduced<'j>;
    type Subject = PuzzleText;
    type Extra = Extra;

    const OUTCOMES: &[Word] = &[SAFE, GUESS, SOLVED];

    fn errors(&self) -> &'static [ErrorKind] {
        &[
            ErrorKind::Contradiction,
            ErrorKind::InvalidBoard,
            ErrorKind::InvalidRecord,
            ErrorKind::TooLarge,
        ]
    }

    fn syntax(&self) -> Syntax {
        Syntax {
            notation: self.notation,
            ..SYNTAX
        }
    }

    fn add_extra(&mut self, extra: Extra) -> anyhow::Result<()> {
        self.extras.push(extra);
        Ok(())
    }

    fn run(&mut self, record: &Record<'_>) -> Deduced<'_> {
        let puzzle = read_puzzle(record);
        match read_total(record) {
            Ok(total) => self.report(puzzle, total.or(self.usual_total)),
            Err(error) => self.report(puzzle.and(Err(error)), None),
        }
    }

    fn run_on(&mut self, subject: &PuzzleText) -> Deduced<'_> {
        self.report(subject.read(), subject.flowers)
    }
}
