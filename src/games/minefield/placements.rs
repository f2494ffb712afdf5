//! The kinds that try `colocarMinas`, which puts mines on an empty field at random.

use std::collections::HashSet;

use serde_json::{Value as Json, json};

use super::conventions::{self, Orientations};
use super::function::{as_python, parse_field};
use super::picture::draw_field;
use crate::games::{Convention, Flaw, Illustration, OpenFunction, OpenKind, Rule};
use crate::phrases::{Phrase, Principle};
use crate::record::Palette;
use crate::rules::minefield::{Layout, Orientation};

const PLACE_HORIZONTAL: Rule = Rule::new("place_horizontal", Principle::PlaceHorizontal);
const PLACE_VERTICAL: Rule = Rule::new("place_vertical", Principle::PlaceVertical);
const PLACE_RANDOM: Rule = Rule::new("place_random", Principle::PlaceRandom);

/// With 12, mines that are placed without looking are all but sure to overlap.
const MINE_COUNTS: [usize; 2] = [5, 12];
const CALLS_PER_LAYOUT: usize = 200;
const CALLS_FOR_RANDOMNESS: usize = 50;

pub fn function(fixed: Option<Orientations>) -> OpenFunction {
    OpenFunction {
        name: "colocarMinas",
        conventions: Box::new(move |strings| conventions::of_placing(strings, fixed.as_ref())),
        kinds: vec![
            validity(PLACE_HORIZONTAL, &[], Orientation::Horizontal),
            validity(PLACE_VERTICAL, &[PLACE_HORIZONTAL], Orientation::Vertical),
            randomness(),
        ],
    }
}

/// The same call many times over, each time with another seed.
fn calls(layout: Layout, count: usize) -> impl Iterator<Item = Json> {
    (0..count).map(move |seed| {
        json!({
            "call": "place",
            "rows": vec![vec![0; layout.size.columns]; layout.size.rows],
            "mines": layout.mines,
            "is_vertical": layout.orientation == Orientation::Vertical,
            "number": seed,
        })
    })
}

fn show_call(call: &Json, function: &str, convention: &Convention) -> String {
    let words = convention.orientations.clone().unwrap_or_default();
    let word = as_python(&words[usize::from(call["is_vertical"] == true)]);
    format!("{function}(campo, {}, {word})", call["mines"])
}

fn validity(rule: Rule, needs: &[Rule], orientation: Orientation) -> OpenKind {
    let layouts = MINE_COUNTS.map(|mines| Layout {
        mines,
        orientation,
        ..Layout::default()
    });
    let inspect = move |fields: &[String]| {
        fields.iter().enumerate().find_map(|(call, field)| {
            let came = invalid_field(field, layouts[call / CALLS_PER_LAYOUT])?;
            Some(Flaw { call, came })
        })
    };
    OpenKind {
        rule,
        needs: needs.to_vec(),
        show_call,
        calls: layouts
            .iter()
            .flat_map(|&layout| calls(layout, CALLS_PER_LAYOUT))
            .collect(),
        task: Phrase::ShouldPlaceMines,
        inspect: Box::new(inspect),
    }
}

fn invalid_field(returned: &str, layout: Layout) -> Option<Illustration> {
    let rows = serde_json::from_str(returned).unwrap_or_default();
    let Some(field) = parse_field(&rows) else {
        return Some(Illustration::of_text(Phrase::NotAField(as_python(&rows))));
    };
    let defect = layout.defect(&field)?;
    let picture = draw_field(&field, None, None, Palette::default());
    Some(Illustration::new(Phrase::DefectiveField(defect), picture))
}

fn randomness() -> OpenKind {
    let layouts = [Orientation::Horizontal, Orientation::Vertical].map(|orientation| Layout {
        orientation,
        ..Layout::default()
    });
    let inspect = |fields: &[String]| {
        let mut runs = fields.chunks_exact(CALLS_FOR_RANDOMNESS).enumerate();
        runs.find_map(|(index, fields)| {
            Some(Flaw {
                call: index * CALLS_FOR_RANDOMNESS,
                came: too_alike(fields)?,
            })
        })
    };
    OpenKind {
        rule: PLACE_RANDOM,
        needs: Vec::new(),
        show_call,
        calls: layouts
            .iter()
            .flat_map(|&layout| calls(layout, CALLS_FOR_RANDOMNESS))
            .collect(),
        task: Phrase::ShouldPlaceAnew,
        inspect: Box::new(inspect),
    }
}

/// The cells that hold a mine, whatever its number.
fn places(returned: &str) -> Option<Vec<bool>> {
    let field = parse_field(&serde_json::from_str(returned).ok()?)?;
    Some(field.rows().flatten().map(|&mine| mine != 0).collect())
}

fn too_alike(fields: &[String]) -> Option<Illustration> {
    let calls = fields.len();
    let text = match fields
        .iter()
        .map(|field| places(field))
        .collect::<HashSet<_>>()
        .len()
    {
        1 => Phrase::SamePlaces { calls },
        different if different <= calls / 2 => Phrase::FewPlaces { different, calls },
        _ => return None,
    };
    Some(Illustration::of_text(text))
}
