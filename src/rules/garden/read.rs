//! Reads rows of text as bits, 32 bytes at a time.
//!
//! Vector code is `inline(always)`, so that it is compiled for the CPU that `dispatch!` chose.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x16, u8x32, u64x4};

use super::flowers::Garden;
use crate::rules::bits::{WORD_BITS, set_bits};
use crate::rules::{Error, Position, Size};

const PIECE_WIDTH: usize = 32;
const HALF_WIDTH: usize = PIECE_WIDTH / 2;
/// The two bytes of `·`.
const DOT_HEAD: u8 = "·".as_bytes()[0];
const DOT_TAIL: u8 = "·".as_bytes()[1];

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
        if !dispatch!(Level::new(), simd => self.fill(simd, rows)) {
            self.size = Size::default();
            return Err(first_fault(rows));
        }
        Ok(())
    }

    /// Says whether the rows are a garden.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, rows: &[impl AsRef<[u8]>]) -> bool {
        let first = rows.first().map_or(&[][..], AsRef::as_ref);
        let columns = if first.is_ascii() {
            first.len()
        } else {
            first.iter().filter(|&&byte| byte != DOT_TAIL).count()
        };
        // A long first row must not claim memory for many short ones.
        if columns > WORD_BITS && rows.iter().any(|row| row.as_ref().len() < columns) {
            return false;
        }
        self.size = Size::new(rows.len(), columns);
        self.empty = first_empty_cell(rows);
        let stride = self.stride();
        self.flowers.clear();
        self.flowers.resize((rows.len() + 2) * stride, 0);
        if (1..=PIECE_WIDTH).contains(&columns)
            && read_narrow(simd, rows, columns, &mut self.flowers[1..])
        {
            return true;
        }
        for (index, row) in rows.iter().enumerate() {
            let row = row.as_ref();
            let words = &mut self.flowers[(index + 1) * stride..][..stride];
            words.fill(0);
            let is_read = if row.len() == columns {
                read_ascii(simd, row, words)
            } else {
                read_dotted(simd, row, words) == Some(columns)
            };
            if !is_read {
                return false;
            }
        }
        true
    }
}

fn first_empty_cell(rows: &[impl AsRef<[u8]>]) -> char {
    let mut bytes = rows.iter().flat_map(AsRef::as_ref);
    match bytes.find(|&&byte| byte != b'*') {
        None | Some(b' ') => ' ',
        Some(b'.') => '.',
        Some(_) => '·',
    }
}

/// Reads rows of one piece each, and says whether all were just that. If not, the words are void.
#[inline(always)]
fn read_narrow<S: Simd>(
    simd: S,
    rows: &[impl AsRef<[u8]>],
    columns: usize,
    words: &mut [u64],
) -> bool {
    // All the pieces have one shape, so their lanes are tested together at the end.
    let shape = Piece::new(simd, &[0; PIECE_WIDTH][..columns]);
    let mut strays = u8x32::splat(simd, 0);
    for (row, word) in rows.iter().map(AsRef::as_ref).zip(words) {
        if row.len() != columns {
            return false;
        }
        let piece = Piece::new(simd, &row[..columns]);
        strays |= piece.strays();
        *word = piece.find(b'*');
    }
    shape.bits(strays.simd_eq(0)) == shape.all
}

/// Reads a row that has one byte for each cell, and says whether all are cells.
#[inline(always)]
fn read_ascii<S: Simd>(simd: S, row: &[u8], words: &mut [u64]) -> bool {
    for (index, bytes) in row.chunks(PIECE_WIDTH).enumerate() {
        let piece = Piece::new(simd, bytes);
        if piece.cells() != piece.all {
            return false;
        }
        let column = index * PIECE_WIDTH;
        words[column / WORD_BITS] |= piece.find(b'*') << (column % WORD_BITS);
    }
    true
}

/// Reads a row in which `·` takes two bytes, and returns its width.
#[inline(always)]
fn read_dotted<S: Simd>(simd: S, row: &[u8], words: &mut [u64]) -> Option<usize> {
    let mut width = 0;
    // 1 if the last piece ended in the middle of a dot.
    let mut open_dot = 0;
    for bytes in row.chunks(PIECE_WIDTH) {
        let piece = Piece::new(simd, bytes);
        let heads = piece.find(DOT_HEAD);
        let tails = piece.find(DOT_TAIL);
        let wanted_tails = (heads << 1 | open_dot) & piece.all;
        if piece.cells() | heads | tails != piece.all || tails != wanted_tails {
            return None;
        }
        for byte in set_bits(piece.find(b'*')) {
            let dots_before = (tails & ((1 << byte) - 1)).count_ones() as usize;
            let column = width + byte - dots_before;
            *words.get_mut(column / WORD_BITS)? |= 1 << (column % WORD_BITS);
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
        } else if let Some((first, rest)) = bytes.split_first_chunk() {
            u64x4::load_array(simd, [u64::from_ne_bytes(*first), padded_word(rest), 0, 0])
                .to_bytes()
        } else {
            u64x4::load_array(simd, [padded_word(bytes), 0, 0, 0]).to_bytes()
        };
        Self {
            vector,
            upper: bytes.len().saturating_sub(HALF_WIDTH),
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
        self.bits(self.strays().simd_eq(0))
    }

    /// Zero in each lane that holds a cell.
    #[inline(always)]
    fn strays(&self) -> u8x32<S> {
        // The cells differ in their low four bits. Every other place has a cell that is not its own.
        let cells = u8x16::load_array(self.vector.simd, *b"          *   . ");
        u8x32::block_splat(cells).swizzle_dyn_within_blocks(self.vector & 0xf) ^ self.vector
    }

    #[inline(always)]
    fn bits(&self, lanes: mask8x32<S>) -> u64 {
        let lanes = lanes.to_bitmask();
        let lower = lanes & ((1 << HALF_WIDTH) - 1);
        lower | (lanes >> HALF_WIDTH) << self.upper
    }
}

/// A word whose memory holds these few bytes, and then zeros.
#[inline]
fn padded_word(bytes: &[u8]) -> u64 {
    let append = |word: u64, &byte: &u8| word << u8::BITS | u64::from(byte);
    bytes.iter().rev().fold(0, append).to_le()
}

/// Names what is wrong with rows that the vector code refused.
#[cold]
fn first_fault(rows: &[impl AsRef<[u8]>]) -> Error {
    let mut columns = None;
    for (index, row) in rows.iter().enumerate() {
        let row = String::from_utf8_lossy(row.as_ref());
        let mut cells = row.chars().enumerate();
        if let Some((column, cell)) = cells.find(|(_, cell)| !"* .·".contains(*cell)) {
            let at = Position::new(index, column);
            return Error::cell(at, &cell.to_string(), "* or an empty cell");
        }
        let width = row.chars().count();
        let wanted = *columns.get_or_insert(width);
        if width != wanted {
            return Error::row_width(index, width, wanted);
        }
    }
    unreachable!("the vector code refuses only unknown cells and ragged rows")
}
