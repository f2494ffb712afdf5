//! `classify`: the state of a board.

use std::borrow::Cow;
use std::sync::Arc;

use clap::ValueEnum;
use gridbatch::tictactoe::{Board, Mark, Rules, Solver, State};
use gridbatch::{Error, ErrorKind};

use super::grids::set_grid;
use super::syntax::{BoardText, syntax};
use super::table::{DRAW, Entry, ONGOING, Outcome, StateTable, WIN_O, WIN_X};
use crate::games::errors::{no_board, with_symbols_hint};
use crate::games::job::Job;
use crate::model::notation::{self, Move};
use crate::model::{Datum, Fields, Key, Record, Report, SmallBoard, Syntax, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Extra {
    /// The rows, also beside a rule error
    Board,
    /// On a win, the cells of each winning line
    Lines,
    /// On an ongoing board of up to 16 cells, its value under perfect play and the best moves
    Solve,
    /// On a legal board, one name for all its rotations and reflections
    Canonical,
}

#[derive(Clone)]
pub struct Classify {
    extras: Vec<Extra>,
    solver: Option<Arc<Solver>>,
    table: StateTable,
    /// The last board that the table did not answer, and its outcome.
    board: Board,
    outcome: Outcome,
    is_well_formed: bool,
}

impl Classify {
    /// Fails if boards under these rules are too large to solve.
    pub fn new(rules: Rules, extras: Vec<Extra>) -> Result<Self, Error> {
        let solver = if extras.contains(&Extra::Solve) {
            Some(Arc::new(Solver::new(rules)?))
        } else {
            None
        };
        let table = if rules == Rules::CLASSIC {
            StateTable::classic()
        } else {
            StateTable::default()
        };
        let board = Board::new(rules);
        Ok(Self {
            extras,
            solver,
            table,
            outcome: Outcome::new(board.state()),
            board,
            is_well_formed: true,
        })
    }

    #[inline]
    fn report(&self, entry: Option<Entry>) -> Classified<'_> {
        let outcome = entry.map_or(&self.outcome, |entry| self.table.outcome(entry));
        Classified {
            job: self,
            outcome,
            entry,
        }
    }

    /// Takes what came of reading a board: its state, or why there is no board.
    fn settle(&mut self, read: Result<Result<State, Error>, Error>) {
        self.is_well_formed = read.is_ok();
        self.outcome = Outcome::new(read.flatten());
    }

    /// Not inlined, which keeps the loop around the table small.
    #[inline(never)]
    fn classify(&mut self, record: &Record<'_>) {
        let read = self.read(record);
        self.settle(read);
    }

    fn read(&mut self, record: &Record<'_>) -> Result<Result<State, Error>, Error> {
        record.check()?;
        if record.has_board {
            self.load(&record.rows)
        } else if record.given(Key::MOVES).is_some() {
            self.play(record.checked_moves()?)
        } else {
            Err(no_board(&self.syntax()))
        }
    }

    fn load(&mut self, rows: &[&[u8]]) -> Result<Result<State, Error>, Error> {
        self.board.load(rows).map_err(with_symbols_hint)?;
        Ok(self.board.state())
    }

    fn play(&mut self, moves: &[Move]) -> Result<Result<State, Error>, Error> {
        let error = match self
            .board
            .replay(moves.iter().copied().map(notation::position))
        {
            Ok(state) => return Ok(Ok(state)),
            Err(error) => error,
        };
        let played = self.board.count(Mark::X) + self.board.count(Mark::O);
        let at = notation::position(moves[played]);
        let is_free = self.board.rules().size().contains(at) && self.board.get(at).is_none();
        if error.kind() != ErrorKind::PlayedAfterWin || !is_free {
            return Err(notation::at_move(played, moves[played], error));
        }
        // With the loser's extra mark on it, the board shows the error by itself.
        let loser = if played.is_multiple_of(2) {
            Mark::X
        } else {
            Mark::O
        };
        self.board.set(at, Some(loser));
        Ok(self.board.state())
    }
}

impl Job for Classify {
    type Report<'j> = Classified<'j>;
    type Subject = BoardText;

    const OUTCOMES: &[Word] = &[ONGOING, WIN_X, WIN_O, DRAW];
    const ERRORS: &[ErrorKind] = &[
        ErrorKind::OStarted,
        ErrorKind::XWentTwice,
        ErrorKind::PlayedAfterWin,
        ErrorKind::InvalidBoard,
        ErrorKind::InvalidMove,
        ErrorKind::InvalidRecord,
        ErrorKind::TooLarge,
    ];

    fn syntax(&self) -> Syntax {
        syntax(self.board.rules().size())
    }

    #[inline]
    fn run(&mut self, record: &Record<'_>) -> Classified<'_> {
        let entry = record
            .fault
            .is_none()
            .then(|| self.table.find_rows(&record.rows))
            .flatten();
        if entry.is_none() {
            self.classify(record);
        }
        self.report(entry)
    }

    #[inline]
    fn look_up(&self, board: &SmallBoard<'_>) -> Option<Classified<'_>> {
        Some(self.report(Some(self.table.find(&board.cells)?)))
    }

    fn run_on(&mut self, BoardText(grid): &BoardText) -> Classified<'_> {
        let mut record = Record::default();
        record.has_board = true;
        record.rows.extend(grid.rows());
        self.run(&record)
    }

    fn disable_fast_path(&mut self) {
        self.table = StateTable::default();
    }
}

pub struct Classified<'j> {
    job: &'j Classify,
    outcome: &'j Outcome,
    /// The grid, if the table answered. Otherwise the job holds the board.
    entry: Option<Entry>,
}

impl Classified<'_> {
    /// The board, unless it is malformed.
    pub fn board(&self) -> Option<Cow<'_, Board>> {
        let Some(entry) = self.entry else {
            return self
                .job
                .is_well_formed
                .then_some(Cow::Borrowed(&self.job.board));
        };
        let mut board = Board::new(Rules::CLASSIC);
        set_grid(&mut board, entry.number.into());
        Some(Cow::Owned(board))
    }

    fn state(&self) -> Option<State> {
        self.outcome.state.as_ref().ok().copied()
    }

    fn winner(&self) -> Option<Mark> {
        match self.state()? {
            State::Win(winner) => Some(winner),
            State::Ongoing(_) | State::Draw => None,
        }
    }

    fn put_extras(&self, fields: &mut impl Fields) {
        let extras = &self.job.extras;
        let board = self.board();
        let board = board.as_deref();
        if extras.contains(&Extra::Board) {
            let text = board.map(BoardText::of);
            fields.put(
                "board",
                text.as_ref().map(|BoardText(grid)| Datum::Rows(grid)),
            );
        }
        if extras.contains(&Extra::Lines) {
            let lines = board
                .zip(self.winner())
                .map(|(board, winner)| board.lines(winner));
            fields.put("lines", lines.as_deref().map(Datum::Lines));
        }
        if let Some(solver) = &self.job.solver {
            let solution = board.and_then(|board| solver.solve(board));
            let value = solution
                .as_ref()
                .map(|solution| solution.value.map_or("draw", Mark::name));
            fields.put("value", value.map(Datum::Word));
            fields.put(
                "best",
                solution
                    .as_ref()
                    .map(|solution| Datum::Positions(&solution.best)),
            );
        }
        if extras.contains(&Extra::Canonical) {
            let canonical = board
                .filter(|_| self.state().is_some())
                .map(Board::canonical);
            fields.put("canonical", canonical.as_deref().map(Datum::Word));
        }
    }
}

impl Report for Classified<'_> {
    #[inline]
    fn word(&self) -> Word {
        self.outcome.word
    }

    fn fault(&self) -> Option<&Error> {
        self.outcome.state.as_ref().err()
    }

    fn result(&self, fields: &mut impl Fields) {
        let (state, turn) = match self.state() {
            Some(State::Ongoing(turn)) => (Some("ongoing"), Some(turn)),
            Some(State::Draw) => (Some("draw"), None),
            Some(State::Win(_)) => (Some("win"), None),
            None => (None, None),
        };
        fields.put("state", state.map(Datum::Word));
        fields.put("turn", turn.map(Mark::name).map(Datum::Word));
        fields.put("winner", self.winner().map(Mark::name).map(Datum::Word));
    }

    fn extras(&self, fields: &mut impl Fields) {
        if !self.job.extras.is_empty() {
            self.put_extras(fields);
        }
    }

    fn headline(&self) -> Option<String> {
        Some(match self.state()? {
            State::Ongoing(turn) => format!("ongoing, {} to move", turn.name()),
            State::Draw => "draw".into(),
            State::Win(winner) => format!("win for {}", winner.name()),
        })
    }

    #[inline]
    fn memo_key(&self) -> Option<u16> {
        let entry = self.entry?;
        Some(if self.job.extras.is_empty() {
            entry.outcome_index.into()
        } else {
            entry.number
        })
    }
}
