//! The kinds of gardens that `grade` tries.
//!
//! A kind keeps clear of the other rules where it can: only `no_flowers` and `counts` have cells
//! without a count, and only three kinds are about flowers on an edge. The mixed cases have all at once.

use serde_json::Value as Json;

use super::job::{Annotate, Annotated, RESULT_KEY};
use super::syntax::{FLOWER, GardenText};
use crate::games::{Case, Exercise, Illustration, Kind, Rule, Suite, grid, mix_into};
use crate::phrases::{Phrase, Principle};
use crate::record::TextGrid;
use crate::rules::garden::Garden;
use crate::rules::{Dice, Position, Size};

const NO_CELLS: Rule = Rule::new("no_cells", Principle::NoCells);
const NO_FLOWERS: Rule = Rule::new("no_flowers", Principle::NoFlowers);
const ALL_FLOWERS: Rule = Rule::new("all_flowers", Principle::AllFlowers);
const ONE_ROW: Rule = Rule::new("one_row", Principle::OneRow);
const ONE_COLUMN: Rule = Rule::new("one_column", Principle::OneColumn);
const EDGES: Rule = Rule::new("edges", Principle::Edges);
const COUNTS: Rule = Rule::new("counts", Principle::Counts);
const WIDE: Rule = Rule::new("wide", Principle::Wide);
const TALL: Rule = Rule::new("tall", Principle::Tall);
const RAGGED: Rule = Rule::new("ragged", Principle::Ragged);
const UNKNOWN_CELL: Rule = Rule::new("unknown_cell", Principle::UnknownCell);

/// The last two are past the bits of an integer, which some solutions keep a row in.
const LENGTHS: [usize; 7] = [2, 3, 4, 5, 9, 33, 70];
const DRAWS_PER_SIZE: u64 = 24;
const UNKNOWN_CELLS: &[u8] = b"Xa#?10";
/// Every garden with up to this many cells is tried.
const MAX_EXHAUSTED_CELLS: usize = 8;
/// Keys such as `f"{row}{column}"` collide from 11 on, and `row * 100 + column` from 101. In Python,
/// `is` fails for numbers past 256.
const MIXED_SIZES: [(usize, usize); 13] = [
    (1, 12),
    (1, 300),
    (2, 7),
    (2, 300),
    (3, 3),
    (3, 110),
    (5, 5),
    (5, 8),
    (8, 8),
    (11, 14),
    (13, 13),
    (16, 30),
    (33, 33),
];
/// A garden at the limit of `--max-size` has sides of at most this, so that a slow solution can finish.
const MAX_FULL_SIDE: usize = 100;
/// The shares of flowers, in tenths.
const DENSITIES: [usize; 5] = [0, 1, 3, 7, 10];

impl Exercise for Annotate {
    /// The largest garden that may be asked.
    type Options = Option<Size>;

    fn suite(max_size: Option<Size>) -> Suite<Self> {
        let rows = LENGTHS.map(|length| Size::new(1, length));
        let strips = LENGTHS.map(|length| Size::new(3, length + 2));
        let wide = [&strips[..], &[Size::new(4, 7), Size::new(9, 16)]].concat();
        let squares = [2, 3, 4, 6].map(|side| Size::new(side, side));
        let mut kinds = vec![
            kind(
                NO_CELLS,
                &[],
                vec![TextGrid::default(), TextGrid::from_rows(&[""])],
            ),
            kind(NO_FLOWERS, &[], filled_with(TextGrid::EMPTY)),
            kind(ALL_FLOWERS, &[], filled_with(FLOWER)),
            kind(ONE_ROW, &[COUNTS, EDGES, WIDE], dense(&rows, 0)),
            kind(ONE_COLUMN, &[COUNTS, EDGES, TALL], dense(&turned(&rows), 0)),
            kind(EDGES, &[COUNTS], dense(&squares, 0)),
            counts(),
            kind(WIDE, &[COUNTS], dense(&wide, 1)),
            kind(TALL, &[COUNTS], dense(&turned(&wide), 1)),
            kind(RAGGED, &[], ragged()),
            kind(UNKNOWN_CELL, &[], with_unknown_cell()),
        ];
        mix_into(&mut kinds, mixed(max_size).into_iter().map(mixed_case));
        if let Some(max_size) = max_size {
            keep_within(max_size, &mut kinds);
        }
        Suite {
            job: Annotate::default(),
            kinds,
            second: None,
        }
    }

    fn show_call(function: &str, garden: &GardenText) -> Phrase {
        format!("{function}({})", grid::as_source(&garden.rows)).into()
    }

    fn right_value(correct: &Annotated<'_>) -> String {
        let rows = correct.garden().map(Garden::annotate).unwrap_or_default();
        format!("{rows:?}").replace('.', " ")
    }

    fn is_echo(garden: &GardenText, answer: &str) -> bool {
        let answer: Json = serde_json::from_str(answer).unwrap_or_default();
        let rows = garden
            .rows
            .rows()
            .map(|row| String::from_utf8_lossy(row).replace('.', " "));
        *answer.get(RESULT_KEY).unwrap_or(&answer) == rows.collect::<Json>()
    }

    /// Shows rows with the same spacing in every language, so that they line up with the right
    /// value.
    fn show_value(returned: &str) -> Illustration {
        let rows = serde_json::from_str::<Vec<String>>(returned);
        Illustration::of_text(rows.map_or(returned.to_owned(), |rows| format!("{rows:?}")))
    }
}

fn kind(rule: Rule, needs: &[Rule], mut gardens: Vec<TextGrid>) -> Kind<GardenText> {
    gardens.sort_by_cached_key(|garden| {
        let text = garden.text();
        (text.len(), grid::filled_cells(garden).len(), text.to_vec())
    });
    gardens.dedup();
    let case = |garden: TextGrid| Case {
        subject: garden.into(),
        needs: needs.to_vec(),
    };
    Kind {
        rule,
        cases: gardens.into_iter().map(case).collect(),
        mixed: Vec::new(),
    }
}

fn turned(sizes: &[Size]) -> Vec<Size> {
    sizes
        .iter()
        .map(|size| Size::new(size.columns, size.rows))
        .collect()
}

fn filled_with(cell: u8) -> Vec<TextGrid> {
    let square = |side| TextGrid::from_fn(Size::new(side, side), |_| cell);
    (1..=4).map(square).collect()
}

/// Gardens in which every empty cell has a count, with no flower within `margin` cells of an edge.
fn dense(sizes: &[Size], margin: usize) -> Vec<TextGrid> {
    let draws = |&size| (0..DRAWS_PER_SIZE).map(move |seed| draw_dense(size, margin, seed));
    sizes.iter().flat_map(draws).collect()
}

fn draw_dense(size: Size, margin: usize, seed: u64) -> TextGrid {
    let nearest_inside = |at: Position| {
        let row = at.row.clamp(margin, size.rows - 1 - margin);
        let column = at.column.clamp(margin, size.columns - 1 - margin);
        Position::new(row, column)
    };
    let mut dice = Dice::new(seed, 0);
    let inside = size.positions().filter(|&at| nearest_inside(at) == at);
    let mut flowers: Vec<Position> = inside.filter(|_| dice.below(3) == 0).collect();
    for at in size.positions() {
        if !flowers.iter().any(|&flower| touches(flower, at)) {
            flowers.push(nearest_inside(at));
        }
    }
    GardenText::from_fn(size, |at| flowers.contains(&at)).rows
}

fn touches(a: Position, b: Position) -> bool {
    a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1
}

/// One flower in the middle, and then every way to put flowers around a cell, away from the edges.
fn counts() -> Kind<GardenText> {
    let lone_flower = TextGrid::from_rows(&["...", ".*.", "..."]);
    let size = Size::new(5, 5);
    let middle = Position::new(2, 2);
    let around: Vec<Position> = size.neighbours(middle).collect();
    let garden = |flowers: u8| {
        let is_flower = |at| {
            let bit = around.iter().position(|&other| other == at);
            bit.is_some_and(|bit| flowers >> bit & 1 == 1)
        };
        GardenText::from_fn(size, is_flower).rows
    };
    let mut counts = kind(
        COUNTS,
        &[],
        (1..=u8::MAX).map(garden).chain([lone_flower]).collect(),
    );
    for Case { subject, needs } in &mut counts.cases {
        let flowers = grid::filled_cells(&subject.rows);
        let has_count = |&at: &Position| flowers.iter().any(|&flower| touches(flower, at));
        if !subject.rows.find(|_| true).iter().all(has_count) {
            needs.push(NO_FLOWERS);
        }
    }
    counts
}

/// Gardens of every shape and density, the smallest first.
fn mixed(max_size: Option<Size>) -> Vec<TextGrid> {
    let mut gardens = Vec::new();
    for cells in 1..=MAX_EXHAUSTED_CELLS {
        for rows in (1..=cells).filter(|rows| cells.is_multiple_of(*rows)) {
            let size = Size::new(rows, cells / rows);
            let garden = |flowers: u32| {
                GardenText::from_fn(size, |at| {
                    flowers >> (at.row * size.columns + at.column) & 1 == 1
                })
            };
            gardens.extend((0..1 << cells).map(|flowers| garden(flowers).rows));
        }
    }
    let sizes = MIXED_SIZES.map(|(rows, columns)| Size::new(rows, columns));
    let mut dice = Dice::new(0, 0);
    let largest = max_size.map(sizes_at_the_limit).unwrap_or_default();
    for size in [&sizes[..], &turned(&sizes), &largest].concat() {
        gardens.extend(
            DENSITIES.map(|tenths| GardenText::from_fn(size, |_| dice.below(10) < tenths).rows),
        );
    }
    gardens.sort_by_key(|garden| garden.text().len());
    gardens
}

/// An array that is one cell too short shows only on the longest sides.
fn sizes_at_the_limit(max_size: Size) -> Vec<Size> {
    let [rows, columns] = [max_size.rows, max_size.columns].map(|side| side.min(MAX_FULL_SIDE));
    vec![
        Size::new(1, columns),
        Size::new(rows, 1),
        Size::new(rows, columns),
    ]
}

/// Leaves out the larger gardens, and the kinds that have no others.
fn keep_within(max_size: Size, kinds: &mut Vec<Kind<GardenText>>) {
    let fits = |case: &Case<GardenText>| {
        let rows = || case.subject.rows.rows();
        rows().count() <= max_size.rows && rows().all(|row| row.len() <= max_size.columns)
    };
    for kind in kinds.iter_mut() {
        kind.cases.retain(fits);
        kind.mixed.retain(fits);
        if kind.cases.is_empty() {
            kind.cases = std::mem::take(&mut kind.mixed);
        }
    }
    kinds.retain(|kind| !kind.cases.is_empty());
}

/// A mixed garden belongs to the kind of its shape.
fn mixed_case(garden: TextGrid) -> (Rule, Case<GardenText>) {
    let rows = garden.rows().count();
    let columns = garden.rows().next().map_or(0, <[u8]>::len);
    let (rule, shape): (_, &[_]) = match (rows, columns) {
        _ if rows == columns => (COUNTS, &[]),
        (1, _) => (ONE_ROW, &[WIDE]),
        (_, 1) => (ONE_COLUMN, &[TALL]),
        _ if rows < columns => (WIDE, &[]),
        _ => (TALL, &[]),
    };
    let mut needs = [&[NO_FLOWERS, ALL_FLOWERS, COUNTS, EDGES], shape].concat();
    needs.retain(|&other| other != rule);
    let subject = garden.into();
    (rule, Case { subject, needs })
}

/// A short, a long or an empty row in each place, and two rows that make up for each other.
fn ragged() -> Vec<TextGrid> {
    let mut gardens = vec![TextGrid::from_rows(&["..", "*", "..."])];
    for (height, row) in [
        (2, "."),
        (2, "*"),
        (2, ".*"),
        (3, "..."),
        (3, "*.*"),
        (6, "..*."),
    ] {
        for odd_row in [&row[1..], &format!("{row}."), &format!("{row}*"), ""] {
            for place in 0..height {
                let mut rows = vec![row; height];
                rows[place] = odd_row;
                gardens.push(TextGrid::from_rows(&rows));
            }
        }
    }
    gardens
}

/// Gardens with an unknown cell in each place, both with and without a flower next to it.
fn with_unknown_cell() -> Vec<TextGrid> {
    let mut gardens = Vec::new();
    for (side, other) in [(1, FLOWER), (2, FLOWER), (3, TextGrid::EMPTY)] {
        let size = Size::new(side, side);
        for place in size.positions() {
            for &unknown in UNKNOWN_CELLS {
                gardens.push(TextGrid::from_fn(size, |at| {
                    if at == place { unknown } else { other }
                }));
            }
        }
    }
    gardens
}
