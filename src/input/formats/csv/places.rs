//! Where on the board a column's name puts its cell, as `top_left`, `TL` and `r0c0` do.

use std::collections::HashSet;

use crate::rules::Size;

/// The labels of a row and a column. Only their order counts.
type Place = (usize, usize);

/// The words for the top, the bottom, the left and the right. A name with neither is in the middle.
type Sides = [&'static [&'static str]; 4];
const WORDS: Sides = [
    &["top", "upper", "north", "arriba", "superior"],
    &["bot", "lower", "south", "abajo", "inferior"],
    &["left", "west", "izq"],
    &["right", "east", "derech"],
];
const MIDDLES: [&str; 3] = ["mid", "cent", "medi"];
const INITIALS: Sides = [&["t", "u", "n"], &["b", "d", "s"], &["l", "w"], &["r", "e"]];

/// The indices of these lower-case names, row by row, if they give each place on the board once.
pub fn order(names: &[String], size: Size, is_a1: bool) -> Option<Vec<usize>> {
    let own_parts = without_shared_ends(names);
    // Beside `ul`, the first letter of `ll` and `lr` is for "lower".
    let by_initials = |name: &&str| match name.strip_prefix('l') {
        Some(rest) if own_parts.contains(&"ll") => place_by(&format!("b{rest}"), INITIALS),
        _ => place_by(name, INITIALS),
    };
    let readings = [
        names.iter().map(|name| place_by(name, WORDS)).collect(),
        own_parts.iter().map(by_initials).collect(),
        numbered_places(&own_parts, size, is_a1).unwrap_or_default(),
    ];
    let places = readings.iter().find(|places| fill(places, size))?;
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&index| places[index]);
    Some(order)
}

/// Whether names that give no [`order`] still show that the columns are not row by row: `bottom_1`
/// comes first, or `c1,c10,c11`. Such numbers may have been sorted as text, or may count in another way.
pub fn are_shuffled(names: &[String], size: Size) -> bool {
    let rows: Vec<usize> = names.iter().map(|name| place_by(name, WORDS).0).collect();
    if rows.contains(&0) && rows.contains(&2) {
        return !rows.is_sorted();
    }
    let own_parts = without_shared_ends(names);
    let numbers: Vec<usize> = own_parts.iter().flat_map(|part| part.parse()).collect();
    let keypad: Vec<&usize> = numbers.rchunks(size.columns).flatten().collect();
    let span = numbers.iter().max().zip(numbers.iter().min());
    let count_the_cells = span.is_some_and(|(last, first)| last - first == names.len() - 1);
    count_the_cells && !numbers.is_sorted() && !keypad.is_sorted()
}

pub fn has_place_word(name: &str) -> bool {
    place_by(name, WORDS) != (1, 1) || MIDDLES.iter().any(|word| name.contains(word))
}

fn place_by(name: &str, sides: Sides) -> Place {
    let [top, bottom, left, right] =
        sides.map(|words| usize::from(words.iter().any(|word| name.contains(word))));
    (1 + bottom - top, 1 + right - left)
}

/// The places that `r1c0`, `c0_r1`, `cell_1_0`, `c10` or `a2` give. The last three do not say which
/// label is the row, so they move only if neighbours on the board are not neighbours in the table.
fn numbered_places(parts: &[&str], size: Size, is_a1: bool) -> Option<Vec<Place>> {
    let label_pair = |part: &&str| {
        let numbers = part
            .split(|c: char| !c.is_ascii_digit())
            .flat_map(str::parse);
        match (&numbers.collect::<Vec<usize>>()[..], part.as_bytes()) {
            (&[first, second], _) => Some((first, second)),
            (&[row], &[letter @ b'a'..=b'z', b'0'..=b'9', ..]) => Some((row, letter.into())),
            (&[number], [_, _]) => Some((number / 10, number % 10)),
            _ => None,
        }
    };
    let places: Vec<Place> = parts.iter().map(label_pair).collect::<Option<_>>()?;
    let are_near = |(a, b): (&Place, &Place)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
    let mut rows = places.chunks(size.columns);
    let is_in_shape = rows.all(|row| row.iter().zip(&row[1..]).all(are_near))
        && places.iter().zip(&places[size.columns..]).all(are_near);
    let mut second_label = parts[0].chars().skip_while(|c| !c.is_ascii_digit());
    match second_label.find(char::is_ascii_alphabetic) {
        Some('r') => Some(places.iter().map(|&(column, row)| (row, column)).collect()),
        Some('c') => Some(places),
        _ if is_a1 && parts[0].starts_with(char::is_alphabetic) => Some(places),
        _ => Some(places).filter(|_| !is_in_shape),
    }
}

fn fill(places: &[Place], size: Size) -> bool {
    let count = |part: fn(&Place) -> Place| places.iter().map(part).collect::<HashSet<_>>().len();
    count(|&place| place) == size.cells()
        && count(|&(row, _)| (row, 0)) == size.rows
        && count(|&(_, column)| (0, column)) == size.columns
}

/// What tells the names apart: `tl` of `cell_tl_value`.
fn without_shared_ends(names: &[String]) -> Vec<&str> {
    let mut parts: Vec<&str> = names.iter().map(String::as_str).collect();
    let first = parts[0];
    for start in first.chars() {
        let stripped = parts.iter().map(|part| part.strip_prefix(start));
        let Some(rest) = stripped.collect() else {
            break;
        };
        parts = rest;
    }
    for end in first.chars().rev() {
        let stripped = parts.iter().map(|part| part.strip_suffix(end));
        let Some(rest) = stripped.collect() else {
            break;
        };
        parts = rest;
    }
    parts
}
