//! The kinds that try `colocarMinas`, which puts mines on an empty field at random.

use std::collections::HashSet;
use std::str::FromStr;

use serde_json::{Value as Json, json};

use super::function::parse_field;
use super::picture::draw_field;
use crate::games::{Call, Flaw, Illustration, OpenKind, Rule};
use crate::phrases::{Phrase, Principle};
use crate::record::Palette;
use crate::rules::minefield::{Layout, Orientation};

const FUNCTION: &str = "colocarMinas";

const PLACE_HORIZONTAL: Rule = Rule::new("place_horizontal", Principle::PlaceHorizontal);
const PLACE_VERTICAL: Rule = Rule::new("place_vertical", Principle::PlaceVertical);
const PLACE_RANDOM: Rule = Rule::new("place_random", Principle::PlaceRandom);

/// With 12, mines that are placed without looking are all but sure to overlap.
const MINE_COUNTS: [usize; 2] = [5, 12];
const CALLS_PER_LAYOUT: usize = 200;
const CALLS_FOR_RANDOMNESS: usize = 50;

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

impl Orientations {
    /// The same call many times over, each time with another seed.
    fn calls(&self, layout: Layout, count: usize) -> impl Iterator<Item = Call> {
        let Self([horizontal, vertical]) = self;
        let orientation = match layout.orientation {
            Orientation::Horizontal => horizontal,
            Orientation::Vertical => vertical,
        };
        let in_python = match orientation {
            Json::Bool(true) => "True".into(),
            Json::Bool(false) => "False".into(),
            other => other.to_string(),
        };
        let Layout { size, mines, .. } = layout;
        (0..count).map(move |seed| Call {
            arguments: json!({
                "call": "place",
                "rows": vec![vec![0; size.columns]; size.rows],
                "mines": mines,
                "orientation": orientation,
                "number": seed,
            }),
            shown: format!("{FUNCTION}(campo, {mines}, {in_python})"),
        })
    }
}

pub fn kinds(orientations: &Orientations) -> Vec<OpenKind> {
    vec![
        validity(PLACE_HORIZONTAL, &[], Orientation::Horizontal, orientations),
        validity(
            PLACE_VERTICAL,
            &[PLACE_HORIZONTAL],
            Orientation::Vertical,
            orientations,
        ),
        randomness(orientations),
    ]
}

fn validity(
    rule: Rule,
    needs: &[Rule],
    orientation: Orientation,
    orientations: &Orientations,
) -> OpenKind {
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
        function: FUNCTION,
        calls: layouts
            .iter()
            .flat_map(|&layout| orientations.calls(layout, CALLS_PER_LAYOUT))
            .collect(),
        task: Phrase::ShouldPlaceMines,
        inspect: Box::new(inspect),
    }
}

fn invalid_field(returned: &str, layout: Layout) -> Option<Illustration> {
    let rows = serde_json::from_str(returned).unwrap_or_default();
    let Some(field) = parse_field(&rows) else {
        return Some(Illustration::of_text(Phrase::NotAField(returned.into())));
    };
    let defect = layout.defect(&field)?;
    let picture = draw_field(&field, None, None, Palette::default());
    Some(Illustration::new(Phrase::DefectiveField(defect), picture))
}

fn randomness(orientations: &Orientations) -> OpenKind {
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
        function: FUNCTION,
        calls: layouts
            .iter()
            .flat_map(|&layout| orientations.calls(layout, CALLS_FOR_RANDOMNESS))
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
