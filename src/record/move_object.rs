//! A move that is written as an object, such as `{"player":"X","row":3,"col":4}`.

use arrayvec::ArrayVec;

use super::json::{parts, python, scan};
use super::value::Value;

/// The values of the keys that mean something. A name that is there twice gives no coordinate.
#[derive(Default)]
pub struct MoveObject<'a> {
    rows: ArrayVec<Value<'a>, 2>,
    columns: ArrayVec<Value<'a>, 2>,
    movers: ArrayVec<Value<'a>, 6>,
}

impl<'a> MoveObject<'a> {
    /// Passes the object to `read`, if the text is one in JSON or as Python prints it.
    pub fn read<T>(text: &str, read: impl FnOnce(&MoveObject<'_>) -> Option<T>) -> Option<T> {
        let text = Some(text.trim()).filter(|text| text.starts_with('{'))?;
        if let Some(object) = MoveObject::from_json(text.as_bytes()) {
            return read(&object);
        }
        let list = python::list_to_json(&format!("[{text}]"))?;
        read(&MoveObject::from_json(&list.as_bytes()[1..list.len() - 1])?)
    }

    fn from_json(json: &'a [u8]) -> Option<Self> {
        let mut object = Self::default();
        parts::each_member(json, |member| object.add(member.name, member.value.json)).ok()?;
        Some(object)
    }

    /// Reads the object at `start`, and gives where it ends, unless that takes serde_json.
    #[inline(always)]
    pub fn scan(&mut self, bytes: &'a [u8], start: usize) -> Option<usize> {
        scan::members::<false>(
            bytes,
            start,
            #[inline(always)]
            |name, start| {
                let end = scan::skip_value::<false>(bytes, start)?;
                self.add(name, &bytes[start..end]);
                Some(end)
            },
        )
    }

    #[inline(always)]
    fn add(&mut self, name: &[u8], json: &'a [u8]) {
        let value = Value::Json(json);
        match name {
            b"\"row\"" => _ = self.rows.try_push(value),
            b"\"col\"" | b"\"column\"" => _ = self.columns.try_push(value),
            b"\"player\"" | b"\"mark\"" | b"\"symbol\"" => _ = self.movers.try_push(value),
            _ => self.add_respelled(name, json),
        }
    }

    /// Takes a name that has capitals or escapes by its plain spelling.
    fn add_respelled(&mut self, name: &[u8], json: &'a [u8]) {
        if name
            .iter()
            .any(|&byte| byte.is_ascii_uppercase() || byte == b'\\')
        {
            let letters = Value::Json(name).text().to_ascii_lowercase();
            if letters.bytes().all(|byte| byte.is_ascii_lowercase()) {
                self.add(format!("\"{letters}\"").as_bytes(), json);
            }
        }
    }

    /// The row and the column, if the object names each of them once.
    #[inline]
    pub fn coordinates(&self) -> Option<[Value<'a>; 2]> {
        match (&self.rows[..], &self.columns[..]) {
            (&[row], &[column]) => Some([row, column]),
            _ => None,
        }
    }

    /// The values that may say who makes the move.
    #[inline]
    pub fn movers(&self) -> impl Iterator<Item = Value<'a>> {
        self.movers.iter().copied()
    }
}
