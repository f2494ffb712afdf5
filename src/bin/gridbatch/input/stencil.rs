//! The fast path for rows. Most boards are laid out exactly like the one before, so comparing a
//! few vectors finds their rows, and no step has to wait for a search for the end of the last.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::cursor::{Stops, span_in};

const LANES: usize = 32;
/// Longer boards gain little, and their stencil would take twice their memory.
const LONGEST: usize = 16 << 10;

/// The text of a board, with holes where its cells were.
#[derive(Default)]
pub struct Stencil {
    windows: Vec<Window>,
    rows: Vec<Range<usize>>,
    length: usize,
    /// The length of the last board that was offered.
    offered: usize,
}

/// `holes` is all ones under a cell, and `fixed` under punctuation.
#[derive(Clone, Default)]
#[repr(align(32))]
struct Window {
    text: [u8; LANES],
    fixed: [u8; LANES],
    holes: [u8; LANES],
}

impl Stencil {
    /// If the bytes start with this layout, and no cell is a stop, adds their rows and gives their length.
    #[inline(always)]
    pub fn lay<'a>(&self, bytes: &'a [u8], stops: Stops, rows: &mut Vec<&'a [u8]>) -> Option<usize> {
        let fits = match &self.windows[..] {
            [] => false,
            // Choosing the widest vectors costs a call, which one window does not repay.
            windows @ [_] => dispatch!(Level::baseline(), simd => fit(simd, windows, bytes, stops)),
            windows => dispatch!(Level::new(), simd => fit(simd, windows, bytes, stops)),
        };
        if !fits {
            return None;
        }
        rows.extend(self.rows.iter().map(|row| &bytes[row.start..row.end]));
        Some(self.length)
    }

    /// Takes the layout of a board whose `rows` are parts of `text`, if the last one offered was as long.
    #[inline(never)]
    pub fn offer(&mut self, text: &[u8], rows: &[&[u8]]) {
        self.windows.clear();
        if std::mem::replace(&mut self.offered, text.len()) != text.len() || text.len() > LONGEST {
            return;
        }
        self.length = text.len();
        self.windows.resize(text.len().div_ceil(LANES), Window::default());
        for (window, piece) in self.windows.iter_mut().zip(text.chunks(LANES)) {
            window.text[..piece.len()].copy_from_slice(piece);
            window.fixed[..piece.len()].fill(0xff);
        }
        self.rows.clear();
        self.rows.extend(rows.iter().filter_map(|row| span_in(text, row)));
        for row in &self.rows {
            for at in row.clone() {
                let window = &mut self.windows[at / LANES];
                (window.fixed[at % LANES], window.holes[at % LANES]) = (0, 0xff);
            }
        }
    }
}

#[inline(always)]
fn fit<S: Simd>(simd: S, windows: &[Window], bytes: &[u8], stops: Stops) -> bool {
    let Some(pieces) = bytes.as_chunks().0.get(..windows.len()) else { return false };
    let load = |bytes: &[u8; LANES]| u8x32::load_array_ref(simd, bytes);
    let mut faults = u8x32::splat(simd, 0);
    for (piece, window) in pieces.iter().zip(windows) {
        let piece = load(piece);
        faults |= (piece ^ load(&window.text)) & load(&window.fixed)
            | stops.among(piece).to_vector().to_bytes() & load(&window.holes);
    }
    faults.simd_eq(0).all_true()
}
