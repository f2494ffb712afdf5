//! `avance`, which makes one move. gridbatch plays the script with it, and takes the totals.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::job::Replayed;
use crate::phrases::Phrase;
use crate::record::Report;
use crate::rules::minefield::{Field, Script};

/// What came of the calls for one script.
pub struct Played {
    pub points: Vec<i64>,
    pub field: Field,
}

impl Played {
    /// Reads what the adapter reports.
    pub fn parse(returned: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Returned {
            points: Vec<Json>,
            field: Json,
        }
        let Returned { points, field } = serde_json::from_str(returned).ok()?;
        Some(Self {
            points: points.iter().map(whole_number).collect::<Option<_>>()?,
            field: parse_field(&field)?,
        })
    }

    /// A report that [`Self::parse`] refuses, as its author would write the values.
    pub fn show_unparsed(returned: &str) -> Phrase {
        let report: Json = serde_json::from_str(returned).unwrap_or_default();
        let Some(points) = report["points"].as_array() else {
            return returned.to_owned().into();
        };
        let points: Vec<String> = points.iter().map(as_python).collect();
        let points = Phrase::Verbatim(points.join(", "));
        match parse_field(&report["field"]) {
            Some(_) => points,
            None => Phrase::Parts(vec![points, Phrase::NotAField(as_python(&report["field"]))]),
        }
    }

    /// Plays a script by the rules, up to the end of the game or the first move that is refused.
    pub fn by_the_rules(script: &Script) -> Self {
        let mut field = Field::default();
        let mut points = Vec::new();
        script
            .replay_on(&mut field, |_, step| points.push(step.points()))
            .ok();
        Self { points, field }
    }
}

pub fn as_python(value: &Json) -> String {
    match value {
        Json::Null => "None".into(),
        Json::Bool(true) => "True".into(),
        Json::Bool(false) => "False".into(),
        Json::Array(items) => format!(
            "[{}]",
            Vec::from_iter(items.iter().map(as_python)).join(", ")
        ),
        other => other.to_string(),
    }
}

/// numpy's arrays hold floats unless they are told otherwise, so `2.0` is 2.
fn whole_number(json: &Json) -> Option<i64> {
    let number = json.as_f64()?;
    (f64::from(number as i32) == number).then_some(number as i64)
}

pub fn parse_field(rows: &Json) -> Option<Field> {
    let parse_cell = |cell: &Json| whole_number(cell)?.try_into().ok();
    let parse_row = |row: &Json| row.as_array()?.iter().map(parse_cell).collect();
    let rows: Option<Vec<Vec<u32>>> = rows.as_array()?.iter().map(parse_row).collect();
    Field::from_numbers(&rows?).ok()
}

pub fn arguments(record: Json, correct: &Replayed<'_>) -> Option<Json> {
    let script = correct.script?;
    let moves_played = Played::by_the_rules(script).points.len();
    Some(json!({
        "call": "play",
        "rows": record["field"],
        "start": record["start"],
        "moves": script.moves[..moves_played],
    }))
}

pub fn answer(returned: &str, correct: &Replayed<'_>) -> Option<Json> {
    // gridbatch refuses a bad script itself, so the function is not blamed for one.
    if let Some(error) = correct.fault() {
        return Some(json!({"error": error.kind().code()}));
    }
    let Played { points, field } = Played::parse(returned)?;
    let cells_at_first = correct.script?.field.cells_left();
    Some(json!({
        "score": points.iter().sum::<i64>(),
        "destroyed": cells_at_first as i64 - field.cells_left() as i64,
        "cells_left": field.cells_left(),
        "mines_left": field.mines_left(),
        "field": field.rows().collect::<Vec<_>>(),
    }))
}
