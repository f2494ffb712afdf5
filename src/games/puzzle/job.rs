//! `deduce`: the certain cells of a puzzle.

use memchr::{memchr2, memmem};

use super::report::{Deduced, Extra, GUESS, SAFE, SOLVED};
use super::syntax::{FLOWERS, PuzzleText, SYNTAX};
use super::total::TotalSource;
use crate::games::{Deducer, Job, SLOW_READ_SIZE, require_board, with_hint, with_symbols_hint};
use crate::record::{Key, Notation, Record, Syntax, Word, unreadable};
use crate::rules::puzzle::{Cell, Deduction, Player, Puzzle};
use crate::rules::{Error, ErrorKind, Position};

/// Finds the certain cells of a puzzle.
#[derive(Clone, Default)]
pub struct Deduce {
    totals: TotalSource,
    notation: Notation,
    extras: Vec<Extra>,
    deducer: Deducer,
}

impl Deduce {
    /// Works out the chances too, so every record needs its total of flowers.
    pub fn with_chances() -> Self {
        Self {
            extras: vec![Extra::Chances],
            ..Self::default()
        }
    }

    pub(crate) fn new(totals: TotalSource, notation: Notation) -> Self {
        Self {
            totals,
            notation,
            ..Self::default()
        }
    }

    fn report(&mut self, puzzle: Result<Puzzle, Error>, total: Option<usize>) -> Deduced<'_> {
        let mut next_move = None;
        let deduction = puzzle.as_ref().map_err(Error::clone).and_then(|puzzle| {
            let deduced = self.deduce(puzzle, total);
            let deduction = deduced.map_err(|error| with_hidden_cell_hint(error, puzzle))?;
            if self.extras.contains(&Extra::Move) {
                next_move = self.choose(puzzle, total)?;
            }
            Ok(deduction)
        });
        Deduced {
            extras: &self.extras,
            puzzle: puzzle.ok(),
            total,
            deduction,
            next_move,
        }
    }

    fn deduce(&mut self, puzzle: &Puzzle, total: Option<usize>) -> Result<Deduction, Error> {
        if !self.extras.contains(&Extra::Chances) {
            return self.deducer.run(|solver| solver.deduce(puzzle, total));
        }
        let total = total.ok_or_else(|| no_total("chances need"))?;
        self.deducer.run(|solver| solver.chances(puzzle, total))
    }

    fn choose(&mut self, puzzle: &Puzzle, total: Option<usize>) -> Result<Option<Position>, Error> {
        let total = total.ok_or_else(|| no_total("a move needs"))?;
        self.deducer
            .run(|solver| Player::new(solver).choose(puzzle, total))
    }
}

fn no_total(what_needs: &str) -> Error {
    unreadable(format!(
        "{what_needs} the total of flowers; add it as \"flowers\", or pass --flowers N"
    ))
}

fn read_puzzle(record: &Record<'_>) -> Result<Puzzle, Error> {
    require_board(record, &SYNTAX)?;
    let written_at = |at: Position| {
        String::from_utf8_lossy(record.rows[at.row])
            .chars()
            .nth(at.column)
    };
    let puzzle = Puzzle::from_rows(&record.rows).map_err(|error| {
        match error.unknown_cell().and_then(written_at) {
            Some(cell) if SYNTAX.is_cell(cell) => with_hint(
                error,
                &format!("; if it is a hidden cell, pass --symbols '{cell}=?'"),
            ),
            _ => with_symbols_hint(error),
        }
    })?;
    refuse_doubtful_cells(&record.rows)?;
    Ok(puzzle)
}

/// A file that has `F` for its flags has no need of another mark for them, and does need one for its hidden cells.
fn refuse_doubtful_cells(rows: &[&[u8]]) -> Result<(), Error> {
    let has = |cell: char| {
        rows.iter()
            .any(|row| memmem::find(row, cell.encode_utf8(&mut [0; 4]).as_bytes()).is_some())
    };
    if rows.iter().all(|row| memchr2(b'F', b'f', row).is_none()) {
        return Ok(());
    }
    let (cell, usual) = match [' ', '.', '·']
        .into_iter()
        .find(|&blank| !has('?') && has(blank))
    {
        _ if has('*') => ('*', 'F'),
        Some(blank) => (blank, '0'),
        None => return Ok(()),
    };
    Err(ErrorKind::InvalidBoard.because(format!(
        "beside F, '{cell}' may be a hidden cell; --symbols '{cell}=?' says that it is, and --symbols '{cell}={usual}' that it is not"
    )))
}

fn with_hidden_cell_hint(error: Error, puzzle: &Puzzle) -> Error {
    let mut cells = puzzle.size().positions().map(|at| puzzle.get(at));
    if error.kind() != ErrorKind::Contradiction || cells.any(|cell| cell == Some(Cell::Hidden)) {
        return error;
    }
    with_hint(
        error,
        "; no cell is hidden, and --symbols '.=?' or '*=?' says which are",
    )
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

    fn named_fields(&self) -> Vec<(Key, String)> {
        let name = self.totals.field.clone();
        name.map(|name| (FLOWERS, name)).into_iter().collect()
    }

    fn read_size(&self) -> Option<usize> {
        self.extras.contains(&Extra::Move).then_some(SLOW_READ_SIZE)
    }

    fn add_extra(&mut self, extra: Extra) -> anyhow::Result<()> {
        self.extras.push(extra);
        Ok(())
    }

    fn run(&mut self, record: &Record<'_>) -> Deduced<'_> {
        let puzzle = read_puzzle(record);
        match self.totals.of(record) {
            Ok(total) => self.report(puzzle, total),
            Err(error) => self.report(puzzle.and(Err(error)), None),
        }
    }

    fn run_on(&mut self, subject: &PuzzleText) -> Deduced<'_> {
        self.report(subject.read(), subject.flowers)
    }
}
