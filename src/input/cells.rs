//! The cells of a game, with those that `--symbols` adds.

use super::symbols::Symbols;
use crate::record::{MoveObject, Syntax, Value, without_fraction};
use crate::rules::{Error, ErrorKind};

/// The hint for an unknown cell. It is appended to an error's detail.
pub const SYMBOLS_HINT: &str = "; --symbols FROM=TO maps other cells";

#[derive(Clone, Debug)]
pub struct CellTable {
    symbols: Symbols,
    /// What each byte means as a cell of its own.
    bytes: Vec<Option<char>>,
    /// What other texts mean. `None` is a symbol for a cell of another game. The first counts.
    words: Vec<(String, Option<char>)>,
    /// For each byte, whether it is a cell without the help of `--symbols`.
    is_plain_cell: Vec<bool>,
    /// For each byte, whether it is an empty cell that can be seen.
    is_visible_empty: Vec<bool>,
    /// The visible empty cells that take several bytes, such as `·`.
    wide_empties: Vec<String>,
}

impl CellTable {
    pub fn new(syntax: &Syntax, symbols: Symbols) -> Self {
        let known = |cell: char| Some(cell).filter(|&cell| syntax.is_cell(cell));
        let ascii = |byte: u8| Some(char::from(byte)).filter(char::is_ascii);
        let meaning = |cell: char| known(symbols.map_cell(&cell.to_string()).unwrap_or(cell));
        let bytes = (0..=u8::MAX)
            .map(|byte| ascii(byte).and_then(meaning))
            .collect();

        let wide_empties: Vec<char> = syntax
            .visible_empties
            .chars()
            .filter(|cell| !cell.is_ascii())
            .collect();
        let mapped = symbols
            .pairs()
            .map(|(from, to)| (from.to_owned(), known(to)));
        let mut words: Vec<(String, Option<char>)> = mapped.collect();
        words.push((String::new(), Some(' ')));
        words.extend(
            wide_empties
                .iter()
                .map(|&cell| (cell.to_string(), Some(cell))),
        );

        let is_visible_empty =
            |byte: u8| ascii(byte).is_some_and(|cell| syntax.visible_empties.contains(cell));
        Self {
            symbols,
            bytes,
            words,
            is_plain_cell: (0..=u8::MAX)
                .map(|byte| ascii(byte).and_then(known).is_some())
                .collect(),
            is_visible_empty: (0..=u8::MAX).map(is_visible_empty).collect(),
            wide_empties: wide_empties.iter().map(char::to_string).collect(),
        }
    }

    #[inline]
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The character for a cell that stands alone, in an array or a column, if the game knows it.
    #[inline(always)]
    pub fn read(&self, cell: Value<'_>) -> Option<char> {
        match cell {
            Value::Text(&[byte]) | Value::Json(&[byte] | &[b'"', byte, b'"']) => {
                self.bytes[usize::from(byte)]
            }
            _ => self.read_word(cell),
        }
    }

    fn read_word(&self, cell: Value<'_>) -> Option<char> {
        let text = cell.unescaped();
        if let [byte] = *text {
            return self.bytes[usize::from(byte)];
        }
        // Words are so short that a call to compare them would cost more than the comparison.
        let is_it = |word: &str| word.len() == text.len() && word.bytes().eq(text.iter().copied());
        match self.words.iter().find(|(word, _)| is_it(word)) {
            Some((_, meaning)) => *meaning,
            None if cell.is_null() => Some(' '),
            None => self.read_respelled(&cell.text()),
        }
    }

    /// Reads `1.0` as `1`, and `true` as `True`, for `--symbols` that do not name them as written.
    fn read_respelled(&self, text: &str) -> Option<char> {
        let is_truth_value = ["true", "false"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(text));
        // A list from numpy arrives with `1.0` where it had `1.`.
        let is_it = |word: &str| {
            is_truth_value && word.eq_ignore_ascii_case(text)
                || word.len() > 1 && word.ends_with('.') && text.strip_suffix('0') == Some(word)
        };
        match self.words.iter().find(|(word, _)| is_it(word)) {
            Some((_, meaning)) => *meaning,
            None => self.read(Value::Text(without_fraction(text)?.as_bytes())),
        }
    }

    /// Passes on each cell that a move names as its player. A name such as `alpha` is not a cell.
    pub fn each_mover(&self, written: Value<'_>, mut take: impl FnMut(char)) {
        MoveObject::read(&written.text(), |object| {
            let cells = object.movers().filter_map(|mover| self.read(mover));
            cells.for_each(&mut take);
            Some(())
        });
    }

    /// Whether a byte of a row, after `--symbols`, is a whole cell.
    #[inline]
    pub fn is_plain_cell(&self, byte: u8) -> bool {
        self.is_plain_cell[usize::from(byte)]
    }

    /// Whether a row, after `--symbols`, has nothing but cells.
    pub fn has_only_cells(&self, row: &[u8]) -> bool {
        let is_cell = |cell: char| match u8::try_from(cell) {
            Ok(byte) if byte.is_ascii() => self.is_plain_cell(byte),
            _ => self
                .wide_empties
                .iter()
                .any(|empty| empty.starts_with(cell)),
        };
        row.iter().all(|&byte| self.is_plain_cell(byte))
            || String::from_utf8_lossy(row).chars().all(is_cell)
    }

    /// Whether a row, after `--symbols`, shows an empty cell as something other than a space.
    pub fn has_visible_empty(&self, row: &[u8]) -> bool {
        let is_in_row = |cell: &String| {
            row.windows(cell.len())
                .any(|bytes| bytes == cell.as_bytes())
        };
        row.iter()
            .any(|&byte| self.is_visible_empty[usize::from(byte)])
            || !row.is_ascii() && self.wide_empties.iter().any(is_in_row)
    }
}

pub fn invalid(detail: String) -> Error {
    ErrorKind::InvalidBoard.because(detail)
}

/// The characters in a row.
pub fn width(row: &[u8]) -> usize {
    let is_continuation = |byte: u8| (0x80..0xc0).contains(&byte);
    row.iter().filter(|&&byte| !is_continuation(byte)).count()
}
