use std::collections::HashMap;

use gridbatch::garden::Garden;
use gridbatch::puzzle::{Cell, Player, Puzzle, Solver};
use gridbatch::{Dice, ErrorKind, Position, Size};

use crate::puzzle::{cells_that_are, draw_garden, layouts, puzzle_of, total_of};

/// Tries every cell in every position, with no shortcut but its memory.
struct PlainSearch {
    /// For each hidden cell, a bit for each hidden neighbour.
    around: Vec<u32>,
    known: HashMap<(u32, Vec<u32>), usize>,
}

impl PlainSearch {
    /// The most layouts that can be won when these cells are open.
    fn wins(&mut self, open: u32, layouts: Vec<u32>) -> usize {
        if layouts.len() < 2 {
            return layouts.len();
        }
        let key = (open, layouts);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let closed = (0..self.around.len()).filter(|cell| open >> cell & 1 == 0);
        let wins = closed
            .map(|cell| self.wins_after(cell, open, &key.1))
            .max()
            .unwrap();
        self.known.insert(key, wins);
        wins
    }

    fn wins_after(&mut self, cell: usize, open: u32, layouts: &[u32]) -> usize {
        let mut by_count = vec![Vec::new(); 9];
        for &layout in layouts.iter().filter(|&layout| layout >> cell & 1 == 0) {
            by_count[(layout & self.around[cell]).count_ones() as usize].push(layout);
        }
        by_count
            .into_iter()
            .map(|alike| self.wins(open | 1 << cell, alike))
            .sum()
    }
}

fn choose(puzzle: &Puzzle, total: usize) -> Option<Position> {
    Player::new(&mut Solver::new())
        .choose(puzzle, total)
        .unwrap()
}

#[test]
fn the_move_on_a_small_board_wins_as_often_as_a_plain_search() {
    let mut safest_is_worse = 0;
    for seed in 0..500 {
        let mut dice = Dice::new(seed, 0);
        let size = [
            Size::new(3, 3),
            Size::new(2, 5),
            Size::new(1, 9),
            Size::new(3, 4),
        ][dice.below(4)];
        let garden = draw_garden(size, 30, &mut dice);
        let shown = [0, 1].map(|_| size.position(dice.below(size.cells())));
        let puzzle = puzzle_of(
            &garden,
            |at, cell| if shown.contains(&at) { cell } else { b'?' },
        );
        let total = total_of(&garden);
        let hidden = cells_that_are(&puzzle, Cell::Hidden);
        let layouts = layouts(&puzzle, Some(total));
        let bit = |at| hidden.iter().position(|&cell| cell == at);
        let neighbours = |&at: &Position| {
            size.neighbours(at)
                .filter_map(bit)
                .map(|bit| 1 << bit)
                .sum()
        };
        let mut plain = PlainSearch {
            around: hidden.iter().map(neighbours).collect(),
            known: HashMap::new(),
        };

        let wins: Vec<usize> = (0..hidden.len())
            .map(|cell| plain.wins_after(cell, 0, &layouts))
            .collect();
        let most = *wins.iter().max().unwrap();
        let chosen = choose(&puzzle, total).map_or(0, |at| wins[bit(at).unwrap()]);
        assert_eq!(chosen, most, "{total} in\n{puzzle}");

        let flowers_in =
            |cell: &usize| layouts.iter().map(|layout| layout >> cell & 1).sum::<u32>();
        let safest = (0..hidden.len()).min_by_key(flowers_in).unwrap();
        safest_is_worse += usize::from(wins[safest] < most);
    }
    assert!(safest_is_worse > 30, "{safest_is_worse}");
}

#[test]
fn a_coin_toss_that_nothing_can_settle_comes_before_a_safer_guess() {
    let mut rows = vec!["????????????"; 10];
    rows[0] = "??F?????????";
    rows[1] = "36F?????????";
    rows[2] = "FFF?????????";
    let puzzle = Puzzle::from_rows(&rows).unwrap();
    let guess = choose(&puzzle, 16).unwrap();
    assert_eq!(
        Solver::new().chances(&puzzle, 16).unwrap().chance(guess),
        Some(0.5)
    );
}

fn expert_garden(seed: u64) -> Garden {
    let mut dice = Dice::new(seed, 0);
    let flowers = dice
        .select(99, 479)
        .map(|is_flower| if is_flower { b'*' } else { b'.' });
    let cells: Vec<u8> = [b'.'].into_iter().chain(flowers).collect();
    Garden::from_rows(&cells.chunks(30).collect::<Vec<_>>()).unwrap()
}

/// The lookahead has no plain twin, so it is held to what it is for.
#[test]
fn the_player_needs_fewer_guesses_than_one_who_opens_the_safest_cell() {
    let (mut solver, mut other) = (Solver::new(), Solver::new());
    let corner = Position::new(0, 0);
    let (mut ours, mut safest) = (0, 0);
    for garden in (0..400).map(expert_garden) {
        ours += solver.autoplay(&garden, corner).unwrap().guesses.len();
        let mut play = solver.play(&garden).unwrap();
        let mut next = corner;
        while play.open(next) {
            while play.open_safe_cells().unwrap() {}
            let chances = other.chances(&play.puzzle(), 99).unwrap();
            let risks = garden
                .size()
                .positions()
                .filter_map(|at| Some((chances.chance(at)?, at)));
            next = risks.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1;
            safest += usize::from(play.cells_to_open() > 0);
        }
    }
    assert!(ours * 100 < safest * 92, "{ours} guesses against {safest}");
}

/// If this fails, the player has changed, and the win rates in docs/playing.md must be measured again.
#[test]
fn the_player_guesses_as_it_did_when_its_win_rates_were_measured() {
    let mut solver = Solver::new();
    let mut guesses = Vec::new();
    for garden in (0..400).map(expert_garden) {
        let round = solver.autoplay(&garden, Position::new(0, 0)).unwrap();
        guesses.extend(round.guesses);
    }
    let cell_sum: usize = guesses.iter().map(|at| at.row * 30 + at.column).sum();
    assert_eq!((guesses.len(), cell_sum), (1278, 247_330));
}

#[test]
fn the_solvers_limit_refuses_a_puzzle_or_changes_nothing() {
    let mut outcomes = [0; 2];
    for garden in (0..40).map(expert_garden) {
        let play = |mut solver: Solver| solver.autoplay(&garden, Position::new(0, 0));
        let limited = play(Solver::with_limit(30_000));
        outcomes[usize::from(limited.is_ok())] += 1;
        match limited {
            Err(error) => assert_eq!(error.kind(), ErrorKind::TooLarge),
            round => assert_eq!(round, play(Solver::new())),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 5), "{outcomes:?}");
}

#[test]
fn any_puzzle_that_is_not_solved_gets_a_move_that_can_be_survived() {
    let sizes = [
        Size::new(1, 200),
        Size::new(40, 2),
        Size::new(9, 9),
        Size::new(20, 20),
    ];
    let largest = [(Puzzle::MAX_SIZE, 20)];
    let cases = sizes
        .into_iter()
        .flat_map(|size| [1, 15, 40, 70, 97].map(|percent| (size, percent)));
    for (seed, (size, percent)) in (0..).zip(cases.chain(largest)) {
        let mut dice = Dice::new(seed, 0);
        let garden = draw_garden(size, percent, &mut dice);
        let puzzle = puzzle_of(&garden, |_, cell| {
            if cell != b'0' && dice.below(size.rows.max(12)) == 0 {
                cell
            } else {
                b'?'
            }
        });
        let chances = Solver::new().chances(&puzzle, total_of(&garden)).unwrap();
        let risk = chances
            .chance(choose(&puzzle, total_of(&garden)).unwrap())
            .unwrap();
        assert!(
            risk < 1.0 && (risk == 0.0) != chances.safe().is_empty(),
            "{puzzle}"
        );
    }
}
