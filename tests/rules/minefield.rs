use std::collections::{BTreeSet, HashSet};

use gridbatch::minefield::{Field, Game, Layout, Orientation};
use gridbatch::{ErrorKind, Position, Size};
use proptest::prelude::*;

fn drawn(field: &Field) -> String {
    field
        .rows()
        .map(|row| row.iter().map(u32::to_string).collect::<String>())
        .collect::<Vec<_>>()
        .join("/")
}

fn mine_at(first: Position, orientation: Orientation) -> [Position; 3] {
    [0, 1, 2].map(|i| match orientation {
        Orientation::Horizontal => Position::new(first.row, first.column + i),
        Orientation::Vertical => Position::new(first.row + i, first.column),
    })
}

/// Packs mines from the top left, which is optimal for equal pieces in lanes.
fn most_that_fit(size: Size, orientation: Orientation, start: Option<Position>) -> usize {
    let mut free: BTreeSet<Position> = size.positions().filter(|&at| Some(at) != start).collect();
    let mut mines = 0;
    for mine in size.positions().map(|first| mine_at(first, orientation)) {
        if mine.iter().all(|at| free.contains(at)) && (start.is_some() || free.len() > 3) {
            free.retain(|at| !mine.contains(at));
            mines += 1;
        }
    }
    mines
}

#[test]
fn every_count_that_fits_is_placed_whole_and_no_other() {
    for size in Size::new(7, 7)
        .positions()
        .map(|corner| Size::new(corner.row + 1, corner.column + 1))
    {
        for (seed, start) in (0..).zip(size.positions().map(Some).chain([None])) {
            for orientation in [Orientation::Horizontal, Orientation::Vertical] {
                let most = most_that_fit(size, orientation, start);
                for mines in 0..=most {
                    let field = Layout {
                        size,
                        mines,
                        orientation,
                    }
                    .place(seed, start)
                    .unwrap();
                    for number in 1..=mines as u32 {
                        let cells: Vec<_> = size
                            .positions()
                            .filter(|&at| field.mine(at) == Some(number))
                            .collect();
                        assert_eq!(cells, mine_at(cells[0], orientation));
                    }
                    assert_eq!(
                        size.positions().filter_map(|at| field.mine(at)).count(),
                        3 * mines
                    );
                    assert_eq!((field.cells_left(), field.mines_left()), (3 * mines, mines));
                    assert_eq!(
                        field.mine(start.unwrap_or_else(|| field.draw_start(seed).unwrap())),
                        None
                    );
                }
                let error = Layout {
                    size,
                    mines: most + 1,
                    orientation,
                }
                .place(seed, start)
                .unwrap_err();
                assert!(
                    error
                        .detail()
                        .unwrap()
                        .starts_with(&format!("at most {most} ")),
                    "{error:?}"
                );
            }
        }
    }
}

#[test]
fn every_layout_occurs() {
    // Two mines in two lanes of 7: 5 * 5 ways apart and 2 * 3 together, each numbered in 2 ways.
    let layout = Layout {
        size: Size::new(2, 7),
        mines: 2,
        orientation: Orientation::Horizontal,
    };
    let seen: HashSet<String> = (0..2000)
        .map(|seed| drawn(&layout.place(seed, None).unwrap()))
        .collect();
    assert_eq!(seen.len(), 62);
}

#[test]
fn seeds_keep_their_fields_and_starts() {
    let placed = |seed, orientation, start| {
        let field = Layout {
            size: Size::new(4, 7),
            mines: 4,
            orientation,
        }
        .place(seed, start)
        .unwrap();
        format!("{} {}", drawn(&field), field.draw_start(seed).unwrap())
    };
    assert_eq!(
        placed(0, Orientation::Horizontal, None),
        "4440222/0111333/0000000/0000000 3,3"
    );
    assert_eq!(
        placed(7, Orientation::Vertical, None),
        "0200300/4210300/4210300/4010000 3,5"
    );
    assert_eq!(
        placed(u64::MAX, Orientation::Horizontal, Some(Position::new(1, 3))),
        "0333000/0000000/0111000/2220444 1,0"
    );
}

#[test]
fn a_game_starts_only_on_an_empty_cell_of_its_field() {
    let mut field = Field::from_rows(&["·11·"]).unwrap();
    assert_eq!(drawn(&field), "0110");
    let can_start =
        [0, 1, 3, 4].map(|column| Game::new(&mut field, Position::new(0, column)).is_ok());
    assert_eq!(can_start, [true, false, true, false]);
}

#[test]
fn a_field_past_the_limit_is_refused() {
    let layout = |side| Layout {
        size: Size::new(side, side),
        ..Layout::default()
    };
    assert!(layout(256).place(1, None).is_ok());
    for side in [257, usize::MAX] {
        assert_eq!(
            layout(side).place(1, None).unwrap_err().kind(),
            ErrorKind::TooLarge
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_game_is_that_of_plain_rules(
        mut cells in prop::collection::vec(prop::sample::select(vec![0, 0, 0, 1, 7, 63, 64, u32::MAX]), 20),
        moves in prop::collection::vec((0..5usize, 0..6usize), 0..12),
    ) {
        let size = Size::new(4, 5);
        let index = |at: Position| at.row * 5 + at.column;
        let mut here = Position::new(0, 4);
        let mut score = 0;
        cells[index(here)] = 0;
        let rows: Vec<String> = cells.chunks(5).map(|row| row.iter().map(|cell| format!("{cell} ")).collect()).collect();
        let mut field = Field::from_rows(&rows).unwrap();
        let mut game = Game::new(&mut field, here).unwrap();
        for to in moves.into_iter().map(|(row, column)| Position::new(row, column)) {
            let step = game.step(to);
            prop_assert_eq!(step.is_ok(), size.contains(to));
            if let Ok(step) = step {
                let hit = cells[index(to)] != 0;
                let gone = if hit { vec![to] } else { size.neighbours(here).filter(|&at| cells[index(at)] != 0).collect() };
                let points = if hit { -3 } else { gone.len() as i64 };
                score += points;
                gone.iter().for_each(|&at| cells[index(at)] = 0);
                here = to;
                prop_assert_eq!((step.is_hit(), step.points(), step.destroyed().collect::<Vec<_>>()), (hit, points, gone));
            }
            let left: Vec<u32> = cells.iter().copied().filter(|&mine| mine != 0).collect();
            prop_assert_eq!(game.field().rows().flatten().copied().collect::<Vec<_>>(), cells.clone());
            prop_assert_eq!((game.score(), game.position(), game.field().cells_left()), (score, here, left.len()));
            prop_assert_eq!(game.field().mines_left(), left.iter().collect::<HashSet<_>>().len());
        }
    }
}

#[test]
fn a_placement_is_valid_only_with_every_mine_whole() {
    let layout = |orientation| Layout {
        size: Size::new(3, 4),
        mines: 2,
        orientation,
    };
    let flaw = |orientation, rows: &[&str]| {
        let verdict = layout(orientation).validate(&Field::from_rows(rows).unwrap());
        verdict.map_or_else(
            |error| error.detail().unwrap().to_owned(),
            |()| "none".into(),
        )
    };
    for (rows, wanted) in [
        (["111.", "....", ".222"], "none"),
        (["111.", "....", "...."], "mine 2 is missing"),
        (["1111", "....", ".222"], "mine 1 covers 4 cells, not 3"),
        (
            ["11.1", "....", ".222"],
            "mine 1 does not lie in one piece along a row",
        ),
        (
            ["..11", "1...", ".222"],
            "mine 1 does not lie in one piece along a row",
        ),
        (
            ["111.", "3...", ".222"],
            "the cell at 1,0 holds 3, but the last mine is 2",
        ),
    ] {
        assert_eq!(flaw(Orientation::Horizontal, &rows), wanted);
    }
    assert_eq!(flaw(Orientation::Vertical, &["1..2"; 3]), "none");
    assert_eq!(
        flaw(Orientation::Vertical, &["111.", "....", ".222"]),
        "mine 1 does not lie in one piece along a column"
    );
    assert_eq!(
        flaw(Orientation::Vertical, &["12"; 3]),
        "the field is 3x2, not 3x4"
    );
    for seed in 0..100 {
        for orientation in [Orientation::Horizontal, Orientation::Vertical] {
            let layout = Layout {
                mines: seed % 31,
                orientation,
                ..Layout::default()
            };
            assert_eq!(
                layout.validate(&layout.place(seed as u64, None).unwrap()),
                Ok(())
            );
        }
    }
}
