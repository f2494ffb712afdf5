//! A puzzle's certain cells and chances, for people.

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::games::grid;
use crate::record::{BAD, FAINT, GOOD, Palette};
use crate::rules::puzzle::{Cell, Deduction, Puzzle};

const SAFE_MARK: char = 'S';
const FLOWER_MARK: char = '*';

/// Backgrounds from green through yellow to red, each for an equal range of chances.
const HEAT: [u8; 8] = [120, 156, 192, 228, 222, 216, 210, 203];

pub fn legend(deduction: &Deduction) -> String {
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let safe = deduction.safe().len();
    let flags = deduction.flags().len();
    format!(
        "{safe} safe cell{} ({SAFE_MARK}) and {flags} certain flower{} ({FLOWER_MARK})",
        plural(safe),
        plural(flags)
    )
}

pub fn draw_certain_cells(puzzle: &Puzzle, deduction: &Deduction, palette: Palette) -> Vec<String> {
    let width = 1 + grid::digits(puzzle.size().columns.saturating_sub(1));
    grid::draw_numbered(puzzle.size(), width, palette, |at| {
        if deduction.safe().binary_search(&at).is_ok() {
            (SAFE_MARK.into(), GOOD.bold())
        } else if deduction.flags().binary_search(&at).is_ok() {
            (FLOWER_MARK.into(), BAD)
        } else {
            as_written(puzzle.get(at))
        }
    })
}

pub fn draw_chances(puzzle: &Puzzle, deduction: &Deduction, palette: Palette) -> Vec<String> {
    grid::draw_numbered(puzzle.size(), "100%".len(), palette, |at| {
        match deduction.chance(at) {
            None => as_written(puzzle.get(at)),
            Some(0.0) => (SAFE_MARK.into(), GOOD.bold()),
            Some(1.0) => (FLOWER_MARK.into(), BAD),
            Some(chance) => {
                let percent = (100.0 * chance).round().clamp(1.0, 99.0);
                let heat = Ansi256Color(HEAT[(chance * HEAT.len() as f64) as usize]);
                (format!("{percent}%"), AnsiColor::Black.on(heat))
            }
        }
    })
}

fn as_written(cell: Option<Cell>) -> (String, Style) {
    match cell {
        Some(Cell::Open(0)) => (".".into(), FAINT),
        Some(Cell::Open(count)) => (count.to_string(), FAINT),
        Some(Cell::Flower) => ("F".into(), Style::new()),
        Some(Cell::Hidden) | None => ("?".into(), Style::new()),
    }
}
