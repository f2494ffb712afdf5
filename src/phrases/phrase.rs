//! What there is to say, apart from the words for it.

use std::time::Duration;

use serde::Deserialize;

use crate::rules::minefield::Defect;
use crate::rules::{Position, Size};

#[derive(Clone, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Phrase {
    /// Code, a value, or the words of the system.
    Verbatim(String),

    // The frame of a page of feedback.
    Score { author: String, score: usize },
    Points { earned: f64, full: f64 },
    GradedFile(String),
    NothingTested,
    KindsPassed { passed: usize, kinds: usize },
    DotIsSpace,
    DotIsZero,
    CellsUnfinished,
    Mistake { number: usize, kind: &'static str },
    Principle(Principle),
    SameMistake,
    IdleKinds(String),
    SkippedKinds(String),
    PassedKinds(String),

    // What a test asked.
    TheTest(String),
    CallForEachMove { function: String },
    Moves(String),
    NoMoves,

    // What came.
    Returned(Box<Phrase>),
    Gave(Box<Phrase>),
    Printed(String),
    PrintedSeveral,
    Failed(Mishap),
    StoppedWith(Mishap),
    OutOfTime(Duration),
    Flooded,
    NoAnswerIn(Duration),
    EndedEarly(String),
    KeepsState,
    PointsAndField(String),
    NotAField(String),
    DefectiveField(Defect),
    SamePlaces { calls: usize },
    FewPlaces { different: usize, calls: usize },

    // What is right.
    /// It starts with as many characters as [`Self::Returned`], so that the values line up.
    ShouldReturn(Box<Phrase>),
    ShouldRaise(String),
    ShouldPrint(String),
    ShouldPlaceMines,
    ShouldPlaceAnew,
    FirstDifference(Box<Phrase>),
    RowCount { found: usize, wanted: usize },
    RowWidth { row: usize, found: usize, wanted: usize },
    WrongCell { at: Position, found: char, wanted: char },

    // Why a submission cannot be run.
    Mishap(Mishap),
    LoadingTimedOut(Duration),
    LoadingCrashed(String),
    LoadingFlooded,
    NoKindLeft,
    UnknownEnding,
    OnlyInPython { function: &'static str },
    Unreadable(String),
    NotASmallFile,
    NotANotebook { file: String, cause: String },
    NoFiles,
    NoneDefines { function: String, files: String },
    SeveralDefine { function: String, files: String },
    NoProgram { files: String },
    SeveralPrograms { files: String },
    CannotUnpack { file: String, cause: String },
    TooLargeToUnpack { file: String, mebibytes: u64 },
    SourceTooLarge { file: String },
    IsLink { file: String },
    LeavesFolder { file: String },
    RepeatsName { file: String },

    // The minefield game.
    Welcome { seed: u64 },
    Prompt(Position),
    NotAMove(String),
    OutsideField(Size),
    Hit { to: Position, points: i64, score: i64 },
    Missed { to: Position },
    Swept { to: Position, cells: String, points: i64, score: i64 },
    Cleared,
    Totals { destroyed: usize, score: i64, cells_left: usize, mines_left: usize },
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self::Verbatim(text)
    }
}

/// What went wrong inside an interpreter, as its adapter tells it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mishap {
    Exception {
        name: String,
        place: Option<SourceLine>,
        message: String,
    },
    AskedForInput(Option<SourceLine>),
    NotAnError(String),
    NoFunction(String),
    NoExport(String),
    UnreadableResult(String),
}

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct SourceLine {
    /// In a notebook.
    pub cell: Option<usize>,
    pub line: usize,
}

/// A rule of an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Principle {
    Ongoing,
    Draw,
    WinRow,
    WinColumn,
    WinDiagonal,
    WinLastMove,
    WinDouble,
    OStarted,
    XWentTwice,
    BothWon,
    PlayedAfterWin,

    NoCells,
    NoFlowers,
    AllFlowers,
    OneRow,
    OneColumn,
    Edges,
    Counts,
    Wide,
    Tall,
    Ragged,
    UnknownCell,

    NothingNear,
    Sweep,
    SweepDiagonal,
    SweepEdge,
    Hit,
    Game,

    PlaceHorizontal,
    PlaceVertical,
    PlaceRandom,
}
