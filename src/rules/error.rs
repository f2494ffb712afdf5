//! Why a board, a move or a script is refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::grid::Move;
use crate::rules::Position;

/// How much of an unknown cell a detail quotes.
const MAX_SHOWN_CHARS: usize = 20;

/// The class of an [`Error`]. Its code and message never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// There are more O than X.
    OStarted,
    /// X leads by two or more.
    XWentTwice,
    /// The game went on after it was won.
    PlayedAfterWin,
    /// The board has the wrong shape, or an unknown cell.
    InvalidBoard,
    /// A move is unreadable, or goes where it may not.
    InvalidMove,
    /// The settings of a minefield game do not make a game.
    InvalidScript,
    /// The input holds no board at all.
    InvalidRecord,
    /// The input is past a size limit.
    TooLarge,
    /// There are more X than O, though O moves first.
    XStarted,
    /// O moves first, and leads by two or more.
    OWentTwice,
    /// A solution that was handed in gives nothing to test.
    CannotRun,
    /// No layout of flowers fits the counts of a puzzle, and its total.
    Contradiction,
}

impl ErrorKind {
    /// The name for programs, such as `o_started`.
    pub const fn code(self) -> &'static str {
        self.names().0
    }

    /// The sentence for people.
    pub const fn message(self) -> &'static str {
        self.names().1
    }

    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::OStarted => ("o_started", "Wrong turn order: O started"),
            Self::XWentTwice => ("x_went_twice", "Wrong turn order: X went twice"),
            Self::PlayedAfterWin => (
                "played_after_win",
                "Impossible board: game should have ended after the game was won",
            ),
            Self::InvalidBoard => ("invalid_board", "The board is invalid with current input."),
            Self::InvalidMove => ("invalid_move", "The move is invalid."),
            Self::InvalidScript => ("invalid_script", "The script is invalid."),
            Self::InvalidRecord => ("invalid_record", "The record cannot be read."),
            Self::TooLarge => ("too_large", "The record is too large."),
            Self::XStarted => ("x_started", "Wrong turn order: X started"),
            Self::OWentTwice => ("o_went_twice", "Wrong turn order: O went twice"),
            Self::CannotRun => ("cannot_run", "The submission cannot be run."),
            Self::Contradiction => ("contradiction", "No garden fits these counts."),
        }
    }

    /// An error of this kind, with a detail that names the place and the cause.
    #[cold]
    pub fn because(self, detail: impl Into<String>) -> Error {
        let cause = Cause {
            detail: detail.into(),
            cell: None,
        };
        Error {
            kind: self,
            cause: Some(Box::new(cause)),
        }
    }
}

/// A refusal. It displays as the message of its [`ErrorKind`], and then its detail.
///
/// ```
/// use gridbatch::{ErrorKind, garden::Garden};
///
/// let error = Garden::from_rows(&["*.", "."]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidBoard);
/// assert_eq!(error.to_string(), "The board is invalid with current input: row 2 has 1 cell, not 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    #[serde(rename = "code")]
    kind: ErrorKind,
    #[serde(flatten)]
    cause: Option<Box<Cause>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Cause {
    detail: String,
    cell: Option<Position>,
}

impl Error {
    /// What went wrong.
    #[inline]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The place and the cause. The rule errors of tic-tac-toe have none.
    #[inline]
    pub fn detail(&self) -> Option<&str> {
        self.cause.as_ref().map(|cause| cause.detail.as_str())
    }

    /// Where the board holds a cell that the game does not know, if that is the cause.
    pub fn unknown_cell(&self) -> Option<Position> {
        self.cause.as_ref()?.cell
    }

    /// Adds to the detail which move the error is about.
    pub(crate) fn at_move(self, index: usize, [row, column]: Move) -> Self {
        let Some(detail) = self.detail() else {
            return self;
        };
        let number = index + 1;
        self.kind.because(format!(
            "move {number} goes to {row},{column}, but {detail}"
        ))
    }

    #[cold]
    pub(crate) fn cell(at: Position, found: &str, known: &str) -> Self {
        let row = at.row + 1;
        let column = at.column + 1;
        let shown: String = found.chars().take(MAX_SHOWN_CHARS).collect();
        let detail = format!(
            "row {row}, cell {column} is '{}', not {known}",
            shown.escape_debug()
        );
        Self {
            kind: ErrorKind::InvalidBoard,
            cause: Some(Box::new(Cause {
                detail,
                cell: Some(at),
            })),
        }
    }

    pub(crate) fn row_width(row: usize, found: usize, wanted: usize) -> Self {
        let cells = if found == 1 { "cell" } else { "cells" };
        ErrorKind::InvalidBoard
            .because(format!("row {} has {found} {cells}, not {wanted}", row + 1))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = self.kind.message();
        match self.detail() {
            Some(detail) => write!(f, "{}: {detail}", message.trim_end_matches('.')),
            None => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl From<ErrorKind> for Error {
    #[inline]
    fn from(kind: ErrorKind) -> Self {
        Self { kind, cause: None }
    }
}
