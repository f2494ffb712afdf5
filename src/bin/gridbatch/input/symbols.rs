//! `--symbols`: other people's cells, mapped onto ours.

use std::borrow::Cow;
use std::str::FromStr;

/// Pairs of a written cell and ours, the longest first.
#[derive(Clone, Debug, Default)]
pub struct Symbols(Vec<(String, char)>);

impl FromStr for Symbols {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pair = |item: &str| match item
            .rsplit_once('=')
            .map(|(from, to)| (from, to.trim().to_uppercase().parse()))
        {
            Some((from, Ok(to @ ('X' | 'O' | '*' | '.')))) => Ok((
                if from.trim().is_empty() {
                    from
                } else {
                    from.trim()
                }
                .to_owned(),
                to,
            )),
            _ => Err(format!(
                "{item:?} is not FROM=TO with one of X, O, * and . as TO, as in 1=X,-1=O,0=."
            )),
        };
        let mut pairs = text.split(',').map(pair).collect::<Result<Vec<_>, _>>()?;
        pairs.sort_by_key(|(from, _)| std::cmp::Reverse(from.len()));
        Ok(Self(pairs))
    }
}

impl Symbols {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What a cell that stands alone, in an array or a column, is mapped to.
    pub fn cell(&self, written: &str) -> Option<char> {
        self.0
            .iter()
            .find(|(from, _)| from == written)
            .map(|(_, to)| *to)
    }

    pub fn maps_a_digit(&self) -> bool {
        self.0
            .iter()
            .any(|(from, _)| from.contains(|c: char| c.is_ascii_digit()))
    }

    /// Maps the cells of a string.
    pub fn row<'a>(&self, row: &'a [u8]) -> Cow<'a, [u8]> {
        if self.is_empty() {
            return Cow::Borrowed(row);
        }
        let (mut mapped, mut rest) = (Vec::with_capacity(row.len()), row);
        while let [first, ..] = rest {
            let pair = self
                .0
                .iter()
                .find(|(from, _)| !from.is_empty() && rest.starts_with(from.as_bytes()));
            let (length, byte) = pair.map_or((1, *first), |(from, to)| (from.len(), *to as u8));
            mapped.push(byte);
            rest = &rest[length..];
        }
        Cow::Owned(mapped)
    }
}
