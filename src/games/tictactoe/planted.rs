//! Boards that are too large to list, built around planted lines.

use super::syntax::BoardText;
use crate::games::{Corpus, Seed};
use crate::rules::tictactoe::{Board, Mark, Rules};
use crate::rules::{Dice, Position};

pub struct Planted {
    pub rules: Rules,
    pub only_legal: bool,
}

#[derive(Clone, Copy)]
struct Plan {
    lines: &'static [(Mark, WinningLine)],
    /// How many more X than O there are to be.
    lead: isize,
    is_full: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum WinningLine {
    Exact,
    Short,
    Long,
    /// Through a cell of the line before.
    Crossing,
}

const fn partial(lines: &'static [(Mark, WinningLine)], lead: isize) -> Plan {
    Plan {
        lines,
        lead,
        is_full: false,
    }
}

const fn full(lines: &'static [(Mark, WinningLine)], lead: isize) -> Plan {
    Plan {
        lines,
        lead,
        is_full: true,
    }
}

/// The legal plans come first.
const LEGAL_PLANS: usize = 10;
const PLANS: [Plan; 16] = {
    use Mark::{O, X};
    use WinningLine::{Crossing, Exact, Long, Short};
    [
        partial(&[(X, Exact)], 1),
        partial(&[(O, Exact)], 0),
        partial(&[], 0),
        partial(&[(X, Short), (O, Short)], 1),
        partial(&[(X, Long)], 1),
        partial(&[(X, Exact), (X, Crossing)], 1),
        partial(&[(O, Exact), (O, Crossing)], 0),
        full(&[], 0),
        full(&[], 1),
        full(&[(X, Exact)], 1),
        partial(&[], -1),
        partial(&[], 2),
        partial(&[(X, Exact)], 0),
        partial(&[(O, Exact)], 1),
        partial(&[(X, Exact), (O, Exact)], 1),
        partial(&[(X, Exact), (X, Exact)], 1),
    ]
};

/// A step down and across.
type Heading = (isize, isize);

const DIRECTIONS: [Heading; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
const TRIES: usize = 20;

impl Corpus<BoardText> for Planted {
    fn make(&self, number: u64, seed: Seed) -> anyhow::Result<BoardText> {
        let plan_count = if self.only_legal {
            LEGAL_PLANS
        } else {
            PLANS.len()
        } as u64;
        let index = (number % plan_count) as usize;
        let first_direction = (number / plan_count % DIRECTIONS.len() as u64) as usize;
        let mut dice = seed.dice();
        let mut cells: Vec<Position> = self.rules.size().positions().collect();
        for _ in 0..TRIES {
            dice.shuffle(&mut cells);
            let mut builder = Builder {
                board: Board::new(self.rules),
                cells: &cells,
            };
            builder.plant(PLANS[index].lines, first_direction, &mut dice);
            builder.fill(PLANS[index], &mut dice);
            if builder.board.state().is_ok() == (index < LEGAL_PLANS) {
                return Ok(BoardText::of(&builder.board));
            }
        }
        // The board has no room for the plan, so it gets a random game, which a win may end early.
        let mut board = Board::new(self.rules);
        let _ = board.replay(cells);
        Ok(BoardText::of(&board))
    }

    fn cells(&self) -> usize {
        self.rules.size().cells()
    }
}

/// Follows a plan as far as the board allows.
struct Builder<'c> {
    board: Board,
    /// Every cell, in a random order.
    cells: &'c [Position],
}

impl Builder<'_> {
    fn plant(&mut self, lines: &[(Mark, WinningLine)], mut direction: usize, dice: &mut Dice) {
        let mut last = Vec::new();
        for &(mark, line) in lines {
            last = self.find_room(line, direction, &last).unwrap_or_default();
            for &at in &last {
                self.board.set(at, Some(mark));
            }
            direction += 1 + dice.below(DIRECTIONS.len() - 1);
        }
    }

    /// The cells for a line, in `first_direction` if they can be.
    fn find_room(
        &self,
        line: WinningLine,
        first_direction: usize,
        last: &[Position],
    ) -> Option<Vec<Position>> {
        let win = self.board.rules().win();
        let length = match line {
            WinningLine::Short => win - 1,
            WinningLine::Long => win + 1,
            WinningLine::Exact | WinningLine::Crossing => win,
        };
        let fits = |run: &Vec<Position>| {
            let taken = run
                .iter()
                .filter(|&&at| self.board.get(at).is_some())
                .count();
            let is_placed_well = match line {
                WinningLine::Crossing => taken == 1 && run.iter().any(|at| last.contains(at)),
                _ => taken == 0,
            };
            run.len() == length && is_placed_well
        };
        let mut directions = DIRECTIONS
            .iter()
            .cycle()
            .skip(first_direction)
            .take(DIRECTIONS.len());
        directions.find_map(|&direction| {
            let mut runs = self
                .cells
                .iter()
                .map(|&from| self.ray(from, direction).take(length).collect());
            runs.find(fits)
        })
    }

    /// Adds marks that make no line, until X leads as planned and the board is full enough.
    fn fill(&mut self, plan: Plan, dice: &mut Dice) {
        let wanted = if plan.is_full {
            self.cells.len()
        } else {
            dice.below(self.cells.len() * 2 / 3)
        };
        let mut counts = [Mark::X, Mark::O].map(|mark| self.board.count(mark));
        let mut untried = [self.cells.iter(), self.cells.iter()];
        loop {
            let [x, o] = counts;
            let lead = x as isize - o as isize;
            let has_room_for_a_round = x + o + 2 <= wanted;
            if lead == plan.lead && !has_room_for_a_round {
                return;
            }
            let mark = if lead <= plan.lead { Mark::X } else { Mark::O };
            let is_harmless =
                |&&at: &&Position| self.board.get(at).is_none() && !self.makes_a_line(at, mark);
            let Some(&at) = untried[mark as usize].find(is_harmless) else {
                return;
            };
            self.board.set(at, Some(mark));
            counts[mark as usize] += 1;
        }
    }

    fn makes_a_line(&self, at: Position, mark: Mark) -> bool {
        let run = |direction: Heading| {
            let beyond = self.ray(at, direction).skip(1);
            beyond
                .take_while(|&next| self.board.get(next) == Some(mark))
                .count()
        };
        let length = |&(down, across): &Heading| run((down, across)) + 1 + run((-down, -across));
        DIRECTIONS
            .iter()
            .map(length)
            .any(|length| length >= self.board.rules().win())
    }

    /// The cells from `from` on, as far as the board goes.
    fn ray(&self, from: Position, (down, across): Heading) -> impl Iterator<Item = Position> {
        let size = self.board.rules().size();
        let step = move |at: &Position| {
            Some(Position::new(
                at.row.checked_add_signed(down)?,
                at.column.checked_add_signed(across)?,
            ))
        };
        std::iter::successors(Some(from), step).take_while(move |&at| size.contains(at))
    }
}
