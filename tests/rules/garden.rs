use std::collections::BTreeSet;

use gridbatch::garden::Garden;
use gridbatch::{Position, Size};
use proptest::prelude::*;

type Cells = Vec<Vec<char>>;

fn rows(cells: &Cells) -> Vec<String> {
    cells.iter().map(|row| row.iter().collect()).collect()
}

fn size(cells: &Cells) -> Size {
    Size::new(cells.len(), cells.first().map_or(0, Vec::len))
}

fn plain_annotate(cells: &Cells, empty: char) -> Cells {
    let mut annotated = cells.clone();
    for at in size(cells)
        .positions()
        .filter(|at| cells[at.row][at.column] != '*')
    {
        let count = size(cells)
            .neighbours(at)
            .filter(|near| cells[near.row][near.column] == '*')
            .count();
        annotated[at.row][at.column] = if count == 0 {
            empty
        } else {
            char::from(b'0' + count as u8)
        };
    }
    annotated
}

/// Clicks each of `targets` that is still closed. A click spreads from the cells among `spreading`.
fn clicks(
    size: Size,
    targets: &BTreeSet<Position>,
    spreading: &BTreeSet<Position>,
    open: &mut BTreeSet<Position>,
) -> usize {
    let mut clicks = 0;
    for &target in targets {
        clicks += usize::from(!open.contains(&target));
        let mut waiting = vec![target];
        while let Some(at) = waiting.pop() {
            if open.insert(at) && spreading.contains(&at) {
                waiting.extend(size.neighbours(at));
            }
        }
    }
    clicks
}

fn any_garden() -> impl Strategy<Value = Cells> {
    let around_vectors =
        (1..=8usize, 0..3usize).prop_map(|(vectors, extra)| vectors * 16 - 1 + extra);
    let empties = prop::sample::select(vec![" ", ".", "·", " .", " .·"]);
    (
        0..9usize,
        prop_oneof![0..20usize, around_vectors],
        0.0..1.0f64,
        empties,
    )
        .prop_flat_map(|(rows, columns, density, empties)| {
            let empty = prop::sample::select(empties.chars().collect::<Vec<_>>());
            let cell = (prop::bool::weighted(density * density), empty)
                .prop_map(|(flower, empty)| if flower { '*' } else { empty });
            prop::collection::vec(prop::collection::vec(cell, columns), rows)
        })
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn counts_are_those_of_a_plain_loop(cells in any_garden()) {
        let empty = cells.iter().flatten().copied().find(|&cell| cell != '*').unwrap_or(' ');
        let garden = Garden::from_rows(&rows(&cells)).unwrap();
        prop_assert_eq!(garden.annotate(), rows(&plain_annotate(&cells, empty)));
        let mut joined = b"before ".to_vec();
        garden.annotate_into(0..cells.len(), b'0', b", ", &mut joined);
        prop_assert_eq!(String::from_utf8(joined).unwrap(), format!("before {}", rows(&plain_annotate(&cells, '0')).join(", ")));
    }

    #[test]
    fn a_damaged_garden_is_refused_exactly_when_it_is_invalid(
        cells in any_garden(),
        place in any::<(prop::sample::Index, prop::sample::Index)>(),
        byte in prop::option::of(prop::sample::select(vec![0, b'1', b'*', b'.', 0xc2, 0xb7, 0xff])),
    ) {
        let mut rows: Vec<Vec<u8>> = rows(&cells).into_iter().map(String::into_bytes).collect();
        if size(&cells).cells() > 0 {
            let row = place.0.get_mut(&mut rows);
            let at = place.1.index(row.len());
            row.splice(at..=at, byte);
        }
        let text: Vec<_> = rows.iter().map(|row| String::from_utf8_lossy(row)).collect();
        let valid = text.iter().all(|row| row.chars().all(|cell| "* .·".contains(cell)) && row.chars().count() == text[0].chars().count());
        prop_assert_eq!(Garden::from_rows(&rows).is_ok(), valid);
    }

    #[test]
    fn metrics_are_those_of_clicking(cells in any_garden()) {
        let size = size(&cells);
        let annotated = plain_annotate(&cells, '0');
        let holding = |symbols: &str| size.positions().filter(|at| symbols.contains(annotated[at.row][at.column])).collect();
        let (zeros, numbers, mut open): (BTreeSet<_>, BTreeSet<_>, _) = (holding("0"), holding("12345678"), BTreeSet::new());
        let openings = clicks(size, &zeros, &zeros, &mut open);
        let closed: BTreeSet<_> = numbers.difference(&open).copied().collect();
        let islands = clicks(size, &closed, &closed, &mut BTreeSet::new());
        let bbbv = openings + clicks(size, &numbers, &zeros, &mut open);

        let metrics = Garden::from_rows(&rows(&cells)).unwrap().metrics();
        prop_assert_eq!((metrics.flowers, metrics.openings, metrics.bbbv, metrics.islands), (holding("*").len(), openings, bbbv, islands));
    }
}
