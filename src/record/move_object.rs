//! A move that is written as an object, such as `{"player":"X","row":3,"col":4}`.

use super::json::parts::{self, Member};
use super::json::python;
use super::value::Value;

const ROW_NAMES: &[&str] = &["row"];
const COLUMN_NAMES: &[&str] = &["col", "column"];
const MOVER_NAMES: &[&str] = &["player", "mark", "symbol"];

pub struct MoveObject<'a>(Vec<Member<'a>>);

impl MoveObject<'_> {
    /// Passes the object to `read`, if the text is one in JSON or as Python prints it.
    pub fn read<T>(text: &str, read: impl FnOnce(&MoveObject<'_>) -> Option<T>) -> Option<T> {
        let text = Some(text.trim()).filter(|text| text.starts_with('{'))?;
        if let Some(object) = MoveObject::from_json(text) {
            return read(&object);
        }
        let list = python::list_to_json(&format!("[{text}]"))?;
        read(&MoveObject::from_json(&list[1..list.len() - 1])?)
    }

    fn from_json(json: &str) -> Option<MoveObject<'_>> {
        let mut members = Vec::new();
        parts::each_member(json.as_bytes(), |member| members.push(member)).ok()?;
        Some(MoveObject(members))
    }

    /// The row and the column, if the object names each of them once.
    pub fn coordinates(&self) -> Option<[Value<'_>; 2]> {
        let only = |names| {
            let mut values = self.values(names);
            values.next().filter(|_| values.next().is_none())
        };
        Some([only(ROW_NAMES)?, only(COLUMN_NAMES)?])
    }

    /// The values that may say who makes the move.
    pub fn movers(&self) -> impl Iterator<Item = Value<'_>> {
        self.values(MOVER_NAMES)
    }

    fn values(&self, names: &[&str]) -> impl Iterator<Item = Value<'_>> {
        let is_named = |member: &&Member<'_>| {
            let name = Value::Json(member.name).text();
            names.iter().any(|known| known.eq_ignore_ascii_case(&name))
        };
        let members = self.0.iter().filter(is_named);
        members.map(|member| Value::Json(member.value.json))
    }
}
