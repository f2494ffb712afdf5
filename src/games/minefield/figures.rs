//! Fields and traces, in every output format.

use super::picture;
use super::script::Script;
use crate::output::json;
use crate::output::pieces::{put_joined, put_number};
use crate::record::palette::Palette;
use crate::record::{Datum, Fields, Figure, Out, TextGrid, notation};
use crate::rules::Position;
use crate::rules::minefield::{Field, Game, Step};

/// With spaces between its cells, a narrower row would read as digits or as a move.
const MIN_SPACED_COLUMNS: usize = 3;

impl Figure for Field {
    fn write_json(&self, out: &mut dyn Out) {
        json::put_array(out.bytes(), self.rows(), |out, row| {
            json::put_array(out, row, |out, &mine| put_number(out, mine.into()));
        });
    }

    /// A character for each cell, or spaces between the cells if a number needs more.
    fn as_rows(&self) -> Option<TextGrid> {
        let has_only_digits = self.rows().flatten().all(|&mine| mine < 10);
        if !has_only_digits && self.size().columns < MIN_SPACED_COLUMNS {
            return None;
        }
        let gap: &[u8] = if has_only_digits { b"" } else { b" " };
        let write_row = |row: &[u32]| {
            let mut text = Vec::new();
            put_joined(&mut text, row, gap, |text, &mine| match mine {
                0 => text.push(TextGrid::EMPTY),
                _ => put_number(text, mine.into()),
            });
            text
        };
        let rows: Vec<Vec<u8>> = self.rows().map(write_row).collect();
        Some(TextGrid::from_rows(&rows))
    }

    fn draw(&self, key: &str, palette: Palette, block: &mut dyn FnMut(&str, Vec<String>)) {
        block(
            &format!("{key}:"),
            picture::draw_field(self, None, None, palette),
        );
    }
}

/// The moves that a script played. They are played again on demand, so a trace takes no memory.
pub struct Trace<'a> {
    pub script: &'a Script,
    pub moves_played: usize,
}

impl Trace<'_> {
    /// Shows the game after each move.
    fn each_step(&self, mut show: impl FnMut(&Game<'_>, Step)) {
        let mut field = self.script.field.clone();
        let mut game = Game::new(&mut field, self.script.start).expect("the script was played");
        for &to in &self.script.moves[..self.moves_played] {
            let step = game
                .step(notation::position(to))
                .expect("the move was played");
            show(&game, step);
        }
    }
}

impl Figure for Trace<'_> {
    fn write_json(&self, out: &mut dyn Out) {
        out.bytes().push(b'[');
        self.each_step(|game, step| {
            if game.moves_played() > 1 {
                out.bytes().push(b',');
            }
            let destroyed: Vec<Position> = step.destroyed().collect();
            json::put_object(out.bytes(), |members| {
                members.put("to", Some(Datum::Position(game.position())));
                members.put("points", Some(Datum::Number(step.points())));
                members.put("destroyed", Some(Datum::Positions(&destroyed)));
            });
            out.spill();
        });
        out.bytes().push(b']');
    }

    fn draw(&self, _: &str, palette: Palette, block: &mut dyn FnMut(&str, Vec<String>)) {
        block(
            "start:",
            picture::draw_field(&self.script.field, Some(self.script.start), None, palette),
        );
        self.each_step(|game, step| {
            let heading = format!(
                "move {}: {}",
                game.moves_played(),
                picture::tell_step(game, step)
            );
            block(
                &heading,
                picture::draw_field(game.field(), Some(game.position()), Some(step), palette),
            );
        });
    }
}
