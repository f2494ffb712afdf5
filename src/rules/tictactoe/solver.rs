//! Perfect play on small boards.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::rules::{Mark, Rules};
use super::state::State;
use crate::rules::bits::set_bits;
use crate::rules::{Error, ErrorKind, Position};

/// What perfect play makes of a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution {
    /// The winner, or `None` for a draw.
    pub value: Option<Mark>,
    /// Every move that keeps that value, in reading order.
    pub best: Vec<Position>,
}

/// Solves the boards of one game, and remembers what it finds. Threads can share it.
///
/// ```
/// use gridbatch::tictactoe::{Board, Rules, Solver};
/// use gridbatch::Position;
///
/// let solver = Solver::new(Rules::CLASSIC)?;
/// let solution = solver.solve(&Board::from_rows(Rules::CLASSIC, &["X..", "...", "..."])?).unwrap();
/// assert_eq!((solution.value, solution.best), (None, vec![Position::new(1, 1)]));
/// # Ok::<(), gridbatch::Error>(())
/// ```
pub struct Solver {
    rules: Rules,
    /// For each cell, the lines through it, with a bit for each of their cells.
    lines: Vec<Vec<u64>>,
    /// Two bits of score for each grid. Threads that race write the same bits.
    scores: Vec<AtomicU8>,
}

// Scores are those of the player to move.
const UNKNOWN: u8 = 0;
const LOSS: u8 = 1;
const DRAW: u8 = 2;
const WIN: u8 = 3;

const SCORE_BITS: usize = 2;
const SCORE_MASK: u8 = (1 << SCORE_BITS) - 1;
const SCORES_IN_A_BYTE: usize = u8::BITS as usize / SCORE_BITS;

// The players' digits go by who started, so games with X first and with O first share their scores.
const FIRST: usize = 1;
const SECOND: usize = 2;

const MAX_CELLS: usize = 16;

/// An ongoing game.
#[derive(Clone, Copy)]
struct Node {
    /// That of the player to move.
    digit: usize,
    mine: u64,
    theirs: u64,
    /// The grid as a number in base 3.
    index: usize,
}

impl Solver {
    /// A solver for boards of up to 16 cells. The largest takes 11 MB.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        let size = rules.size;
        if size.cells() > MAX_CELLS {
            let detail = format!(
                "only boards of up to {MAX_CELLS} cells, such as 4x4, can be solved, not {size}"
            );
            return Err(ErrorKind::TooLarge.because(detail));
        }
        let mut full = Board::new(rules);
        size.positions().for_each(|at| full.set(at, Some(Mark::X)));
        let all = full.lines(Mark::X);
        let bits = |line: &Vec<Position>| {
            line.iter()
                .map(|at| 1 << (at.row * size.columns + at.column))
                .sum()
        };
        let through = |at: Position| {
            all.iter()
                .filter(|line| line.contains(&at))
                .map(bits)
                .collect()
        };
        let scores = (0..weight(size.cells()).div_ceil(SCORES_IN_A_BYTE))
            .map(|_| AtomicU8::new(UNKNOWN))
            .collect();
        Ok(Self {
            rules,
            lines: size.positions().map(through).collect(),
            scores,
        })
    }

    /// The solution, if the board is an ongoing game under this solver's rules, whoever started it.
    pub fn solve(&self, board: &Board) -> Option<Solution> {
        let first = board.rules.first;
        let turn = match board.state() {
            Ok(State::Ongoing(turn)) if board.rules == self.rules.with_first(first) => turn,
            _ => return None,
        };
        let columns = self.rules.size.columns;
        let bits = |mark: Mark| {
            board
                .rows
                .iter()
                .rev()
                .fold(0, |bits, row| bits << columns | row[mark as usize])
        };
        let digit = |mark: Mark| if mark == first { FIRST } else { SECOND };
        let index = |mark: Mark| {
            set_bits(bits(mark))
                .map(|cell| digit(mark) * weight(cell))
                .sum::<usize>()
        };
        let node = Node {
            digit: digit(turn),
            mine: bits(turn),
            theirs: bits(turn.other()),
            index: index(Mark::X) + index(Mark::O),
        };

        let score = self.score(node);
        let best =
            set_bits(self.free(node)).filter(|&cell| self.score_of_move(node, cell) == score);
        Some(Solution {
            value: match score {
                WIN => Some(turn),
                LOSS => Some(turn.other()),
                _ => None,
            },
            best: best.map(|cell| self.rules.size.position(cell)).collect(),
        })
    }

    fn free(&self, node: Node) -> u64 {
        !(node.mine | node.theirs) & ((1 << self.lines.len()) - 1)
    }

    fn score(&self, node: Node) -> u8 {
        let slot = &self.scores[node.index / SCORES_IN_A_BYTE];
        let shift = node.index % SCORES_IN_A_BYTE * SCORE_BITS;
        let mut score = slot.load(Relaxed) >> shift & SCORE_MASK;
        if score == UNKNOWN {
            for cell in set_bits(self.free(node)) {
                score = score.max(self.score_of_move(node, cell));
                if score == WIN {
                    break;
                }
            }
            slot.fetch_or(score << shift, Relaxed);
        }
        score
    }

    fn score_of_move(&self, node: Node, cell: usize) -> u8 {
        let marks = node.mine | 1 << cell;
        if self.lines[cell].iter().any(|line| line & !marks == 0) {
            return WIN;
        }
        let index = node.index + node.digit * weight(cell);
        let next = Node {
            digit: FIRST + SECOND - node.digit,
            mine: node.theirs,
            theirs: marks,
            index,
        };
        if self.free(next) == 0 {
            DRAW
        } else {
            WIN + LOSS - self.score(next)
        }
    }
}

fn weight(cell: usize) -> usize {
    3usize.pow(cell as u32)
}
