//! The result for a puzzle, and its pictures.

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::syntax::PuzzleText;
use crate::games::grid::{self, Label};
use crate::output::json;
use crate::output::pieces::put_start_of;
use crate::record::{BAD, Datum, FAINT, Fields, Figure, GOOD, Out, Palette, Report, Word};
use crate::rules::puzzle::{Cell, Deduction, Puzzle, State};
use crate::rules::{Error, Position};

pub const SAFE: Word = Word::success(0, "safe");
pub const GUESS: Word = Word::success(1, "guess");
pub const SOLVED: Word = Word::success(2, "solved");

/// What `deduce --with` can add to a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Extra {
    /// The rows of the puzzle, and its total
    Board,
    /// The chance of a flower in each hidden cell; needs the total
    Chances,
    /// The cell to open next: a safe one, or the best guess; needs the total
    Move,
    /// For `check`, under the key `move`: every cell that a player may open next
    #[doc(hidden)]
    #[cfg_attr(feature = "cli", value(skip))]
    SoundMoves,
}

pub struct Deduced<'j> {
    pub extras: &'j [Extra],
    /// The puzzle, if it could be read, even if no layout fits it.
    pub puzzle: Option<Puzzle>,
    pub total: Option<usize>,
    pub deduction: Result<Deduction, Error>,
    pub next_move: Option<Position>,
}

impl Deduced<'_> {
    pub fn text(&self) -> Option<PuzzleText> {
        Some(PuzzleText::of(self.puzzle.as_ref()?, self.total))
    }

    fn answered(&self) -> Option<(&Puzzle, &Deduction)> {
        self.puzzle.as_ref().zip(self.deduction.as_ref().ok())
    }

    /// The safe cells, or else the hidden ones that are not certainly flowers. A solved puzzle has none.
    fn sound_moves(&self) -> Option<Vec<Position>> {
        let (puzzle, deduction) = self.answered()?;
        match deduction.state() {
            State::Safe => Some(deduction.safe().into()),
            State::Guess => {
                let mut cells = hidden_cells(puzzle);
                cells.retain(|at| deduction.flags().binary_search(at).is_err());
                Some(cells)
            }
            State::Solved => None,
        }
    }
}

/// The hidden cells, in reading order.
pub fn hidden_cells(puzzle: &Puzzle) -> Vec<Position> {
    let is_hidden = |&at: &Position| puzzle.get(at) == Some(Cell::Hidden);
    puzzle.size().positions().filter(is_hidden).collect()
}

impl Report for Deduced<'_> {
    fn word(&self) -> Word {
        match self.deduction.as_ref().map(Deduction::state) {
            Ok(State::Safe) => SAFE,
            Ok(State::Guess) => GUESS,
            Ok(State::Solved) => SOLVED,
            Err(error) => error.kind().into(),
        }
    }

    fn fault(&self) -> Option<&Error> {
        self.deduction.as_ref().err()
    }

    fn result(&self, fields: &mut impl Fields) {
        let deduction = self.deduction.as_ref().ok();
        fields.put("state", deduction.map(|_| Datum::Word(self.word().name())));
        fields.put("safe", deduction.map(Deduction::safe).map(Datum::Positions));
        fields.put(
            "flags",
            deduction.map(Deduction::flags).map(Datum::Positions),
        );
    }

    fn extras(&self, fields: &mut impl Fields) {
        if self.extras.contains(&Extra::Board) {
            fields.put(
                "board",
                self.text().as_ref().map(|text| Datum::Rows(&text.rows)),
            );
        }
        if self.extras.contains(&Extra::Chances) {
            let chances = self
                .answered()
                .map(|(puzzle, deduction)| Chances { puzzle, deduction });
            fields.put(
                "chances",
                chances.as_ref().map(|chances| Datum::Figure(chances)),
            );
        }
        if self.extras.contains(&Extra::Board) {
            let total = self.total.filter(|_| self.puzzle.is_some());
            fields.put("flowers", total.map(Datum::count));
        }
        if self.extras.contains(&Extra::Move) {
            fields.put("move", self.next_move.map(Datum::Position));
        }
        if self.extras.contains(&Extra::SoundMoves) {
            fields.put("move", self.sound_moves().as_deref().map(Datum::Positions));
        }
    }

    fn headline(&self) -> Option<String> {
        let deduction = self.deduction.as_ref().ok()?;
        Some(format!(
            "{}, with {}",
            self.word().name(),
            legend(deduction)
        ))
    }

    fn drawing(&self, palette: Palette) -> Vec<String> {
        let draw = |(puzzle, deduction)| draw_certain_cells(puzzle, deduction, palette);
        self.answered().map(draw).unwrap_or_default()
    }
}

struct Chances<'a> {
    puzzle: &'a Puzzle,
    deduction: &'a Deduction,
}

impl Figure for Chances<'_> {
    fn write_json(&self, out: &mut dyn Out) {
        let size = self.puzzle.size();
        let mut last = Decimal::default();
        json::put_array(out.bytes(), 0..size.rows, |out, row| {
            json::put_array(out, 0..size.columns, |out, column| {
                put_chance(
                    out,
                    self.deduction.chance(Position::new(row, column)),
                    &mut last,
                );
            });
        });
    }

    fn draw(&self, _: &str, palette: Palette, block: &mut dyn FnMut(&str, Vec<String>)) {
        let heat_map = draw_chances(self.puzzle, self.deduction, palette);
        block("chances:", heat_map);
    }
}

/// Only a certain cell is 0 or 1. `last` is kept because most cells have the same chance as the one before.
#[inline]
fn put_chance(out: &mut Vec<u8>, chance: Option<f64>, last: &mut Decimal) {
    match chance {
        None => out.extend_from_slice(b"null"),
        Some(0.0) => out.push(b'0'),
        Some(1.0) => out.push(b'1'),
        Some(chance) => {
            if chance != last.value {
                *last = Decimal::new(chance);
            }
            put_start_of(out, &last.text, last.length);
        }
    }
}

/// A number between 0 and 1, with up to six decimals.
#[derive(Default)]
struct Decimal {
    value: f64,
    text: [u8; 8],
    /// The length of the text without the zeros at its end.
    length: usize,
}

impl Decimal {
    fn new(value: f64) -> Self {
        const MILLION: u32 = 1_000_000;
        let mut millionths = ((value * f64::from(MILLION) + 0.5) as u32).clamp(1, MILLION - 1);
        let mut text = *b"0.000000";
        for digit in text["0.".len()..].iter_mut().rev() {
            *digit += (millionths % 10) as u8;
            millionths /= 10;
        }
        let zeros = text
            .iter()
            .rev()
            .take_while(|&&digit| digit == b'0')
            .count();
        Self {
            value,
            text,
            length: text.len() - zeros,
        }
    }
}

const SAFE_MARK: &str = "S";
const FLOWER_MARK: &str = "*";

/// Backgrounds from green through yellow to red, each for an equal range of chances.
const HEAT: [u8; 8] = [120, 156, 192, 228, 222, 216, 210, 203];

fn legend(deduction: &Deduction) -> String {
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let safe = deduction.safe().len();
    let flags = deduction.flags().len();
    format!(
        "{safe} safe cell{} ({SAFE_MARK}) and {flags} certain flower{} ({FLOWER_MARK})",
        plural(safe),
        plural(flags)
    )
}

fn draw_certain_cells(puzzle: &Puzzle, deduction: &Deduction, palette: Palette) -> Vec<String> {
    let width = 1 + grid::digits(puzzle.size().columns.saturating_sub(1));
    grid::draw_numbered(puzzle.size(), width, palette, |at| {
        let is_among = |cells: &[Position]| cells.binary_search(&at).is_ok();
        match puzzle.get(at) {
            Some(Cell::Hidden) if is_among(deduction.safe()) => {
                (Label::Sign(SAFE_MARK), GOOD.bold())
            }
            Some(Cell::Hidden) if is_among(deduction.flags()) => (Label::Sign(FLOWER_MARK), BAD),
            cell => as_written(cell),
        }
    })
}

fn draw_chances(puzzle: &Puzzle, deduction: &Deduction, palette: Palette) -> Vec<String> {
    grid::draw_numbered(puzzle.size(), "100%".len(), palette, |at| {
        match deduction.chance(at) {
            None => as_written(puzzle.get(at)),
            Some(0.0) => (Label::Sign(SAFE_MARK), GOOD.bold()),
            Some(1.0) => (Label::Sign(FLOWER_MARK), BAD),
            Some(chance) => {
                let percent = (100.0 * chance).round().clamp(1.0, 99.0);
                let heat = Ansi256Color(HEAT[(chance * HEAT.len() as f64) as usize]);
                (Label::Percent(percent as usize), AnsiColor::Black.on(heat))
            }
        }
    })
}

fn as_written(cell: Option<Cell>) -> (Label, Style) {
    match cell {
        Some(Cell::Open(0)) => (Label::Sign("."), FAINT),
        Some(Cell::Open(count)) => (Label::Number(count.into()), FAINT),
        Some(Cell::Flower) => (Label::Sign("F"), Style::new()),
        Some(Cell::Hidden) | None => (Label::Sign("?"), Style::new()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_certain_chance_is_written_as_0_or_1() {
        for (chance, written) in [
            (0.0, "0"),
            (1e-300, "0.000001"),
            (0.05, "0.05"),
            (2.0 / 3.0, "0.666667"),
            (0.999_999_9, "0.999999"),
            (1.0, "1"),
        ] {
            let mut out = Vec::new();
            super::put_chance(&mut out, Some(chance), &mut super::Decimal::default());
            assert_eq!(out, written.as_bytes());
        }
    }
}
