//! Tic-tac-toe boards, by the ways that programs get them wrong: a line that is not looked at, a
//! win on a full board, two lines at once, lines that wrap, and each kind of impossible board.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::ensure;
use gridbatch::Position;
use gridbatch::tictactoe::{Board, Mark, Rules, State};

use super::{Mix, Numbers};
use crate::dice::Dice;
use crate::model::grids::{MOST_CELLS, grid_count, set_grid, sketch_grid};
use crate::model::{Sketch, Subject};

/// Up to this size, all the grids are sorted into kinds at the start.
const MAX_SORTED_CELLS: usize = 9;

pub(super) fn mix(rules: Rules, all: bool, legal: bool, seed: u64) -> anyhow::Result<Arc<dyn Mix>> {
    let size = rules.size();
    ensure!(
        !all || size.cells() <= MOST_CELLS,
        "--all lists boards of up to {MOST_CELLS} cells, such as 4x4, not {size}"
    );
    Ok(match size.cells() {
        _ if all => Arc::new(Every { rules, legal }),
        ..=MAX_SORTED_CELLS => Arc::new(Sorted::new(rules, legal, seed)),
        _ => Arc::new(Built { rules, legal }),
    })
}

fn grid(rules: Rules, number: u64) -> Subject {
    Subject::Board(sketch_grid(rules.size(), number))
}

#[derive(Clone, Copy)]
struct Every {
    rules: Rules,
    legal: bool,
}

impl Mix for Every {
    fn listing(&self) -> Option<Numbers> {
        let (numbers, mut board) = (0..grid_count(self.rules.size()), Board::new(self.rules));
        let is_legal = move |&number: &u64| {
            set_grid(&mut board, number);
            board.state().is_ok()
        };
        Some(if self.legal {
            Box::new(numbers.filter(is_legal))
        } else {
            Box::new(numbers)
        })
    }

    fn make(&self, number: u64, _: &dyn Fn() -> Dice) -> Subject {
        grid(self.rules, number)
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
    fn new(rules: Rules, legal: bool, seed: u64) -> Self {
        let (mut board, mut kinds) = (Board::new(rules), BTreeMap::<_, Vec<u64>>::new());
        for number in (Every { rules, legal }).listing().into_iter().flatten() {
            set_grid(&mut board, number);
            kinds.entry(kind(&board)).or_default().push(number);
        }
        let mut kinds: Vec<Vec<u64>> = kinds.into_values().collect();
        Dice::new(seed, 1 << 63).shuffle(&mut kinds);
        Self { rules, kinds }
    }
}

/// What sets a board apart for a program that might get it wrong. There are under 90 kinds on 3x3,
/// so a hundred records hold each, even when every tenth is malformed.
fn kind(board: &Board) -> Vec<usize> {
    let (size, win) = (board.rules().size(), board.rules().win());
    let cells: Vec<Option<Mark>> = size.positions().map(|at| board.get(at)).collect();
    let [x, o] =
        [Mark::X, Mark::O].map(|mark| cells.iter().filter(|&&cell| cell == Some(mark)).count());
    let [x_line, o_line] = [Mark::X, Mark::O].map(|mark| usize::from(board.has_line(mark)));
    let index = |at: &Position| at.row * size.columns + at.column;
    let step = |line: &Vec<Position>| {
        line.get(1)
            .map_or(0, |second| index(second) - index(&line[0]))
    };
    match board.state() {
        Ok(State::Win(winner)) => match &board.lines(winner)[..] {
            [line] => vec![
                0,
                winner as usize,
                index(&line[0]),
                step(line),
                usize::from(x + o == cells.len()),
            ],
            lines => vec![
                1,
                lines
                    .iter()
                    .map(|line| 1 << step(line))
                    .fold(0, |steps, step| steps | step),
            ],
        },
        Ok(state) => {
            let wraps = cells
                .windows(win)
                .any(|run| run[0].is_some() && run.iter().all(|&cell| cell == run[0]));
            vec![
                2,
                usize::from(state == State::Draw),
                x + o,
                usize::from(wraps),
            ]
        }
        Err(_) if x == o || x == o + 1 => vec![3, x - o, x_line, o_line],
        Err(_) => vec![
            4,
            (x + 9 - o).clamp(7, 12),
            x_line,
            o_line,
            usize::from(x == 0),
        ],
    }
}

impl Mix for Sorted {
    fn make(&self, number: u64, dice: &dyn Fn() -> Dice) -> Subject {
        let kind = &self.kinds[(number % self.kinds.len() as u64) as usize];
        grid(self.rules, kind[dice().below(kind.len())])
    }

    fn cells(&self) -> usize {
        self.rules.size().cells()
    }
}

/// Builds larger boards around planted lines.
struct Built {
    rules: Rules,
    legal: bool,
}

/// The lines to plant, how far X is to lead, and whether to fill the board.
#[derive(Clone, Copy)]
struct Plan(&'static [(Mark, Line)], isize, bool);

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Exact,
    Short,
    Long,
    /// Through a cell of the line before.
    Crossing,
}

const LEGAL_PLANS: usize = 10;
const PLANS: [Plan; 16] = {
    use Line::{Crossing, Exact, Long, Short};
    use Mark::{O, X};
    [
        Plan(&[(X, Exact)], 1, false),
        Plan(&[(O, Exact)], 0, false),
        Plan(&[], 0, false),
        Plan(&[(X, Short), (O, Short)], 1, false),
        Plan(&[(X, Long)], 1, false),
        Plan(&[(X, Exact), (X, Crossing)], 1, false),
        Plan(&[(O, Exact), (O, Crossing)], 0, false),
        Plan(&[], 0, true),
        Plan(&[], 1, true),
        Plan(&[(X, Exact)], 1, true),
        Plan(&[], -1, false),
        Plan(&[], 2, false),
        Plan(&[(X, Exact)], 0, false),
        Plan(&[(O, Exact)], 1, false),
        Plan(&[(X, Exact), (O, Exact)], 1, false),
        Plan(&[(X, Exact), (X, Exact)], 1, false),
    ]
};

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
const TRIES: usize = 20;

impl Built {
    /// The cells from `from` on in a direction, as far as the board goes.
    fn ray(
        &self,
        from: Position,
        (down, across): (isize, isize),
    ) -> impl Iterator<Item = Position> {
        let size = self.rules.size();
        let cell = move |i: isize| {
            Position::new(
                from.row.wrapping_add_signed(i * down),
                from.column.wrapping_add_signed(i * across),
            )
        };
        (0..).map(cell).take_while(move |&at| size.contains(at))
    }

    fn makes_a_line(&self, board: &Board, at: Position, mark: Mark) -> bool {
        let run = |step: (isize, isize)| {
            self.ray(at, step)
                .skip(1)
                .take_while(|&next| board.get(next) == Some(mark))
                .count()
        };
        DIRECTIONS.iter().any(|&(down, across)| {
            run((down, across)) + 1 + run((-down, -across)) >= self.rules.win()
        })
    }

    /// Follows a plan as far as the board allows. `cells` is every cell, in a random order.
    fn build(
        &self,
        Plan(lines, lead, fill): Plan,
        mut turn: usize,
        cells: &[Position],
        dice: &mut Dice,
    ) -> Board {
        let (mut board, mut last) = (Board::new(self.rules), Vec::new());
        for &(mark, line) in lines {
            let length = self.rules.win() + usize::from(line == Line::Long)
                - usize::from(line == Line::Short);
            let fits = |run: &Vec<Position>| {
                let shared = run.iter().filter(|&&at| board.get(at).is_some()).count();
                run.len() == length
                    && shared == usize::from(line == Line::Crossing)
                    && (shared == 0 || run.iter().any(|at| last.contains(at)))
            };
            let directions = (turn..turn + 4).map(|turn| DIRECTIONS[turn % 4]);
            let mut runs = directions.flat_map(|step| {
                cells
                    .iter()
                    .map(move |&from| self.ray(from, step).take(length).collect())
            });
            last = runs.find(fits).unwrap_or_default();
            last.iter().for_each(|&at| board.set(at, Some(mark)));
            turn += 1 + dice.below(3);
        }

        let mut marks = [Mark::X, Mark::O].map(|mark| {
            cells
                .iter()
                .filter(|&&at| board.get(at) == Some(mark))
                .count() as isize
        });
        let total = if fill {
            cells.len()
        } else {
            dice.below(cells.len() * 2 / 3)
        } as isize;
        let mut free = [cells.iter(), cells.iter()];
        while marks[0] - marks[1] != lead || marks[0] + marks[1] + 2 <= total {
            let mark = if marks[0] - marks[1] <= lead {
                Mark::X
            } else {
                Mark::O
            };
            let Some(&at) = free[mark as usize]
                .find(|&&at| board.get(at).is_none() && !self.makes_a_line(&board, at, mark))
            else {
                break;
            };
            board.set(at, Some(mark));
            marks[mark as usize] += 1;
        }
        board
    }
}

impl Mix for Built {
    fn make(&self, number: u64, dice: &dyn Fn() -> Dice) -> Subject {
        let plans = if self.legal { LEGAL_PLANS } else { PLANS.len() } as u64;
        let (index, turn) = ((number % plans) as usize, (number / plans % 4) as usize);
        let (mut dice, mut cells) = (
            dice(),
            self.rules.size().positions().collect::<Vec<Position>>(),
        );
        let attempt = |_| {
            dice.shuffle(&mut cells);
            self.build(PLANS[index], turn, &cells, &mut dice)
        };
        let as_planned = |board: &Board| board.state().is_ok() == (index < LEGAL_PLANS);
        let board = (0..TRIES)
            .map(attempt)
            .find(as_planned)
            .unwrap_or_else(|| random_game(self.rules, &cells));
        Subject::Board(Sketch::of_board(&board))
    }

    fn cells(&self) -> usize {
        self.rules.size().cells()
    }
}

/// For a plan that this board has no room for.
fn random_game(rules: Rules, cells: &[Position]) -> Board {
    let mut board = Board::new(rules);
    cells.iter().try_for_each(|&at| board.play(at)).ok();
    board
}
