//! The exam says neither what an empty cell is nor how the orientations are spelt. The strings in a
//! function's code show what its author chose.

use std::str::FromStr;

use serde_json::Value as Json;

use crate::games::Convention;

const EMPTY_CELLS: [&str; 7] = [".", "-", "_", "·", "~", " ", "0"];
const WORDS: [&str; 2] = ["horizontal", "vertical"];
/// Each pair of words costs a run.
const MAX_SPELLINGS: usize = 6;

/// What a course passes for horizontal and for vertical.
#[derive(Clone)]
pub struct Orientations([Json; 2]);

impl FromStr for Orientations {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A value in JSON may have commas of its own.
        if let Ok(both) = serde_json::from_str(&format!("[{text}]")) {
            return Ok(Self(both));
        }
        let parse = |value: &str| serde_json::from_str(value).unwrap_or_else(|_| value.into());
        match text.split(',').collect::<Vec<_>>()[..] {
            [horizontal, vertical] => Ok(Self([horizontal, vertical].map(parse))),
            _ => Err("give two values, such as H,V or true,false"),
        }
    }
}

/// The ways to give a field to a function that holds these `strings`.
pub fn of_field(strings: &[String]) -> Vec<Convention> {
    let mut conventions = vec![Convention::default()];
    for empty in EMPTY_CELLS {
        if strings.iter().any(|string| string == empty) {
            conventions.extend([false, true].map(|has_text_mines| Convention {
                empty: Some(empty.into()),
                has_text_mines,
                ..Convention::default()
            }));
        }
    }
    conventions
}

/// The ways to call a function that takes a field and an orientation, and holds these `strings`.
pub fn of_placing(strings: &[String], fixed: Option<&Orientations>) -> Vec<Convention> {
    let usual = WORDS.map(Json::from);
    let pairs = fixed.map_or_else(
        || spellings(strings),
        |Orientations(pair)| vec![pair.clone()],
    );
    let mut conventions = Vec::new();
    for of_field in of_field(strings) {
        conventions.extend(pairs.iter().map(|pair| Convention {
            orientations: Some(pair.clone()),
            has_own_words: fixed.is_none() && *pair != usual,
            ..of_field.clone()
        }));
    }
    conventions
}

/// A word must begin as its meaning does, so a function that swaps the two is never excused.
fn spellings(strings: &[String]) -> Vec<[Json; 2]> {
    let found = WORDS.map(|word| {
        let is_it =
            |string: &&String| !string.is_empty() && word.starts_with(&string.to_lowercase());
        Vec::from_iter(strings.iter().filter(is_it).cloned())
    });
    let [horizontal, vertical] = &found;
    let mut pairs = Vec::new();
    for word in horizontal {
        pairs.extend(vertical.iter().map(|other| [word.clone(), other.clone()]));
    }
    // With `if orientation == "H"` and an `else`, the code holds only one of the words.
    pairs.extend(
        horizontal
            .iter()
            .chain(vertical)
            .map(|word| WORDS.map(|full| spelt_like(word, full))),
    );
    pairs.push(WORDS.map(String::from));
    let mut distinct = Vec::new();
    for pair in pairs.into_iter().map(|pair| pair.map(Json::from)) {
        if distinct.len() < MAX_SPELLINGS && !distinct.contains(&pair) {
            distinct.push(pair);
        }
    }
    distinct
}

/// The word `full`, as long as the `model` and in its letter case: `V` for `H`, `Vertical` for `Horizontal`.
fn spelt_like(model: &str, full: &str) -> String {
    let is_whole = WORDS.contains(&&*model.to_lowercase());
    let length = if is_whole { full.len() } else { model.len() };
    let cases = model
        .chars()
        .chain(std::iter::repeat_n(model.chars().last(), length).flatten());
    let in_case = |(letter, case): (char, char)| match case.is_uppercase() {
        true => letter.to_ascii_uppercase(),
        false => letter,
    };
    full.chars().zip(cases).take(length).map(in_case).collect()
}
