use std::collections::{BTreeMap, HashMap, HashSet};

use gridbatch::tictactoe::{Board, Mark, Rules, Solver, State};
use gridbatch::{Dice, ErrorKind, Position, Size};
use proptest::prelude::*;

fn rules(rows: usize, columns: usize, win: usize) -> Rules {
    Rules::new(Size::new(rows, columns), win).unwrap()
}

fn board(rules: Rules, cells: &[u8]) -> Board {
    Board::from_rows(
        rules,
        &cells.chunks(rules.size().columns).collect::<Vec<_>>(),
    )
    .unwrap()
}

fn grids(cells: usize) -> impl Iterator<Item = Vec<u8>> {
    (0..3usize.pow(cells as u32)).map(move |n| {
        (0..cells)
            .map(|i| b".XO"[n / 3usize.pow(i as u32) % 3])
            .collect()
    })
}

fn plain_lines(rules: Rules, cells: &[u8], mark: u8) -> Vec<Vec<Position>> {
    let size = rules.size();
    let mut lines = Vec::new();
    for from in size.positions() {
        for (down, across) in [(0, 1), (1, -1), (1, 0), (1, 1)] {
            let step = |i: usize| {
                Position::new(
                    from.row + i * down,
                    from.column.wrapping_add_signed(i as isize * across),
                )
            };
            let line = (0..rules.win()).map(step);
            if line
                .clone()
                .all(|at| size.contains(at) && cells[at.row * size.columns + at.column] == mark)
            {
                lines.push(line.collect());
            }
        }
    }
    lines.dedup();
    lines
}

struct Solved {
    state: State,
    /// 1 if X wins, -1 if O does.
    value: i8,
    best: Vec<Position>,
}

/// Plays every real game, with plain minimax.
fn search(
    rules: Rules,
    cells: &mut Vec<u8>,
    turn: Mark,
    found: &mut HashMap<Vec<u8>, Solved>,
) -> i8 {
    if let Some(solved) = found.get(cells) {
        return solved.value;
    }
    let sign = if turn == Mark::X { 1 } else { -1 };
    let solved = if !plain_lines(rules, cells, turn.other().name().as_bytes()[0]).is_empty() {
        Solved {
            state: State::Win(turn.other()),
            value: -sign,
            best: vec![],
        }
    } else if !cells.contains(&b'.') {
        Solved {
            state: State::Draw,
            value: 0,
            best: vec![],
        }
    } else {
        let mut moves = Vec::new();
        for (i, at) in rules.size().positions().enumerate() {
            if cells[i] == b'.' {
                cells[i] = turn.name().as_bytes()[0];
                moves.push((at, search(rules, cells, turn.other(), found)));
                cells[i] = b'.';
            }
        }
        let value = moves.iter().map(|(_, value)| value * sign).max().unwrap() * sign;
        Solved {
            state: State::Ongoing(turn),
            value,
            best: moves.iter().filter(|m| m.1 == value).map(|m| m.0).collect(),
        }
    };
    let value = solved.value;
    found.insert(cells.clone(), solved);
    value
}

#[test]
fn states_and_solutions_are_those_of_real_games() {
    let shapes = [
        (3, 3, 3),
        (3, 3, 2),
        (1, 9, 2),
        (1, 9, 3),
        (8, 1, 2),
        (2, 4, 2),
        (2, 5, 3),
        (2, 2, 1),
        (1, 1, 1),
    ];
    for (rows, columns, win) in shapes {
        let rules = rules(rows, columns, win);
        // One solver serves both starters.
        let solver = Solver::new(rules).unwrap();
        for first in [Mark::X, Mark::O] {
            compare_with_real_games(rules.with_first(first), &solver);
        }
    }
}

/// Every position that comes up in play.
fn real_games(rules: Rules) -> HashMap<Vec<u8>, Solved> {
    let mut found = HashMap::new();
    let mut cells = vec![b'.'; rules.size().cells()];
    search(rules, &mut cells, rules.first(), &mut found);
    found
}

fn compare_with_real_games(rules: Rules, solver: &Solver) {
    let value = |winner| match winner {
        Some(Mark::X) => 1,
        None => 0,
        Some(Mark::O) => -1,
    };
    let real = real_games(rules);
    for cells in grids(rules.size().cells()) {
        let board = board(rules, &cells);
        let real = real.get(&cells);
        assert_eq!(board.state().ok(), real.map(|real| real.state), "{board:?}");
        assert_eq!(
            solver
                .solve(&board)
                .map(|solution| (value(solution.value), solution.best)),
            real.filter(|real| !real.best.is_empty())
                .map(|real| (real.value, real.best.clone())),
            "{board:?}"
        );
    }
}

/// A game with so many free cells in which nobody can win at once, unless the dice run into a corner.
fn late_position(rules: Rules, free: usize, dice: &mut Dice) -> Option<Board> {
    let mut board = Board::new(rules);
    let mut turn = Mark::X;
    for _ in free..rules.size().cells() {
        let is_free = |board: &Board, at: Position| board.get(at).is_none();
        let with = |board: &Board, at, mark| {
            let mut board = board.clone();
            board.set(at, Some(mark));
            board
        };
        let is_quiet = |next: &Board| {
            let mut cells = rules.size().positions().filter(|&at| is_free(next, at));
            !cells.any(|at| with(next, at, turn).has_line(turn))
        };
        let cells = (0..40).map(|_| rules.size().position(dice.below(rules.size().cells())));
        let mut moves = cells
            .filter(|&at| is_free(&board, at))
            .map(|at| with(&board, at, turn));
        board = moves.find(is_quiet)?;
        turn = turn.other();
    }
    Some(board)
}

#[test]
fn late_positions_of_large_games_are_solved_as_by_minimax() {
    let mut dice = Dice::new(1, 0);
    let mut values = HashSet::new();
    for (rows, columns, win) in [
        (5, 5, 4),
        (4, 6, 4),
        (6, 6, 4),
        (7, 7, 5),
        (8, 8, 5),
        (2, 32, 4),
        (1, 64, 4),
    ] {
        let rules = rules(rows, columns, win);
        let solver = Solver::new(rules).unwrap();
        let boards = std::iter::repeat_with(|| late_position(rules, 7, &mut dice));
        for late in boards.flatten().take(4) {
            let Ok(State::Ongoing(turn)) = late.state() else {
                panic!("{late}")
            };
            let cell = |at| late.get(at).map_or(b'.', |mark| mark.name().as_bytes()[0]);
            let mut cells = rules.size().positions().map(cell).collect();
            let mut found = HashMap::new();
            search(rules, &mut cells, turn, &mut found);
            for (cells, real) in found.into_iter().filter(|(_, real)| !real.best.is_empty()) {
                let solution = solver.solve(&board(rules, &cells)).unwrap();
                let winner = [Some(Mark::O), None, Some(Mark::X)][(real.value + 1) as usize];
                assert_eq!(
                    (solution.value, solution.best),
                    (winner, real.best),
                    "{late}"
                );
                values.insert(winner);
            }
        }
    }
    assert_eq!(values.len(), 3);
}

#[test]
fn empty_boards_have_their_published_values() {
    let wins = [(3, 4, 3), (4, 4, 3), (5, 5, 3), (5, 6, 4), (6, 6, 4)];
    let draws = [(3, 3, 3), (4, 4, 4), (5, 5, 4), (6, 6, 5), (7, 7, 5)];
    for (games, value) in [(wins, Some(Mark::X)), (draws, None)] {
        for (rows, columns, win) in games {
            let rules = rules(rows, columns, win);
            let solution = Solver::new(rules).unwrap().solve(&Board::new(rules));
            assert_eq!(solution.unwrap().value, value, "{rules:?}");
        }
    }
}

#[test]
fn a_blunder_is_a_move_that_is_not_among_the_best() {
    let mut dice = Dice::new(2, 0);
    let mut count = 0;
    for (rules, games) in [
        (Rules::CLASSIC.with_first(Mark::O), 100),
        (rules(4, 5, 4), 10),
    ] {
        let solver = Solver::new(rules).unwrap();
        for _ in 0..games {
            let mut board = Board::new(rules);
            let (mut moves, mut wanted) = (Vec::new(), Vec::new());
            while let (Some(solution), Ok(State::Ongoing(turn))) =
                (solver.solve(&board), board.state())
            {
                let free = rules
                    .size()
                    .positions()
                    .filter(|&at| board.get(at).is_none());
                let free: Vec<Position> = free.collect();
                let at = free[dice.below(free.len())];
                board.play(at).unwrap();
                moves.push(at);
                if !solution.best.contains(&at) {
                    wanted.push((moves.len(), turn, solution.value));
                }
            }
            let blunders = solver.blunders(rules.first(), &moves).unwrap();
            let found = blunders.iter().map(|it| (it.number, it.player, it.before));
            assert_eq!(found.collect::<Vec<_>>(), wanted, "{moves:?}");
            count += wanted.len();
        }
    }
    assert!(count > 100);
}

#[test]
fn the_inferred_starter_is_the_only_one_whose_games_reach_the_board() {
    let [by_x, by_o] = [Mark::X, Mark::O].map(|first| real_games(Rules::CLASSIC.with_first(first)));
    let mut legal = 0;
    for cells in grids(9) {
        let wanted = match (by_x.contains_key(&cells), by_o.contains_key(&cells)) {
            (true, true) => None,
            (true, false) => Some(Mark::X),
            (false, true) => Some(Mark::O),
            (false, false) => continue,
        };
        assert_eq!(board(Rules::CLASSIC, &cells).infer_first(), wanted);
        legal += 1;
    }
    assert_eq!(legal, 8533);
}

#[test]
fn the_classic_grids_have_the_known_counts() {
    let mut counts = BTreeMap::new();
    for cells in grids(9) {
        let word = match board(Rules::CLASSIC, &cells).state() {
            Ok(State::Ongoing(_)) => "ongoing",
            Ok(State::Draw) => "draw",
            Ok(State::Win(winner)) => winner.name(),
            Err(error) => error.kind().code(),
        };
        *counts.entry(word).or_insert(0) += 1;
    }
    let known = [("ongoing", 4520), ("X", 626), ("O", 316), ("draw", 16)];
    let errors = [
        ("o_started", 8272),
        ("x_went_twice", 5365),
        ("played_after_win", 568),
    ];
    assert_eq!(counts, known.into_iter().chain(errors).collect());
}

#[test]
fn there_are_765_classic_positions_up_to_symmetry() {
    let legal = grids(9)
        .map(|cells| board(Rules::CLASSIC, &cells))
        .filter(|board| board.state().is_ok());
    assert_eq!(
        legal
            .map(|board| board.canonical())
            .collect::<HashSet<_>>()
            .len(),
        765
    );
}

#[test]
fn a_refused_move_changes_nothing() {
    for (cells, to, kind) in [
        (b"XXXOO....", (2, 2), ErrorKind::PlayedAfterWin),
        (b"X........", (0, 0), ErrorKind::InvalidMove),
        (b"X........", (0, 3), ErrorKind::InvalidMove),
        (b"XOXXXOOXO", (1, 1), ErrorKind::InvalidMove),
    ] {
        let mut played = board(Rules::CLASSIC, cells);
        assert_eq!(
            played.play(Position::new(to.0, to.1)).unwrap_err().kind(),
            kind
        );
        assert_eq!(played, board(Rules::CLASSIC, cells));
    }
}

fn any_board(longest: usize) -> impl Strategy<Value = (Rules, Vec<u8>)> {
    let side = prop_oneof![1..=6usize, Just(longest)];
    (side.clone(), side, 1..=6usize).prop_flat_map(|(rows, columns, win)| {
        let cells = prop::collection::vec(prop::sample::select(b"XXXO.".to_vec()), rows * columns);
        (
            Just(rules(rows, columns, win.min(rows.max(columns)))),
            cells,
        )
    })
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn lines_are_those_of_a_plain_scan((rules, cells) in any_board(64)) {
        prop_assert_eq!(board(rules, &cells).lines(Mark::X), plain_lines(rules, &cells, b'X'));
    }

    #[test]
    fn two_byte_cells_and_flat_boards_read_the_same((rules, cells) in any_board(64)) {
        let flat = String::from_utf8_lossy(&cells).replace('.', "·");
        prop_assert_eq!(Board::from_rows(rules, &[flat]).unwrap(), board(rules, &cells));
    }

    #[test]
    fn canonical_is_the_least_image_from_every_image((rules, cells) in any_board(4)) {
        let Size { rows, columns } = rules.size();
        let mirror = |cells: &[u8]| cells.chunks(columns).flat_map(|row| row.iter().rev()).copied().collect::<Vec<u8>>();
        let turn = |cells: &[u8]| match rows == columns {
            true => rules.size().positions().map(|at| cells[(rows - 1 - at.column) * columns + at.row]).collect(),
            false => cells.iter().rev().copied().collect::<Vec<u8>>(),
        };
        let turns = std::iter::successors(Some(cells), |cells| Some(turn(cells))).take(4);
        let images: Vec<Vec<u8>> = turns.flat_map(|cells| [mirror(&cells), cells]).collect();
        for image in &images {
            prop_assert_eq!(&board(rules, image).canonical().into_bytes(), images.iter().min().unwrap());
        }
    }
}

#[test]
fn a_replay_is_its_moves_played_one_by_one() {
    let mut dice = gridbatch::Dice::new(1, 0);
    for (rows, columns, win) in [(3, 3, 3), (1, 1, 1), (4, 5, 3), (6, 2, 4), (7, 7, 4)] {
        let rules = Rules::new(Size::new(rows, columns), win).unwrap();
        let mut moves: Vec<Position> = rules.size().positions().collect();
        moves.extend([Position::new(0, 0), Position::new(rows, 0)]);
        for _ in 0..300 {
            dice.shuffle(&mut moves);
            let game = &moves[..dice.below(moves.len())];
            let mut played = Board::new(rules);
            let state = game
                .iter()
                .try_for_each(|&at| played.play(at))
                .and_then(|()| played.state());
            let mut replayed = Board::new(rules);
            assert_eq!(
                (replayed.replay(game.iter().copied()), replayed),
                (state, played)
            );
        }
    }
}

#[test]
fn a_row_of_another_width_is_refused() {
    for rows in ["X../../...", "X../..../...", "X../.../··"] {
        let error = rows.parse::<Board>().unwrap_err();
        assert!(error.detail().unwrap().contains("not 3"), "{error}");
    }
}
