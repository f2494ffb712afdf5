//! Fields and traces, in every output format.

use super::picture;
use crate::output::json;
use crate::output::pieces::put_number;
use crate::record::palette::Palette;
use crate::record::{Datum, Fields, Figure, Out, TextGrid};
use crate::rules::Position;
use crate::rules::minefield::{Field, Game, Script, Step};

impl Figure for Field {
    fn write_json(&self, out: &mut dyn Out) {
        json::put_array(out.bytes(), self.rows(), |out, row| {
            json::put_array(out, row, |out, &mine| put_number(out, mine.into()));
        });
    }

    fn as_rows(&self) -> Option<TextGrid> {
        Some(TextGrid::from_rows(&self.plain_rows()?))
    }

    fn draw(&self, key: &str, palette: Palette, block: &mut dyn FnMut(&str, Vec<String>)) {
        block(
            &format!("{key}:"),
            picture::draw_field(self, None, None, palette),
        );
    }
}

/// The moves that a script played. They are played again on demand, so a trace takes no memory.
pub struct Trace<'a>(pub &'a Script);

impl Trace<'_> {
    fn each_step(&self, show: impl FnMut(&Game<'_>, Step)) {
        self.0
            .replay_on(&mut Field::default(), show)
            .expect("the script was played");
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
            picture::draw_field(&self.0.field, Some(self.0.start), None, palette),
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
