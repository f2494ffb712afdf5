//! The result for a board.

use std::borrow::Cow;
use std::sync::Arc;

use super::analysis::{Analysis, value_name};
use super::numbering::set_grid;
use super::standing::Standing;
use super::starter::Starter;
use super::syntax::BoardText;
use super::table::Entry;
use crate::record::{Datum, Fields, Report, Word};
use crate::rules::Error;
use crate::rules::tictactoe::{Board, Mark, Rules, Solution, Solver, State};

/// What `classify --with` can add to a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Extra {
    /// The rows, also beside a rule error
    Board,
    /// On a win, the cells of each winning line
    Lines,
    /// On an ongoing board of up to 64 cells, its value under perfect play and the best moves
    Solve,
    /// On a legal board, one name for all its rotations and reflections
    Canonical,
    /// On a game of moves, each move that changed the value under perfect play
    Blunders,
    /// On a game of moves, each player's number of moves, blunders and illegal moves
    Players,
}

#[derive(Clone, Default)]
pub struct Extras {
    pub wanted: Vec<Extra>,
    /// The solver, if an extra needs one.
    pub solver: Option<Arc<Solver>>,
    /// An extra looks at each move of a game, and not only at its last board.
    pub reviews_games: bool,
}

pub struct Classified<'j> {
    pub extras: &'j Extras,
    pub standing: &'j Standing,
    pub starter: Starter,
    pub grid: BoardRef<'j>,
    /// `None` for a board from the table, which is solved only when its result is first written.
    pub analysis: Option<&'j Analysis>,
}

#[derive(Clone, Copy)]
pub enum BoardRef<'j> {
    InTable(Entry),
    Board(&'j Board),
    Malformed,
}

impl Classified<'_> {
    /// The board, unless it is malformed.
    pub fn board(&self) -> Option<Cow<'_, Board>> {
        match self.grid {
            BoardRef::InTable(entry) => {
                let mut board = Board::new(Rules::CLASSIC);
                set_grid(&mut board, entry.number.into());
                self.starter.apply_to(&mut board);
                Some(Cow::Owned(board))
            }
            BoardRef::Board(board) => Some(Cow::Borrowed(board)),
            BoardRef::Malformed => None,
        }
    }

    pub fn state(&self) -> Option<State> {
        self.standing.state.as_ref().ok().copied()
    }

    pub fn winner(&self) -> Option<Mark> {
        match self.state()? {
            State::Win(winner) => Some(winner),
            State::Ongoing(_) | State::Draw => None,
        }
    }

    pub fn state_name(&self) -> Option<&'static str> {
        self.state().map(|state| match state {
            State::Ongoing(_) => "ongoing",
            State::Draw => "draw",
            State::Win(_) => "win",
        })
    }

    pub fn solution(&self, board: &Board) -> Option<Cow<'_, Solution>> {
        self.standing.turn?;
        match self.analysis {
            Some(analysis) => analysis.solution.as_ref().map(Cow::Borrowed),
            None => self.extras.solver.as_ref()?.solve(board).map(Cow::Owned),
        }
    }

    fn put_extras(&self, fields: &mut impl Fields) {
        let wanted = &self.extras.wanted;
        let board = self.board();
        let board = board.as_deref();
        if wanted.contains(&Extra::Board) {
            let text = board.map(BoardText::of);
            fields.put("board", text.as_ref().map(|text| Datum::Rows(&text.rows)));
        }
        if wanted.contains(&Extra::Lines) {
            let lines = board
                .zip(self.winner())
                .map(|(board, winner)| board.lines(winner));
            fields.put("lines", lines.as_deref().map(Datum::Lines));
        }
        if wanted.contains(&Extra::Solve) {
            let solution = board.and_then(|board| self.solution(board));
            let solution = solution.as_deref();
            let value = solution.map(|solution| value_name(solution.value));
            fields.put("value", value.map(Datum::Word));
            fields.put(
                "best",
                solution.map(|solution| Datum::Positions(&solution.best)),
            );
        }
        if wanted.contains(&Extra::Canonical) {
            let canonical = board
                .filter(|_| self.state().is_some())
                .map(Board::canonical);
            fields.put("canonical", canonical.as_deref().map(Datum::Word));
        }
        if wanted.contains(&Extra::Blunders) {
            let blunders = self
                .analysis
                .and_then(|analysis| analysis.blunders.as_ref());
            fields.put("blunders", blunders.map(|blunders| Datum::Figure(blunders)));
        }
        if wanted.contains(&Extra::Players) {
            let players = self.analysis.and_then(|analysis| analysis.players.as_ref());
            fields.put("players", players.map(|players| Datum::Figure(players)));
        }
    }
}

impl Report for Classified<'_> {
    #[inline]
    fn word(&self) -> Word {
        self.standing.word
    }

    fn fault(&self) -> Option<&Error> {
        self.standing.state.as_ref().err()
    }

    fn result(&self, fields: &mut impl Fields) {
        fields.put("state", self.state_name().map(Datum::Word));
        fields.put("turn", self.standing.turn.map(Mark::name).map(Datum::Word));
        fields.put("winner", self.winner().map(Mark::name).map(Datum::Word));
    }

    fn extras(&self, fields: &mut impl Fields) {
        if !self.extras.wanted.is_empty() {
            self.put_extras(fields);
        }
    }

    fn headline(&self) -> Option<String> {
        Some(match (self.state()?, self.standing.turn) {
            (State::Ongoing(_), Some(turn)) => format!("ongoing, {} to move", turn.name()),
            (State::Ongoing(_), None) => "ongoing".into(),
            (State::Draw, _) => "draw".into(),
            (State::Win(winner), _) => format!("win for {}", winner.name()),
        })
    }

    #[inline]
    fn memo_key(&self) -> Option<u16> {
        match self.grid {
            BoardRef::InTable(entry) if self.extras.wanted.is_empty() => {
                Some(entry.standing_index.into())
            }
            BoardRef::InTable(entry) => Some(entry.number),
            BoardRef::Board(_) | BoardRef::Malformed => None,
        }
    }
}
