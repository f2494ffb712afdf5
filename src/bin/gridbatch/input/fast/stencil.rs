//! The fast path for rows. Most boards are laid out exactly like the one before, so comparing a
//! few vectors finds their rows, and no step has to wait for a search for the end of the last.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use crate::input::cursor::{Stops, span_in};

const LANES: usize = 32;
/// Longer text gains little from a pattern, which takes three times its memory.
pub const LONGEST_PATTERN: usize = 16 << 10;

/// Text with holes where its cells were.
#[derive(Default)]
pub struct Pattern {
    first: Window,
    others: Vec<Window>,
    length: usize,
}

/// `holes` is all ones under a cell, and `fixed` under the rest of the text.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Window {
    text: [u8; LANES],
    fixed: [u8; LANES],
    holes: [u8; LANES],
}

impl Pattern {
    /// The holes are those of `rows` that are slices of `text`.
    pub fn new(text: &[u8], rows: &[&[u8]]) -> Self {
        let mut holes = vec![0; text.len()];
        rows.iter()
            .filter_map(|row| span_in(text, row))
            .for_each(|row| holes[row].fill(0xff));
        let mut windows = text
            .chunks(LANES)
            .zip(holes.chunks(LANES))
            .map(|(text, holes)| {
                let mut window = Window::default();
                window.text[..text.len()].copy_from_slice(text);
                window.holes[..text.len()].copy_from_slice(holes);
                window
                    .fixed
                    .iter_mut()
                    .zip(holes)
                    .for_each(|(fixed, hole)| *fixed = !hole);
                window
            });
        Self {
            first: windows.next().unwrap_or_default(),
            others: windows.collect(),
            length: text.len(),
        }
    }

    /// The pattern's length, if the bytes start with it and no hole holds one of `not_cells`.
    #[inline(always)]
    pub fn fits<S: Simd>(&self, simd: S, bytes: &[u8], not_cells: Option<Stops>) -> Option<usize> {
        let (first, rest) = bytes.split_first_chunk()?;
        let mut faults = self.first.faults(simd, first, not_cells);
        if !self.others.is_empty() {
            for (window, piece) in self
                .others
                .iter()
                .zip(rest.as_chunks().0.get(..self.others.len())?)
            {
                faults |= window.faults(simd, piece, not_cells);
            }
        }
        faults.simd_eq(0).all_true().then_some(self.length)
    }
}

impl Window {
    #[inline(always)]
    fn faults<S: Simd>(&self, simd: S, piece: &[u8; LANES], not_cells: Option<Stops>) -> u8x32<S> {
        let piece = u8x32::load_array_ref(simd, piece);
        let differences = (piece ^ u8x32::load_array_ref(simd, &self.text))
            & u8x32::load_array_ref(simd, &self.fixed);
        match not_cells {
            Some(stops) => {
                differences
                    | stops.among(piece).to_vector().to_bytes()
                        & u8x32::load_array_ref(simd, &self.holes)
            }
            None => differences,
        }
    }
}

/// The pattern of a board, and where its rows are.
#[derive(Default)]
pub struct Stencil {
    pattern: Pattern,
    rows: Vec<Range<usize>>,
    /// The length of the last board that was offered, and how many in a row had it.
    offered: (usize, usize),
}

impl Stencil {
    /// If the bytes start with this layout, and no cell is a stop, adds their rows and gives their length.
    #[inline(always)]
    pub fn lay<'a>(
        &self,
        bytes: &'a [u8],
        stops: Stops,
        rows: &mut Vec<&'a [u8]>,
    ) -> Option<usize> {
        if self.rows.is_empty() {
            return None;
        }
        let length = dispatch!(Level::new(), simd => self.pattern.fits(simd, bytes, Some(stops)))?;
        rows.extend(self.rows.iter().map(|row| &bytes[row.start..row.end]));
        Some(length)
    }

    /// Takes the layout of a board whose `rows` are slices of `text`, if the last few were as long.
    #[inline]
    pub fn offer(&mut self, text: &[u8], rows: &[&[u8]]) {
        self.rows.clear();
        self.offered = (
            text.len(),
            if self.offered.0 == text.len() {
                self.offered.1 + 1
            } else {
                0
            },
        );
        // Boards of one length that keep differing, as `·` makes them, get a stencil ever more rarely.
        if self.offered.1 >= 4 && self.offered.1.is_power_of_two() && text.len() <= LONGEST_PATTERN
        {
            self.pattern = Pattern::new(text, rows);
            self.rows
                .extend(rows.iter().filter_map(|row| span_in(text, row)));
        }
    }
}
