//! The state of a tic-tac-toe board.

use std::borrow::Cow;
use std::sync::Arc;

use gridbatch::tictactoe::{Board, Mark, Rules, Solver, State};
use gridbatch::{Error, ErrorKind, Size};

use super::{Job, Question, no_board, readable, with_symbols_hint};
use crate::model::grids::{classic, classic_number, grid_count, set_grid, sketch_grid};
use crate::model::notation::{self, Move};
use crate::model::{Datum, Fields, Form, Game, Key, Record, Report, Series, Sketch, Value, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum BoardExtra {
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
    with: Vec<BoardExtra>,
    solver: Option<Arc<Solver>>,
    /// For each 3x3 grid by number, its place in `outcomes`. Empty under other rules.
    table: Vec<u8>,
    outcomes: Vec<Outcome>,
    /// The last record that the table did not answer.
    board: Board,
    outcome: Outcome,
    moves: Vec<Move>,
}

#[derive(Clone, PartialEq)]
struct Outcome {
    state: Result<State, Error>,
    word: Word,
    /// There is a well-formed board, and it has this state.
    has_board: bool,
}

impl Outcome {
    fn new(state: Result<State, Error>, has_board: bool) -> Self {
        let word = match &state {
            Ok(State::Ongoing(_)) => Word::Ongoing,
            Ok(State::Draw) => Word::Draw,
            Ok(State::Win(Mark::X)) => Word::WinX,
            Ok(State::Win(Mark::O)) => Word::WinO,
            Err(error) => error.kind().into(),
        };
        Self {
            state,
            word,
            has_board,
        }
    }
}

impl Classify {
    pub fn new(rules: Rules, with: Vec<BoardExtra>) -> Result<Self, Error> {
        let solver = with
            .contains(&BoardExtra::Solve)
            .then(|| Solver::new(rules).map(Arc::new))
            .transpose()?;
        let (mut board, mut outcomes) = (Board::new(rules), Vec::new());
        let place = |number: u64| {
            set_grid(&mut board, number);
            let outcome = Outcome::new(board.state(), true);
            let place = outcomes
                .iter()
                .position(|known| *known == outcome)
                .unwrap_or(outcomes.len());
            outcomes.extend((place == outcomes.len()).then_some(outcome));
            place as u8
        };
        let table = (0..if rules == Rules::CLASSIC {
            grid_count(rules.size())
        } else {
            0
        })
            .map(place)
            .collect();
        Ok(Self {
            with,
            solver,
            table,
            outcomes,
            outcome: Outcome::new(board.state(), true),
            board,
            moves: Vec::new(),
        })
    }

    #[inline(never)]
    fn judge(&mut self, record: &Record<'_>) {
        self.outcome = match self.read(record) {
            Ok(()) => Outcome::new(self.board.state(), true),
            Err(error) => Outcome::new(Err(error), false),
        };
    }

    fn read(&mut self, record: &Record<'_>) -> Result<(), Error> {
        readable(record)?;
        match record.given(Key::Moves) {
            _ if record.has_board => self.board.load(&record.rows).map_err(with_symbols_hint),
            Some(moves) => self.play(moves),
            None => Err(no_board(self.game())),
        }
    }

    fn play(&mut self, moves: Value<'_>) -> Result<(), Error> {
        notation::read_moves(moves, &mut self.moves)?;
        self.board.clear();
        for (index, &to) in self.moves.iter().enumerate() {
            let at = notation::position(to);
            let is_free = self.board.rules().size().contains(at) && self.board.get(at).is_none();
            match self.board.play(at) {
                Ok(()) => {}
                // With the loser's extra mark on it, the board shows the error by itself.
                Err(error) if error.kind() == ErrorKind::PlayedAfterWin && is_free => {
                    self.board
                        .set(at, Some(if index % 2 == 0 { Mark::X } else { Mark::O }));
                    break;
                }
                Err(error) => return Err(notation::at_move(index, to, error)),
            }
        }
        Ok(())
    }
}

impl Job for Classify {
    type Report<'j> = Classified<'j>;

    const WORDS: &[Word] = &[
        Word::Ongoing,
        Word::WinX,
        Word::WinO,
        Word::Draw,
        Word::OStarted,
        Word::XWentTwice,
        Word::PlayedAfterWin,
        Word::InvalidBoard,
        Word::InvalidMove,
        Word::InvalidRecord,
        Word::TooLarge,
    ];
    const FULL_ANSWER: &[&[&str]] = &[&["state", "winner"]];

    fn game(&self) -> Game {
        Game::Tictactoe(self.board.rules().size())
    }

    #[inline(always)]
    fn run(&mut self, record: &Record<'_>) -> Classified<'_> {
        let grid = if self.table.is_empty() || record.fault.is_some() {
            None
        } else {
            classic_number(&record.rows)
        };
        if grid.is_none() {
            self.judge(record);
        }
        Classified { job: self, grid }
    }

    fn takes_series(&self) -> bool {
        !self.table.is_empty()
    }

    #[inline(always)]
    fn run_series<'j>(&'j self, series: &Series<'j>) -> impl Iterator<Item = Classified<'j>> {
        let Form {
            size,
            stride,
            spaces_always_count,
            ..
        } = series.form;
        let (briefs, stride) = match size {
            Size {
                rows: 3,
                columns: 3,
            } if stride < 16 => (series.briefs, stride),
            Size {
                rows: 1,
                columns: 9,
            } if spaces_always_count => (series.briefs, 3),
            _ => (&[][..], 0),
        };
        briefs.iter().map_while(move |brief| {
            let bytes: &[u8; 36] = brief.board.first_chunk()?;
            let cells = std::array::from_fn(|cell| bytes[1 + cell / 3 * (stride % 16) + cell % 3]);
            Some(Classified {
                job: self,
                grid: Some(classic(cells, spaces_always_count)?),
            })
        })
    }
}

#[derive(Clone, Copy)]
pub struct Classified<'j> {
    job: &'j Classify,
    /// The number of the grid, if the table answers. Otherwise the job holds the board and its outcome.
    grid: Option<u16>,
}

impl Classified<'_> {
    #[inline(always)]
    fn outcome(&self) -> &Outcome {
        let Classify {
            table,
            outcomes,
            outcome,
            ..
        } = self.job;
        self.grid.map_or(outcome, |grid| {
            &outcomes[usize::from(table[usize::from(grid)])]
        })
    }

    fn board(&self) -> Option<Cow<'_, Board>> {
        let mut board = Cow::Borrowed(&self.job.board);
        if let Some(number) = self.grid {
            set_grid(board.to_mut(), number.into());
        }
        self.outcome().has_board.then_some(board)
    }

    fn sketch(&self) -> Option<Sketch> {
        let board = &self.job.board;
        self.outcome().has_board.then(|| {
            self.grid.map_or_else(
                || Sketch::of_board(board),
                |grid| sketch_grid(board.rules().size(), grid.into()),
            )
        })
    }

    fn state(&self) -> Option<State> {
        self.outcome().state.as_ref().ok().copied()
    }

    fn winner(&self) -> Option<Mark> {
        if let Some(State::Win(winner)) = self.state() {
            Some(winner)
        } else {
            None
        }
    }
}

impl Report for Classified<'_> {
    #[inline(always)]
    fn word(&self) -> Word {
        self.outcome().word
    }

    fn fault(&self) -> Option<&Error> {
        self.outcome().state.as_ref().err()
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
        let with = &self.job.with;
        let board = if with.is_empty() { None } else { self.board() };
        let board = board.as_deref();
        if with.contains(&BoardExtra::Board) {
            fields.put("board", self.sketch().as_ref().map(Datum::Rows));
        }
        if with.contains(&BoardExtra::Lines) {
            let lines = board
                .zip(self.winner())
                .map(|(board, winner)| board.lines(winner));
            fields.put("lines", lines.as_deref().map(Datum::Lines));
        }
        if let Some(solver) = &self.job.solver {
            let solution = board.and_then(|board| solver.solve(board));
            fields.put(
                "value",
                solution
                    .as_ref()
                    .map(|solution| Datum::Word(solution.value.map_or("draw", Mark::name))),
            );
            fields.put(
                "best",
                solution
                    .as_ref()
                    .map(|solution| Datum::Positions(&solution.best)),
            );
        }
        if with.contains(&BoardExtra::Canonical) {
            fields.put(
                "canonical",
                self.state()
                    .and(board)
                    .map(Board::canonical)
                    .as_deref()
                    .map(Datum::Word),
            );
        }
    }

    fn headline(&self) -> Option<String> {
        Some(match self.state()? {
            State::Ongoing(turn) => format!("ongoing, {} to move", turn.name()),
            State::Draw => "draw".into(),
            State::Win(winner) => format!("win for {}", winner.name()),
        })
    }

    #[inline(always)]
    fn memo(&self) -> Option<usize> {
        let grid = usize::from(self.grid?);
        Some(if self.job.with.is_empty() {
            self.job.table[grid].into()
        } else {
            grid
        })
    }
}

impl Question for Classified<'_> {
    fn ask(&self, fields: &mut impl Fields) -> bool {
        self.sketch()
            .inspect(|sketch| fields.put("board", Some(Datum::Rows(sketch))))
            .is_some()
    }
}
