//! `--symbols`: other people's cells, mapped onto ours.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::str::FromStr;

use crate::record::Syntax;

/// Every command takes these as TO, so that one `--symbols` can serve several games.
const COMMON_CELLS: &str = "XO*.";

/// A map from other cells onto a game's own. It can also be parsed from text such as `0=.,1=X,-1=O`.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// Pairs of a written cell and ours, the longest first.
    pairs: Vec<(String, char)>,
    /// For each byte, what it becomes in a row, unless it may start a longer cell. Empty without pairs.
    single_bytes: Vec<Option<u8>>,
}

impl FromStr for Symbols {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pairs: Vec<_> = text.split(',').map(parse_pair).collect::<Result<_, _>>()?;
        Self::new(pairs)
    }
}

fn parse_pair(item: &str) -> Result<(String, char), String> {
    if let Some((from, to)) = item.rsplit_once('=')
        && let Ok(to @ '!'..='~') = to.trim().to_uppercase().parse()
    {
        // A space is a cell only if it stands alone.
        let from = if from.trim().is_empty() {
            from
        } else {
            from.trim()
        };
        return Ok((from.to_owned(), to));
    }
    Err(format!(
        "{item:?} is not FROM=TO with one cell as TO, as in 1=X,-1=O,0=."
    ))
}

impl Symbols {
    /// Takes each cell as it is written with the game's cell for it, as in `[("1", 'X'), ("0", '.')]`.
    pub fn new<S: Into<String>>(
        pairs: impl IntoIterator<Item = (S, char)>,
    ) -> Result<Self, String> {
        let mut pairs: Vec<(String, char)> = pairs
            .into_iter()
            .map(|(from, to)| (from.into(), to.to_ascii_uppercase()))
            .collect();
        if let Some((_, to)) = pairs.iter().find(|(_, to)| !to.is_ascii_graphic()) {
            return Err(format!("{to:?} is no cell; an empty one is '.'"));
        }
        let is_in_doubt = |(from, to): &&(String, char)| {
            pairs.iter().any(|other| other.0 == *from && other.1 != *to)
        };
        if let Some((from, _)) = pairs.iter().find(is_in_doubt) {
            return Err(format!("{from:?} is mapped to two cells"));
        }
        pairs.sort_by_key(|(from, _)| Reverse(from.len()));
        let mut single_bytes: Vec<Option<u8>> = (0..=u8::MAX).map(Some).collect();
        for (from, to) in pairs.iter().rev() {
            match *from.as_bytes() {
                [] => {}
                [only] => single_bytes[usize::from(only)] = Some(*to as u8),
                [first, ..] => single_bytes[usize::from(first)] = None,
            }
        }
        Ok(Self {
            pairs,
            single_bytes,
        })
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// Fails if a cell is mapped onto one that the game lacks.
    pub(crate) fn check(&self, syntax: &Syntax) -> anyhow::Result<()> {
        for (_, to) in self.pairs() {
            anyhow::ensure!(
                COMMON_CELLS.contains(to) || syntax.is_cell(to),
                "--symbols takes FROM=TO, and {to:?} is not a cell of this game; TO is . or one of {}",
                syntax.marks
            );
        }
        Ok(())
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&str, char)> {
        self.pairs.iter().map(|(from, to)| (from.as_str(), *to))
    }

    /// What a cell that stands alone is mapped to.
    pub(crate) fn map_cell(&self, written: &str) -> Option<char> {
        self.pairs()
            .find(|(from, _)| *from == written)
            .map(|(_, to)| to)
    }

    pub(crate) fn maps_a_digit(&self) -> bool {
        self.pairs()
            .any(|(from, _)| from.contains(|c: char| c.is_ascii_digit()))
    }

    /// Maps the cells of a string.
    #[inline]
    pub(crate) fn map_row<'a>(&self, row: &'a [u8]) -> Cow<'a, [u8]> {
        if self.is_empty() {
            Cow::Borrowed(row)
        } else {
            Cow::Owned(self.replace_cells(row))
        }
    }

    fn replace_cells(&self, row: &[u8]) -> Vec<u8> {
        let mut mapped = Vec::with_capacity(row.len());
        let mut at = 0;
        while let Some(&byte) = row.get(at) {
            let (length, cell) = match self.single_bytes[usize::from(byte)] {
                Some(cell) => (1, cell),
                None => self.longest_at(&row[at..]).unwrap_or((1, byte)),
            };
            mapped.push(cell);
            at += length;
        }
        mapped
    }

    /// The length of the written cell that `text` starts with, and our cell for it.
    fn longest_at(&self, text: &[u8]) -> Option<(usize, u8)> {
        let is_there =
            |(from, _): &(&str, char)| !from.is_empty() && text.starts_with(from.as_bytes());
        self.pairs()
            .find(is_there)
            .map(|(from, to)| (from.len(), to as u8))
    }
}
