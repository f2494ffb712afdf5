//! The size and the flowers of the gardens that `generate` draws.

use anyhow::ensure;

use crate::record::TextGrid;
use crate::rules::garden::Garden;
use crate::rules::puzzle::Puzzle;
use crate::rules::{Dice, Position, Size};

#[derive(Clone, Copy)]
pub struct GardenSpec {
    pub size: Size,
    pub flowers: usize,
}

impl GardenSpec {
    pub fn ensure_playable(self) -> anyhow::Result<()> {
        let largest = Puzzle::MAX_SIZE;
        let fits = self.size.rows <= largest.rows && self.size.columns <= largest.columns;
        ensure!(fits, "--size is at most {largest} here, not {}", self.size);
        Ok(())
    }

    /// Any garden with no flower on the `clear` cells, each as likely as the others.
    pub fn draw(self, clear: &[Position], dice: &mut Dice) -> TextGrid {
        let mut flowers = dice.select(self.flowers, self.size.cells() - clear.len());
        let mut is_row_touched = false;
        TextGrid::from_fn(self.size, |at| {
            if at.column == 0 {
                is_row_touched = clear.iter().any(|cell| cell.row == at.row);
            }
            let is_clear = is_row_touched && clear.contains(&at);
            let is_flower = !is_clear && flowers.next() == Some(true);
            if is_flower { b'*' } else { TextGrid::EMPTY }
        })
    }
}

/// Parses rows that [`GardenSpec::draw`] gave, which are always valid.
pub fn as_garden(rows: &TextGrid) -> Garden {
    let rows: Vec<&[u8]> = rows.rows().collect();
    Garden::from_rows(&rows).expect("a drawn garden is valid")
}
