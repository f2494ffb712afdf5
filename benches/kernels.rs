//! The library's kernels, alone: `cargo bench --features criterion`. Each is checked before it is timed.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridbatch::garden::Garden;
use gridbatch::minefield::{Game, Layout};
use gridbatch::tictactoe::{Board, Rules};
use gridbatch::{Dice, Position, Size, puzzle};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

fn tictactoe(c: &mut Criterion) {
    let grid = |number: usize| -> Vec<u8> {
        (0..9)
            .map(|cell| b".XO"[number / 3usize.pow(cell) % 3])
            .collect()
    };
    let boards: Vec<Board> = (0..19_683)
        .map(|number| Board::from_rows(Rules::CLASSIC, &[grid(number)]).unwrap())
        .collect();
    let legal = || {
        black_box(&boards)
            .iter()
            .filter(|board| board.state().is_ok())
            .count()
    };
    assert_eq!(legal(), 5478);
    c.benchmark_group("tictactoe")
        .throughput(Throughput::Elements(19_683))
        .bench_function("state", |b| b.iter(legal));
}

fn plain_counts(rows: &[Vec<u8>]) -> Vec<u8> {
    let size = Size::new(rows.len(), rows[0].len());
    let is_flower = |at: &Position| rows[at.row][at.column] == b'*';
    let cell = |at: Position| {
        if is_flower(&at) {
            b'*'
        } else {
            b'0' + size.neighbours(at).filter(is_flower).count() as u8
        }
    };
    size.positions().map(cell).collect()
}

fn garden(c: &mut Criterion) {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for size in [Size::new(16, 30), Size::new(1000, 1000)] {
        let row = |_| {
            (0..size.columns)
                .map(|_| {
                    if random.random_ratio(99, 480) {
                        b'*'
                    } else {
                        b'.'
                    }
                })
                .collect()
        };
        let rows: Vec<Vec<u8>> = (0..size.rows).map(row).collect();
        let mut garden = Garden::from_rows(&rows).unwrap();
        let mut counts = Vec::new();
        garden.annotate_into(0..size.rows, b'0', b"", &mut counts);
        assert_eq!(counts, plain_counts(&rows));

        let mut group = c.benchmark_group(format!("garden {size}"));
        group.throughput(Throughput::Elements(size.cells() as u64));
        group.bench_function("plain loop", |b| b.iter(|| plain_counts(black_box(&rows))));
        group.bench_function("read and annotate", |b| {
            b.iter(|| {
                counts.clear();
                garden
                    .load(black_box(&rows))
                    .map(|()| garden.annotate_into(0..size.rows, b'0', b"", &mut counts))
            });
        });
        group.bench_function("metrics", |b| b.iter(|| black_box(&garden).metrics()));
    }
}

fn minefield(c: &mut Criterion) {
    let full = Layout {
        mines: 30,
        ..Layout::default()
    };
    c.bench_function("minefield/place 30", |b| {
        b.iter(|| full.place(black_box(7), None))
    });

    let field = full.place(7, None).unwrap();
    let start = field.draw_start(7).unwrap();
    let mut scratch = field.clone();
    let mut walk = || {
        scratch.clone_from(black_box(&field));
        let mut game = Game::new(&mut scratch, start).unwrap();
        full.size
            .positions()
            .try_for_each(|to| game.step(to).map(drop))
            .map(|()| game.destroyed())
    };
    assert_eq!(walk(), Ok(90));
    c.bench_function("minefield/100 moves", |b| b.iter(&mut walk));
}

fn puzzle(c: &mut Criterion) {
    let mut dice = Dice::new(1, 0);
    let mut cells = dice
        .select(99, 16 * 30)
        .map(|is_flower| if is_flower { '*' } else { '.' });
    let rows: Vec<String> = (0..16).map(|_| cells.by_ref().take(30).collect()).collect();
    let garden = Garden::from_rows(&rows).unwrap();
    let mut solver = puzzle::Solver::new();
    let mut play = solver.play(&garden).unwrap();
    for at in garden.size().positions().take(8 * 30) {
        play.open(at);
    }
    let half_open = play.puzzle();
    let deduction = solver.chances(&half_open, 99).unwrap();
    let positions = garden.size().positions();
    let expected_flowers: f64 = positions.filter_map(|at| deduction.chance(at)).sum();
    assert!((expected_flowers - 99.0).abs() < 1e-9);
    c.bench_function("puzzle/chances 16x30", |b| {
        b.iter(|| solver.chances(black_box(&half_open), 99))
    });
}

criterion_group!(kernels, tictactoe, garden, puzzle, minefield);
criterion_main!(kernels);
