//! `classify`: the state of a board.

use std::sync::Arc;

use super::analysis::{Analysis, Blunders, in_turn};
use super::players::{Game, Players};
use super::report::{BoardRef, Classified, Extra, Extras};
use super::standing::{DRAW, ONGOING, Standing, WIN_O, WIN_X};
use super::starter::{
    FIRST, Starter, StarterSource, find_out_of_turn, first_to_move, mark_after, names_the_starter,
    out_of_turn,
};
use super::syntax::{BoardText, syntax};
use super::table::{Entry, StateTable};
use crate::games::{Job, no_board, usage_error, with_hint, with_symbols_hint};
use crate::input::{CellTable, Symbols};
use crate::record::{Key, Notation, Record, SmallBoard, Syntax, Tally, Word, unreadable};
use crate::rules::tictactoe::{Board, Mark, Rules, Solver, State};
use crate::rules::{Error, ErrorKind, Move, Position};

/// The last two come up only if O may start, and are left out of other summaries.
const ERRORS: [ErrorKind; 9] = [
    ErrorKind::OStarted,
    ErrorKind::XWentTwice,
    ErrorKind::PlayedAfterWin,
    ErrorKind::InvalidBoard,
    ErrorKind::InvalidMove,
    ErrorKind::InvalidRecord,
    ErrorKind::TooLarge,
    ErrorKind::XStarted,
    ErrorKind::OWentTwice,
];

/// Says where a game of tic-tac-toe stands. The default is the classic game.
#[derive(Clone)]
pub struct Classify {
    starters: StarterSource,
    /// Reads the field that names a starter.
    cells: CellTable,
    pub(crate) notation: Notation,
    /// The name that `--moves` gives.
    pub(crate) moves_name: Option<String>,
    extras: Extras,
    /// The state of every grid. It is empty unless the game is the classic one and all records have
    /// the same starter.
    table: StateTable,
    /// The last board that the table did not answer, with its starter and its standing.
    board: Board,
    starter: Starter,
    standing: Standing,
    analysis: Analysis,
}

impl Default for Classify {
    fn default() -> Self {
        Self::new(Rules::CLASSIC)
    }
}

impl Classify {
    /// A task for the boards of a game with these rules.
    pub fn new(rules: Rules) -> Self {
        let starters = match rules.first() {
            Mark::X => StarterSource::Nothing,
            Mark::O => StarterSource::Fixed(Starter::O),
        };
        Self::with_starters(rules.with_first(Mark::X), starters, Symbols::default())
    }

    pub(crate) fn with_starters(rules: Rules, starters: StarterSource, symbols: Symbols) -> Self {
        let table = match starters.common() {
            Some(starter) if rules == Rules::CLASSIC => StateTable::classic(starter),
            _ => StateTable::default(),
        };
        let board = Board::new(rules);
        Self {
            starters,
            cells: CellTable::new(&syntax(rules.size(), Notation::Pair), symbols),
            notation: Notation::Pair,
            moves_name: None,
            extras: Extras::default(),
            table,
            standing: Standing::new(board.state()),
            board,
            starter: Starter::X,
            analysis: Analysis::default(),
        }
    }

    #[inline]
    fn report_on_entry(&self, entry: Entry) -> Classified<'_> {
        Classified {
            extras: &self.extras,
            standing: self.table.standing(entry),
            starter: self.starters.common().unwrap_or_default(),
            grid: BoardRef::InTable(entry),
            analysis: None,
        }
    }

    /// Builds the report. `read` is the board's standing, or the reason why there is no board.
    fn report(
        &mut self,
        read: Result<Standing, Error>,
        game: Option<&Record<'_>>,
    ) -> Classified<'_> {
        let has_board = read.is_ok();
        self.standing = read.unwrap_or_else(|error| Standing::new(Err(error)));
        if let Err(error) = self.analyse(game)
            && self.standing.state.is_ok()
        {
            self.standing = Standing::new(Err(error));
        }
        let grid = if has_board {
            BoardRef::Board(&self.board)
        } else {
            BoardRef::Malformed
        };
        Classified {
            extras: &self.extras,
            standing: &self.standing,
            starter: self.starter,
            grid,
            analysis: Some(&self.analysis),
        }
    }

    fn analyse(&mut self, game: Option<&Record<'_>>) -> Result<(), Error> {
        let Some(solver) = &self.extras.solver else {
            return Ok(());
        };
        self.analysis = Analysis::default();
        if let Some(turn) = self.standing.turn.filter(|_| self.wants(Extra::Solve)) {
            let solution = in_turn(|limit| solver.solve_within(&self.board, turn, limit))?;
            self.analysis.solution = Some(solution);
        }
        if let Some(record) = game.filter(|_| self.extras.reviews_games) {
            let game = Game::of(record, self.board.rules(), self.starter);
            let blunders =
                in_turn(|limit| solver.blunders_within(game.first, &game.legal_moves, limit))?;
            self.analysis.players = Some(Players::of(&game, &blunders));
            self.analysis.blunders = Some(Blunders(blunders));
        }
        Ok(())
    }

    fn wants(&self, extra: Extra) -> bool {
        self.extras.wanted.contains(&extra)
    }

    #[inline]
    fn find_in_table(&self, record: &Record<'_>) -> Option<Entry> {
        if record.fault.is_some() || !record.strays.is_empty() {
            None
        } else if record.has_board {
            self.table.find_rows(&record.rows)
        } else if record.given(Key::MOVES).is_some()
            && record.moves_fault.is_none()
            && !self.extras.reviews_games
            && find_out_of_turn(self.starters.common()?.mark()?, record).is_none()
        {
            self.table.find_game(&record.moves)
        } else {
            None
        }
    }

    /// The path for records that the table does not answer. It is not inlined, so that the loop
    /// around the table stays small.
    #[inline(never)]
    fn classify(&mut self, record: &Record<'_>) -> Classified<'_> {
        let read = self.read(record);
        // A game that ends in an illegal move may have had blunders before it.
        let is_readable = !matches!(&read, Err(error) if error.kind() == ErrorKind::InvalidRecord);
        let is_game = !record.has_board && record.fault.is_none() && is_readable;
        self.report(read, is_game.then_some(record))
    }

    fn read(&mut self, record: &Record<'_>) -> Result<Standing, Error> {
        record.check()?;
        self.starter = self.starters.of(record, &self.cells)?;
        if record.has_board {
            self.load(&record.rows)
        } else if record.given(Key::MOVES).is_some() {
            self.play_in_turn(record)
        } else if let Some(name) = &self.moves_name {
            let detail = format!("the record has no {name:?}, which --moves names");
            Err(unreadable(detail))
        } else {
            Err(no_board(&self.syntax()))
        }
    }

    fn load(&mut self, rows: &[&[u8]]) -> Result<Standing, Error> {
        self.board.load(rows).map_err(with_symbols_hint)?;
        Ok(Standing::of(&mut self.board, self.starter))
    }

    fn play_in_turn(&mut self, record: &Record<'_>) -> Result<Standing, Error> {
        let first = first_to_move(self.starter, record);
        self.starter = first.into();
        let moves = record.checked_moves()?;
        // An earlier illegal move is the first fault, and after a win nobody has a turn.
        if let Some(index) = find_out_of_turn(first, record)
            && let Ok(State::Ongoing(_)) = self.play(first, &moves[..index])?.state
        {
            return Err(out_of_turn(first, index));
        }
        self.play(first, moves)
    }

    fn play(&mut self, first: Mark, moves: &[Move]) -> Result<Standing, Error> {
        self.board.set_first(first);
        let error = match self.board.replay_moves(moves) {
            Ok(state) => return Ok(Standing::new(Ok(state))),
            Err(error) => error,
        };
        let played = self.board.count(Mark::X) + self.board.count(Mark::O);
        let at = Position::from(moves[played]);
        let size = self.board.rules().size();
        let is_free = size.contains(at) && self.board.get(at).is_none();
        if error.kind() != ErrorKind::PlayedAfterWin || !is_free {
            let error = error.at_move(played, moves[played]);
            let usual = if size.contains(at) {
                ""
            } else {
                Notation::HINT
            };
            let hint = self.notation.hint(moves[played], size);
            return Err(with_hint(error, hint.as_deref().unwrap_or(usual)));
        }
        // With the loser's extra mark on it, the board shows the error by itself.
        self.board.set(at, Some(mark_after(first, played)));
        Ok(Standing::new(self.board.state()))
    }
}

impl Job for Classify {
    type Report<'j> = Classified<'j>;
    type Subject = BoardText;
    type Extra = Extra;

    const OUTCOMES: &[Word] = &[ONGOING, WIN_X, WIN_O, DRAW];

    fn errors(&self) -> &'static [ErrorKind] {
        let [with_x_first @ .., _x_started, _o_went_twice] = &ERRORS;
        match self.starters {
            StarterSource::Nothing => with_x_first,
            StarterSource::Fixed(_) | StarterSource::Field(_) => &ERRORS,
        }
    }

    fn syntax(&self) -> Syntax {
        let mut syntax = syntax(self.board.rules().size(), self.notation);
        if matches!(self.starters, StarterSource::Nothing) {
            syntax.resembles_a_key = names_the_starter;
        }
        syntax
    }

    fn named_fields(&self) -> Vec<(Key, String)> {
        let mut fields = Vec::new();
        if let Some(name) = &self.moves_name {
            fields.push((Key::MOVES, name.clone()));
        }
        if let StarterSource::Field(name) = &self.starters {
            fields.push((FIRST, name.clone()));
        }
        fields
    }

    fn add_extra(&mut self, extra: Extra) -> anyhow::Result<()> {
        self.extras.wanted.push(extra);
        self.extras.reviews_games |= matches!(extra, Extra::Blunders | Extra::Players);
        let option = match extra {
            Extra::Solve => "--with solve",
            Extra::Blunders => "--with blunders",
            Extra::Players => "--with players",
            _ => return Ok(()),
        };
        if self.extras.solver.is_none() {
            let solver = Solver::new(self.board.rules())
                .map_err(|error| usage_error(error).context(option))?;
            self.extras.solver = Some(Arc::new(solver));
        }
        Ok(())
    }

    #[inline]
    fn run(&mut self, record: &Record<'_>) -> Classified<'_> {
        match self.find_in_table(record) {
            Some(entry) => self.report_on_entry(entry),
            None => self.classify(record),
        }
    }

    #[inline]
    fn look_up(&self, board: &SmallBoard<'_>) -> Option<Classified<'_>> {
        Some(self.report_on_entry(self.table.find(&board.cells)?))
    }

    fn run_on(&mut self, board: &BoardText) -> Classified<'_> {
        let rows: Vec<&[u8]> = board.rows.rows().collect();
        if self.starters.common() == Some(board.starter)
            && let Some(entry) = self.table.find_rows(&rows)
        {
            return self.report_on_entry(entry);
        }
        self.starter = board.starter;
        let read = self.load(&rows);
        self.report(read, None)
    }

    fn disable_fast_path(&mut self) {
        self.table = StateTable::default();
    }

    /// A corpus of games that O starts has boards on which O leads by one, but none on which X went twice.
    fn advice(&self, tally: &Tally) -> Option<&'static str> {
        let looks_so = tally.of(ErrorKind::OStarted) > 0 && tally.of(ErrorKind::XWentTwice) == 0;
        (looks_so && matches!(self.starters, StarterSource::Nothing)).then_some(
            "some boards have more O than X; if O can move first in these games, say so with \
             --first O, --first any or --first-from NAME, or other boards get the wrong turn",
        )
    }
}
