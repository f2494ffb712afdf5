//! Everything that feedback and `play` can say, independent of the language.

use std::time::Duration;

use serde::Deserialize;

use crate::rules::minefield::Defect;
use crate::rules::{Position, Size};

#[derive(Clone, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Phrase {
    /// Code, a value, or the words of the system.
    Verbatim(String),
    /// Clauses that belong together.
    Parts(Vec<Phrase>),

    // The frame of a page of feedback.
    Score { author: String, score: usize },
    Points { earned: f64, full: f64 },
    GradedFile(String),
    GradedFunction { function: String, file: String },
    MainProgramUntested,
    NothingTested,
    KindsPassed { passed: usize, kinds: usize },
    Weight {
        kind: &'static str,
        times: f64,
    },
    DotIsSpace,
    DotIsEmpty,
    DotIsZero,
    NotesHeading,
    Mistake { number: usize, kind: String },
    Principle(Principle),
    SameMistake,
    WrongForm,
    BestMove,
    AlsoFails(String),
    IdleKinds(String),
    SkippedKinds(String),
    PassedKinds(String),

    // What was chosen or left out.
    ChoseFile { chosen: String, others: String },
    IsCopy { copy: String, first: String },
    NotAllTried,
    OtherName { found: String, wanted: String },
    Called { function: String, way: Box<Phrase> },
    AsArray,
    WithEmptyCell(String),
    WithOrientations([String; 2]),
    FieldBeforePoints { function: String },
    PausesSkipped { function: String },
    AlsoCalled { file: String, name: String },
    FileLeftOut(Box<Phrase>),
    LeftOut(LeftOut),
    DidNotEnd(Duration),
    EndedProcess(Box<Phrase>),
    MoreNotes(usize),

    // What a test asked.
    TheTest(String),
    ThisInput,
    CallForEachMove { function: String },
    Moves(String),
    NoMoves,

    // What came.
    Returned(Box<Phrase>),
    Gave(Box<Phrase>),
    Printed(Box<Phrase>),
    PrintedSeveral,
    Failed(CodeError),
    StoppedWith(CodeError),
    OutOfTime(Duration),
    Flooded,
    NoAnswerIn(Duration),
    EndedEarly(Box<Phrase>),
    /// How a process ended, in the system's own English: `exit status: 3`.
    Exit(String),
    Stopped(Excess),
    AnswersOnlyAlone,
    NeedsLeftOut(LeftOut),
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
    ShouldPrint(Box<Phrase>),
    OneOf(Vec<String>),
    ShouldPlaceMines,
    ShouldPlaceAnew,
    FirstDifference(Box<Phrase>),
    RowCount { found: usize, wanted: usize },
    RowWidth { row: usize, found: usize, wanted: usize },
    WrongCell { at: Position, found: char, wanted: char },

    // Why a submission cannot be run.
    CodeError(CodeError),
    LoadingTimedOut(Duration),
    LoadingCrashed(Box<Phrase>),
    LoadingFlooded,
    NoKindLeft,
    UnknownEnding { endings: String },
    NotAProgram { endings: String },
    NeedsProgramOption,
    WrongLanguage { function: &'static str, languages: String },
    ArrayNeedsPython,
    NeedsNewerNode,
    BuildFailed(String),
    BuildTimedOut(Duration),
    NoMainMethod,
    Unreadable(String),
    NotASmallFile,
    NotANotebook { file: String, cause: String },
    NoFiles,
    NoneDefines { function: String, files: String },
    NoFunction(String),
    NearName(String),
    NoProgram { files: String },
    CannotUnpack { file: String, cause: String },
    TooLargeToUnpack { file: String, mebibytes: u64 },
    FileTooLarge { file: String },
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
pub enum CodeError {
    Exception {
        name: String,
        place: Option<SourceLine>,
        message: String,
    },
    AskedForInput(Option<SourceLine>),
    NotAnError(String),
    ForJupyter,
    UnreadableResult(String),
}

/// A top-level statement that was not run to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    pub place: SourceLine,
    /// The statement's first line.
    pub text: String,
    pub cause: Box<Phrase>,
}

/// What a confined program took too much of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    Processes,
    Memory,
    Files,
}

/// A place in a student's code. Cells and lines count from 1.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct SourceLine {
    /// The file, unless it is the one that is being graded.
    pub file: Option<String>,
    /// The cell, if the file is a notebook.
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
