use gridbatch::garden::Garden;
use gridbatch::puzzle::{Cell, Puzzle, Solver, State};
use gridbatch::{Dice, ErrorKind, Position, Size};
use proptest::prelude::*;

/// The plain twin tries every subset of so many hidden cells.
const MAX_HIDDEN: usize = 13;

pub fn cells_that_are(puzzle: &Puzzle, wanted: Cell) -> Vec<Position> {
    let positions = puzzle.size().positions();
    positions
        .filter(|&at| puzzle.get(at) == Some(wanted))
        .collect()
}

/// Each has a bit for each hidden cell.
pub fn layouts(puzzle: &Puzzle, total: Option<usize>) -> Vec<u32> {
    let size = puzzle.size();
    let hidden = cells_that_are(puzzle, Cell::Hidden);
    let known = cells_that_are(puzzle, Cell::Flower);
    let mut demands = Vec::new();
    for at in size.positions() {
        if let Some(Cell::Open(count)) = puzzle.get(at) {
            let flagged = size
                .neighbours(at)
                .filter(|near| known.contains(near))
                .count();
            let bits = size
                .neighbours(at)
                .filter_map(|near| hidden.iter().position(|&cell| cell == near));
            demands.push((
                bits.map(|bit| 1 << bit).sum::<u32>(),
                i32::from(count) - flagged as i32,
            ));
        }
    }
    let fits = |layout: &u32| {
        demands
            .iter()
            .all(|(mask, count)| (layout & mask).count_ones() as i32 == *count)
            && total.is_none_or(|total| known.len() + layout.count_ones() as usize == total)
    };
    (0..1 << hidden.len()).filter(fits).collect()
}

/// How many layouts there are, and how many of them have a flower in each hidden cell.
fn every_layout(puzzle: &Puzzle, total: Option<usize>) -> (u32, Vec<(Position, u32)>) {
    let hidden = cells_that_are(puzzle, Cell::Hidden);
    let layouts = layouts(puzzle, total);
    let with_flower = |bit: usize| layouts.iter().map(|layout| layout >> bit & 1).sum();
    let by_cell = hidden
        .iter()
        .enumerate()
        .map(|(bit, &at)| (at, with_flower(bit)));
    (layouts.len() as u32, by_cell.collect())
}

pub fn draw_garden(size: Size, percent: usize, dice: &mut Dice) -> Garden {
    let mut cell = |_| if dice.below(100) < percent { '*' } else { '.' };
    let rows: Vec<String> = (0..size.rows)
        .map(|_| (0..size.columns).map(&mut cell).collect())
        .collect();
    Garden::from_rows(&rows).unwrap()
}

pub fn total_of(garden: &Garden) -> usize {
    garden.metrics().flowers
}

/// The garden's counts and flowers, as `show` changes them.
pub fn puzzle_of(garden: &Garden, mut show: impl FnMut(Position, u8) -> u8) -> Puzzle {
    let mut rows: Vec<Vec<u8>> = garden
        .annotate()
        .iter()
        .map(|row| row.replace(['.', ' '], "0").into())
        .collect();
    for at in garden.size().positions() {
        rows[at.row][at.column] = show(at, rows[at.row][at.column]);
    }
    Puzzle::from_rows(&rows).unwrap()
}

/// Opens what every layout leaves empty, again and again.
fn plain_play(
    garden: &Garden,
    start: Position,
    safe_cells: impl Fn(&Puzzle) -> Vec<Position>,
) -> bool {
    let mut open = vec![start];
    while !garden.is_flower(start) {
        let safe = safe_cells(&puzzle_of(garden, |at, cell| {
            if open.contains(&at) { cell } else { b'?' }
        }));
        if safe.is_empty() {
            return open.len() + total_of(garden) == garden.size().cells();
        }
        open.extend(safe);
    }
    false
}

proptest! {
    #![proptest_config(crate::seeded(4000))]

    #[test]
    fn deduction_agrees_with_trying_every_layout(rows in 1..6usize, columns in 1..8usize, percent in 5..70usize, seed: u64) {
        let mut dice = Dice::new(seed, 0);
        let garden = draw_garden(Size::new(rows, columns), percent, &mut dice);
        let mut hidden: Vec<Position> = garden.size().positions().collect();
        dice.shuffle(&mut hidden);
        hidden.truncate(dice.below(MAX_HIDDEN + 1).max(dice.below(MAX_HIDDEN + 1)));
        let wrong = garden.size().position(dice.below(4 * garden.size().cells()));
        let puzzle = puzzle_of(&garden, |at, cell| match cell {
            _ if hidden.contains(&at) => b'?',
            b'0'..=b'7' if at == wrong => cell + 1,
            _ if dice.below(8) == 0 && cell == b'*' => b'F',
            _ => cell,
        });

        let mut solver = Solver::new();
        let near_total = (total_of(&garden) + dice.below(5)).saturating_sub(2);
        for total in [None, Some(total_of(&garden)), Some(near_total)] {
            let (layouts, by_cell) = every_layout(&puzzle, total);
            let chances = total.map(|total| solver.chances(&puzzle, total));
            for outcome in [solver.deduce(&puzzle, total)].into_iter().chain(chances.clone()) {
                if layouts == 0 {
                    prop_assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Contradiction);
                    continue;
                }
                let deduction = outcome.unwrap();
                let cells_in = |wanted| by_cell.iter().filter(|(_, count)| *count == wanted).map(|(at, _)| *at).collect::<Vec<_>>();
                prop_assert_eq!(deduction.safe(), cells_in(0));
                prop_assert_eq!(deduction.flags(), cells_in(layouts));
                prop_assert_eq!(deduction.state() == State::Solved, cells_in(layouts).len() == by_cell.len());
            }
            if let Some(Ok(deduction)) = chances {
                for (at, count) in by_cell {
                    let error = deduction.chance(at).unwrap() - f64::from(count) / f64::from(layouts);
                    prop_assert!(error.abs() < 1e-12);
                }
            }
        }
    }
}

#[test]
fn no_guess_agrees_with_playing_by_every_layout() {
    let mut solver = Solver::new();
    let mut passed = 0;
    for seed in 0..1500 {
        let mut dice = Dice::new(seed, 0);
        let size = [Size::new(3, 4), Size::new(2, 7), Size::new(1, 9)][dice.below(3)];
        let garden = draw_garden(size, 22, &mut dice);
        let start = size.position(dice.below(size.cells()));
        let plain = plain_play(&garden, start, |puzzle| {
            let (_, by_cell) = every_layout(puzzle, Some(total_of(&garden)));
            by_cell
                .into_iter()
                .filter(|&(_, count)| count == 0)
                .map(|(at, _)| at)
                .collect()
        });
        assert_eq!(solver.needs_no_guess(&garden, start), Ok(plain), "{seed}");
        passed += usize::from(plain);
    }
    assert!((300..1200).contains(&passed), "{passed}");
}

#[test]
fn no_guess_agrees_with_deducing_anew_at_each_step_of_large_games() {
    let mut solver = Solver::new();
    let mut passed = 0;
    for seed in 0..300 {
        let garden = draw_garden(Size::new(12, 14), 17, &mut Dice::new(seed, 0));
        let start = Position::new(6, 7);
        let plain = plain_play(&garden, start, |puzzle| {
            Solver::new()
                .chances(puzzle, total_of(&garden))
                .unwrap()
                .safe()
                .to_vec()
        });
        assert_eq!(solver.needs_no_guess(&garden, start), Ok(plain), "{seed}");
        passed += usize::from(plain);
    }
    assert!(passed > 10, "{passed}");
}

/// No plain twin can count these layouts, but true chances add up to each count and to the total.
#[test]
fn chances_add_up_on_the_largest_puzzles_at_any_density() {
    let size = Puzzle::MAX_SIZE;
    for (percent, shown_percent) in [(1, 5), (20, 10), (50, 12), (99, 100)] {
        let mut dice = Dice::new(percent as u64, 0);
        let garden = draw_garden(size, percent, &mut dice);
        let puzzle = puzzle_of(&garden, |_, cell| {
            if cell != b'*' && dice.below(100) < shown_percent {
                cell
            } else {
                b'?'
            }
        });
        let deduction = Solver::new().chances(&puzzle, total_of(&garden)).unwrap();
        let chance = |at| deduction.chance(at).unwrap_or(0.0);
        assert!(
            (size.positions().map(chance).sum::<f64>() - total_of(&garden) as f64).abs() < 1e-5
        );
        for at in size.positions() {
            if let Some(Cell::Open(count)) = puzzle.get(at) {
                assert!(
                    (size.neighbours(at).map(chance).sum::<f64>() - f64::from(count)).abs() < 1e-9
                );
            }
        }
        assert!(deduction.safe().iter().all(|&at| !garden.is_flower(at)));
        assert!(deduction.flags().iter().all(|&at| garden.is_flower(at)));
    }
}

/// Each link has a flower in its middle, or one at each end. So it takes a spare flower just as a
/// free cell does, which gives the exact chance, while the weights span thousands of digits.
#[test]
fn a_cell_that_is_all_but_certain_is_not_certain() {
    let links = "F?7?7?F".repeat(36);
    let wall = "F".repeat(links.len());
    let free = "?".repeat(links.len());
    let mut rows = [&wall, &links, &wall].repeat(40);
    rows.extend([&free; 130]);
    let puzzle = Puzzle::from_rows(&rows).unwrap();
    let fewest = cells_that_are(&puzzle, Cell::Flower).len() + 36 * 40;
    let most = fewest + 36 * 40 + 130 * links.len();
    let middle = Position::new(1, 3);

    let chance = |total| {
        Solver::new()
            .chances(&puzzle, total)
            .unwrap()
            .chance(middle)
            .unwrap()
    };
    let places = (36 * 40 + 130 * links.len()) as f64;
    assert_eq!([chance(fewest), chance(most)], [1.0, 0.0]);
    for spare in [1, 1000, 30_000] {
        assert!((chance(fewest + spare) - (1.0 - spare as f64 / places)).abs() < 1e-9);
    }
}

#[test]
fn the_limit_refuses_a_lattice_and_leaves_the_solver_fit_for_more() {
    let garden = draw_garden(Size::new(41, 41), 35, &mut Dice::new(1, 0));
    let lattice = puzzle_of(&garden, |at, cell| {
        if at.row % 2 * (at.column % 2) == 1 && cell != b'*' {
            cell
        } else {
            b'?'
        }
    });
    let mut solver = Solver::with_limit(100_000);
    assert_eq!(
        solver.deduce(&lattice, None).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
    let easy = Puzzle::from_rows(&["???", "121"]).unwrap();
    assert_eq!(
        solver.deduce(&easy, None).unwrap().safe(),
        [Position::new(0, 1)]
    );
}

#[test]
fn a_contradiction_names_a_count_or_the_total() {
    for (rows, total, named) in [
        (&["1?", "?4"][..], None, "the count 4 at 1,1"),
        (&["F1F"], None, "the count 1 at 0,1"),
        (&["????", "?13?", "????", "????"], Some(2), "at least 3"),
        (&["1?"], Some(2), "at most 1"),
        (&[], Some(1), "at most 0"),
    ] {
        let error = Solver::new()
            .deduce(&Puzzle::from_rows(rows).unwrap(), total)
            .unwrap_err();
        assert!(error.detail().unwrap().contains(named), "{error:?}");
    }
}

#[test]
fn a_blank_is_a_count_of_none_unless_the_puzzle_has_zeros_too() {
    assert_eq!(Puzzle::from_rows(&[" .·1?"]), Puzzle::from_rows(&["0001?"]));
    let error = Puzzle::from_rows(&["0.1?"]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidBoard);
}
