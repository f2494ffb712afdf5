//! Rows of text to bits, 32 bytes at a time.

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x16, u8x32, u64x4};

use super::{Garden, WORD};
use crate::grid::set_bits;
use crate::{Error, Position, Size};

const PIECE: usize = 32;
const MIDDLE_DOT: &[u8] = "·".as_bytes();

impl Garden {
    /// Reads rows of flowers (`*`) and empty cells (a space, `.` or `·`).
    ///
    /// ```
    /// use gridbatch::{Position, garden::Garden};
    ///
    /// assert!(Garden::from_rows(&[".*", ".."])?.is_flower(Position::new(0, 1)));
    /// assert!(Garden::from_rows(&["1*"]).is_err());
    /// # Ok::<(), gridbatch::Error>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, Error> {
        let mut garden = Self::default();
        garden.load(rows)?;
        Ok(garden)
    }

    /// [`Garden::from_rows`] in place, reusing the memory. An error leaves a garden without rows.
    pub fn load(&mut self, rows: &[impl AsRef<[u8]>]) -> Result<(), Error> {
        self.empty = match rows
            .iter()
            .flat_map(AsRef::as_ref)
            .find(|&&byte| byte != b'*')
        {
            None | Some(b' ') => ' ',
            Some(b'.') => '.',
            Some(_) => '·',
        };
        if dispatch!(Level::new(), simd => self.fill(simd, rows)).is_none() {
            self.size = Size::default();
            return Err(first_fault(rows));
        }
        Ok(())
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, rows: &[impl AsRef<[u8]>]) -> Option<()> {
        let first = rows.first().map_or(&[][..], AsRef::as_ref);
        let columns = if first.is_ascii() {
            first.len()
        } else {
            first.iter().filter(|&&byte| byte != MIDDLE_DOT[1]).count()
        };
        // A long first row must not claim memory for many short ones.
        if columns > WORD && rows.iter().any(|row| row.as_ref().len() < columns) {
            return None;
        }
        self.size = Size::new(rows.len(), columns);
        let stride = self.stride();
        self.flowers.clear();
        self.flowers.resize((rows.len() + 2) * stride, 0);
        if (1..=PIECE).contains(&columns)
            && self.empty != '·'
            && read_narrow(simd, rows, columns, &mut self.flowers[1..])
        {
            return Some(());
        }
        let mut rest = &mut self.flowers[stride..];
        for row in rows {
            let (row, words) = (row.as_ref(), rest.split_off_mut(..stride)?);
            if row.len() == columns {
                read_ascii(simd, row, words)?;
            } else if read_dotted(simd, row, words)? != columns {
                return None;
            }
        }
        Some(())
    }
}

/// Reads rows of one piece each, up to the first that is not just that, and says whether all were.
#[inline(always)]
fn read_narrow<S: Simd>(
    simd: S,
    rows: &[impl AsRef<[u8]>],
    columns: usize,
    words: &mut [u64],
) -> bool {
    for (row, word) in rows.iter().map(AsRef::as_ref).zip(words) {
        if row.len() != columns {
            return false;
        }
        let piece = Piece::new(simd, &row[..columns]);
        if piece.cells() != piece.all {
            return false;
        }
        *word = piece.find(b'*');
    }
    true
}

/// Reads a row that has one byte for each cell.
#[inline(always)]
fn read_ascii<S: Simd>(simd: S, row: &[u8], words: &mut [u64]) -> Option<()> {
    for (index, bytes) in row.chunks(PIECE).enumerate() {
        let piece = Piece::new(simd, bytes);
        if piece.cells() != piece.all {
            return None;
        }
        words[index / 2] |= piece.find(b'*') << (index % 2 * PIECE);
    }
    Some(())
}

/// Reads a row in which `·` takes two bytes, and returns its width.
#[inline(always)]
fn read_dotted<S: Simd>(simd: S, row: &[u8], words: &mut [u64]) -> Option<usize> {
    let (mut width, mut open_dot) = (0, 0);
    for bytes in row.chunks(PIECE) {
        let piece = Piece::new(simd, bytes);
        let (heads, tails) = (piece.find(MIDDLE_DOT[0]), piece.find(MIDDLE_DOT[1]));
        if piece.cells() | heads | tails != piece.all
            || (heads << 1 | open_dot) & piece.all != tails
        {
            return None;
        }
        for byte in set_bits(piece.find(b'*')) {
            let column = width + byte - (tails & ((1 << byte) - 1)).count_ones() as usize;
            *words.get_mut(column / WORD)? |= 1 << (column % WORD);
        }
        open_dot = heads >> (bytes.len() - 1);
        width += bytes.len() - tails.count_ones() as usize;
    }
    (open_dot == 0).then_some(width)
}

/// Up to 32 bytes in one vector, loaded without reading past their end.
struct Piece<S: Simd> {
    vector: u8x32<S>,
    /// Where the upper half of the vector starts among the bytes. The halves may overlap.
    upper: usize,
    /// A bit for each byte.
    all: u64,
}

impl<S: Simd> Piece<S> {
    #[inline(always)]
    fn new(simd: S, bytes: &[u8]) -> Self {
        let vector = if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            u8x16::load_array_ref(simd, first).combine(u8x16::load_array_ref(simd, last))
        } else {
            let word = |bytes: &[u8]| {
                bytes
                    .iter()
                    .rev()
                    .fold(0, |word, &byte| word << 8 | u64::from(byte))
            };
            let (low, high) = match bytes.split_first_chunk() {
                Some((first, rest)) => (u64::from_le_bytes(*first), word(rest)),
                None => (word(bytes), 0),
            };
            u64x4::load_array(simd, [low.to_le(), high.to_le(), 0, 0]).to_bytes()
        };
        Self {
            vector,
            upper: bytes.len().saturating_sub(16),
            all: (1 << bytes.len()) - 1,
        }
    }

    #[inline(always)]
    fn find(&self, byte: u8) -> u64 {
        self.bits(self.vector.simd_eq(byte))
    }

    /// The bytes that are whole cells.
    #[inline(always)]
    fn cells(&self) -> u64 {
        self.bits(self.vector.simd_eq(b'*') | self.vector.simd_eq(b' ') | self.vector.simd_eq(b'.'))
    }

    #[inline(always)]
    fn bits(&self, lanes: mask8x32<S>) -> u64 {
        let lanes = lanes.to_bitmask();
        lanes & 0xffff | (lanes >> 16) << self.upper
    }
}

/// Names what is wrong with rows that the vector code refused.
#[cold]
fn first_fault(rows: &[impl AsRef<[u8]>]) -> Error {
    let mut columns = None;
    for (index, row) in rows.iter().enumerate() {
        let row = String::from_utf8_lossy(row.as_ref());
        if let Some((column, cell)) = row
            .chars()
            .enumerate()
            .find(|(_, cell)| !"* .·".contains(*cell))
        {
            return Error::cell(
                Position::new(index, column),
                &cell.to_string(),
                "* or an empty cell",
            );
        }
        let width = row.chars().count();
        let wanted = *columns.get_or_insert(width);
        if width != wanted {
            return Error::row_width(index, width, wanted);
        }
    }
    unreachable!("the vector code refuses only unknown cells and ragged rows")
}
