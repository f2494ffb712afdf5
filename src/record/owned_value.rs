//! A value that outlives its record.

use super::value::Value;

#[derive(Clone, Debug)]
pub enum OwnedValue {
    Json(Box<[u8]>),
    Text(Box<[u8]>),
}

impl OwnedValue {
    pub fn as_value(&self) -> Value<'_> {
        match self {
            Self::Json(json) => Value::Json(json),
            Self::Text(text) => Value::Text(text),
        }
    }
}

impl From<Value<'_>> for OwnedValue {
    fn from(value: Value<'_>) -> Self {
        match value {
            Value::Json(json) => Self::Json(json.into()),
            Value::Text(text) => Self::Text(text.into()),
        }
    }
}
