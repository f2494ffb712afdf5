//! Where the total of flowers comes from.

use std::str::FromStr;

use super::syntax::{FLOWERS, SYNTAX};
use crate::record::{Record, Value, excerpt, unreadable};
use crate::rules::Error;

/// The total of flowers in puzzles that do not state their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsualTotal {
    /// There are this many flowers, flags included.
    Known(usize),
    /// Deduce without a total, even if some field of the record looks like one.
    Unknown,
}

impl FromStr for UsualTotal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(total) => Ok(Self::Known(total)),
            Err(_) if text.eq_ignore_ascii_case("unknown") => Ok(Self::Unknown),
            Err(_) => Err("give a count, or unknown"),
        }
    }
}

#[derive(Clone, Default)]
pub struct TotalSource {
    /// The name that `--flowers-from` gives.
    pub field: Option<String>,
    pub usual: Option<UsualTotal>,
}

impl TotalSource {
    pub fn of(&self, record: &Record<'_>) -> Result<Option<usize>, Error> {
        match (self.own_total(record)?, self.usual) {
            (Some(total), _) | (None, Some(UsualTotal::Known(total))) => Ok(Some(total)),
            (None, Some(UsualTotal::Unknown)) => Ok(None),
            (None, None) => self.doubt(record).map_or(Ok(None), Err),
        }
    }

    fn own_total(&self, record: &Record<'_>) -> Result<Option<usize>, Error> {
        if let Some(name) = &self.field {
            let value = record.given(FLOWERS);
            return value.map(|value| read_count(name, value)).transpose();
        }
        let mut total = None;
        for &(name, key) in SYNTAX.keys {
            let Some(value) = record.given(key) else {
                continue;
            };
            let count = read_count(name, value)?;
            if *total.get_or_insert(count) != count {
                return Err(unreadable("flowers and mines give different totals"));
            }
        }
        Ok(total)
    }

    /// An error for a record that has no total, but has a field that may be meant as one.
    fn doubt(&self, record: &Record<'_>) -> Option<Error> {
        let cause = match &self.field {
            Some(name) => format!("the record has no {name:?}, which --flowers-from names"),
            None => {
                let is_count = |_: &str, value: Value<'_>| value.number::<usize>().is_some();
                let name = excerpt(record.find_stray(is_count)?);
                format!("{name} may be the total; --flowers-from {name} takes it from there")
            }
        };
        Some(unreadable(
            cause + "; --flowers unknown deduces without one",
        ))
    }
}

fn read_count(name: &str, value: Value<'_>) -> Result<usize, Error> {
    let not_a_count = || unreadable(format!("{name} is {}, not a count", excerpt(&value.text())));
    value.number().ok_or_else(not_a_count)
}
