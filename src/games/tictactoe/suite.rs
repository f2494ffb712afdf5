//! The kinds of boards that `grade` tries: all 19,683.

use super::job::Classify;
use super::numbering::{grid_count, set_grid};
use super::report::Classified;
use super::syntax::BoardText;
use crate::games::{Case, Exercise, Rule, Suite, grid, sort_into_kinds};
use crate::phrases::{Phrase, Principle};
use crate::record::Notation;
use crate::rules::Position;
use crate::rules::tictactoe::{Board, Mark, Rules, State};

const ONGOING: Rule = Rule::new("ongoing", Principle::Ongoing);
const DRAW: Rule = Rule::new("draw", Principle::Draw);
const WIN_ROW: Rule = Rule::new("win_row", Principle::WinRow);
const WIN_COLUMN: Rule = Rule::new("win_column", Principle::WinColumn);
const WIN_DIAGONAL: Rule = Rule::new("win_diagonal", Principle::WinDiagonal);
const WIN_LAST_MOVE: Rule = Rule::new("win_last_move", Principle::WinLastMove);
const WIN_DOUBLE: Rule = Rule::new("win_double", Principle::WinDouble);
const O_STARTED: Rule = Rule::new("o_started", Principle::OStarted);
const X_WENT_TWICE: Rule = Rule::new("x_went_twice", Principle::XWentTwice);
const BOTH_WON: Rule = Rule::new("both_won", Principle::BothWon);
const PLAYED_AFTER_WIN: Rule = Rule::new("played_after_win", Principle::PlayedAfterWin);

const RULES: [Rule; 11] = [
    ONGOING,
    DRAW,
    WIN_ROW,
    WIN_COLUMN,
    WIN_DIAGONAL,
    WIN_LAST_MOVE,
    WIN_DOUBLE,
    O_STARTED,
    X_WENT_TWICE,
    BOTH_WON,
    PLAYED_AFTER_WIN,
];

impl Exercise for Classify {
    /// How an answer writes a move.
    type Options = Notation;

    fn suite(notation: Notation) -> Suite<Self> {
        let board_with_number = |number| {
            let mut board = Board::new(Rules::CLASSIC);
            set_grid(&mut board, number);
            board
        };
        let numbers = 0..grid_count(Rules::CLASSIC.size());
        let mut boards: Vec<Board> = numbers.map(board_with_number).collect();
        // A board with a line and wrong counts breaks two rules, so it is the worse example.
        boards.sort_by_cached_key(|board| {
            (
                board.state().is_err() && !lines(board).is_empty(),
                marks(board),
            )
        });
        let mut job = Classify::default();
        job.notation = notation;
        Suite {
            job,
            kinds: sort_into_kinds(&RULES, boards.iter().map(case)),
            second: None,
        }
    }

    fn show_call(function: &str, board: &BoardText) -> Phrase {
        format!("{function}({})", grid::as_source(&board.rows)).into()
    }

    fn right_value(correct: &Classified<'_>) -> String {
        format!("{:?}", correct.state_name().unwrap_or_default())
    }
}

fn marks(board: &Board) -> usize {
    board.count(Mark::X) + board.count(Mark::O)
}

fn lines(board: &Board) -> Vec<Vec<Position>> {
    [Mark::X, Mark::O].map(|mark| board.lines(mark)).concat()
}

fn case(board: &Board) -> (Rule, Case<BoardText>) {
    let lines = lines(board);
    let directions: Vec<Rule> = lines.iter().map(|line| direction(line)).collect();
    let is_full = marks(board) == board.rules().size().cells();
    let lead = board.count(Mark::X) as isize - board.count(Mark::O) as isize;
    let rule = match (lead, board.state()) {
        (..0, _) => O_STARTED,
        (2.., _) => X_WENT_TWICE,
        (_, Err(_)) if lines.len() > 1 => BOTH_WON,
        (_, Err(_)) => PLAYED_AFTER_WIN,
        (_, Ok(State::Ongoing(_))) => ONGOING,
        (_, Ok(State::Draw)) => DRAW,
        (_, Ok(State::Win(_))) if lines.len() > 1 => WIN_DOUBLE,
        (_, Ok(State::Win(_))) if is_full => WIN_LAST_MOVE,
        (_, Ok(State::Win(_))) => directions[0],
    };
    let case = Case {
        subject: BoardText::of(board),
        needs: directions
            .into_iter()
            .filter(|&other| other != rule && (0..2).contains(&lead))
            .collect(),
    };
    (rule, case)
}

fn direction(line: &[Position]) -> Rule {
    if line[0].row == line[1].row {
        WIN_ROW
    } else if line[0].column == line[1].column {
        WIN_COLUMN
    } else {
        WIN_DIAGONAL
    }
}
