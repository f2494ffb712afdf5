//! Generates the boards that programs get wrong: a line that is not looked at, a win on a full
//! board, two lines at once, lines that wrap, and each kind of impossible board.

use std::collections::BTreeMap;

use anyhow::ensure;

use super::numbering::{MAX_CELLS, grid_count, grid_text, set_grid};
use super::planted::Planted;
use super::syntax::BoardText;
use crate::games::{Corpus, Numbers, Seed};
use crate::rules::tictactoe::{Board, Mark, Rules, State};
use crate::rules::{Dice, Position};

/// Up to this size, all the grids are sorted into kinds at the start.
const MAX_SORTED_CELLS: usize = 9;
/// The stream that orders the kinds. No record has it.
const ORDER_STREAM: u64 = 1 << 63;

pub fn corpus(
    rules: Rules,
    lists_all: bool,
    only_legal: bool,
    seed: u64,
) -> anyhow::Result<Box<dyn Corpus<BoardText>>> {
    let size = rules.size();
    let every = EveryBoard { rules, only_legal };
    if lists_all {
        ensure!(
            size.cells() <= MAX_CELLS,
            "--all lists boards of up to {MAX_CELLS} cells, such as 4x4, not {size}"
        );
        Ok(Box::new(every))
    } else if size.cells() <= MAX_SORTED_CELLS {
        Ok(Box::new(Sorted::new(every, seed)))
    } else {
        Ok(Box::new(Planted { rules, only_legal }))
    }
}

#[derive(Clone, Copy)]
struct EveryBoard {
    rules: Rules,
    only_legal: bool,
}

impl EveryBoard {
    fn numbers(self) -> Numbers {
        let numbers = 0..grid_count(self.rules.size());
        if !self.only_legal {
            return Box::new(numbers);
        }
        let mut board = Board::new(self.rules);
        Box::new(numbers.filter(move |&number| {
            set_grid(&mut board, number);
            board.state().is_ok()
        }))
    }
}

impl Corpus<BoardText> for EveryBoard {
    fn listing(&self) -> Option<Numbers> {
        Some(self.numbers())
    }

    fn make(&self, number: u64, _: Seed) -> anyhow::Result<BoardText> {
        Ok(grid_text(self.rules.size(), number))
    }

    fn cells(&self) -> usize {
        self.rules.size().cells()
    }
}

/// Takes a random grid from each kind in turn.
struct Sorted {
    rules: Rules,
    kinds: Vec<Vec<u64>>,
}

impl Sorted {
    fn new(every: EveryBoard, seed: u64) -> Self {
        let mut board = Board::new(every.rules);
        let mut kinds: BTreeMap<BoardKind, Vec<u64>> = BTreeMap::new();
        for number in every.numbers() {
            set_grid(&mut board, number);
            kinds.entry(BoardKind::of(&board)).or_default().push(number);
        }
        let mut kinds: Vec<Vec<u64>> = kinds.into_values().collect();
        Dice::new(seed, ORDER_STREAM).shuffle(&mut kinds);
        Self {
            rules: every.rules,
            kinds,
        }
    }
}

impl Corpus<BoardText> for Sorted {
    fn make(&self, number: u64, seed: Seed) -> anyhow::Result<BoardText> {
        let kind = &self.kinds[(number % self.kinds.len() as u64) as usize];
        let number = kind[seed.dice().below(kind.len())];
        Ok(grid_text(self.rules.size(), number))
    }

    fn cells(&self) -> usize {
        self.rules.size().cells()
    }
}

/// What sets a board apart for a program that might get it wrong. There are under 90 kinds on 3x3,
/// so a hundred records hold each, even when every tenth is malformed.
///
/// Stored seeds depend on the order of the variants and of their fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum BoardKind {
    /// `start` and `step` count cells in reading order.
    OneLine {
        is_won_by_o: bool,
        start: usize,
        step: usize,
        is_full: bool,
    },
    /// Several lines. `steps` has a bit for the step of each.
    SeveralLines { steps: usize },
    /// `wraps` says that there is a line if the rows are read as one.
    NoLine {
        is_draw: bool,
        marks: usize,
        wraps: bool,
    },
    PlayedAfterWin {
        lead: isize,
        x_has_line: bool,
        o_has_line: bool,
    },
    WrongTurn {
        lead: isize,
        x_has_line: bool,
        o_has_line: bool,
        has_no_x: bool,
    },
}

impl BoardKind {
    fn of(board: &Board) -> Self {
        let size = board.rules().size();
        let x = board.count(Mark::X);
        let o = board.count(Mark::O);
        let lead = x as isize - o as isize;
        let x_has_line = board.has_line(Mark::X);
        let o_has_line = board.has_line(Mark::O);
        let index = |at: Position| at.row * size.columns + at.column;
        let step = |line: &[Position]| {
            line.get(1)
                .map_or(0, |&second| index(second) - index(line[0]))
        };
        match board.state() {
            Ok(State::Win(winner)) => match &board.lines(winner)[..] {
                [line] => Self::OneLine {
                    is_won_by_o: winner == Mark::O,
                    start: index(line[0]),
                    step: step(line),
                    is_full: x + o == size.cells(),
                },
                lines => Self::SeveralLines {
                    steps: lines.iter().fold(0, |steps, line| steps | 1 << step(line)),
                },
            },
            Ok(state) => Self::NoLine {
                is_draw: state == State::Draw,
                marks: x + o,
                wraps: has_wrapping_line(board),
            },
            Err(_) if matches!(lead, 0 | 1) => Self::PlayedAfterWin {
                lead,
                x_has_line,
                o_has_line,
            },
            // Beyond two moves too many, a greater lead shows nothing new.
            Err(_) => Self::WrongTurn {
                lead: lead.clamp(-2, 3),
                x_has_line,
                o_has_line,
                has_no_x: x == 0,
            },
        }
    }
}

fn has_wrapping_line(board: &Board) -> bool {
    let cells: Vec<Option<Mark>> = board
        .rules()
        .size()
        .positions()
        .map(|at| board.get(at))
        .collect();
    let is_line = |run: &[Option<Mark>]| run[0].is_some() && run.iter().all(|&cell| cell == run[0]);
    cells.windows(board.rules().win()).any(is_line)
}
