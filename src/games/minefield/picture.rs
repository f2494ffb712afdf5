//! Fields, moves and traces, for people and in every output format.

use anstyle::{AnsiColor, Style};

use crate::games::grid::{self, Label};
use crate::output::json;
use crate::output::pieces::put_number;
use crate::phrases::Phrase;
use crate::record::{BAD, Datum, Fields, Figure, Out, Palette, TextGrid, clipped};
use crate::rules::minefield::{Field, Game, Script, Step};
use crate::rules::{Move, Position};

const MINE: Style = AnsiColor::Yellow.on_default();
const PLAYER: Style = AnsiColor::Cyan.on_default().bold();

/// The field with row and column numbers, `@` for the player, and `x` where the last move destroyed a cell.
pub fn draw_field(
    field: &Field,
    player: Option<Position>,
    last: Option<Step>,
    palette: Palette,
) -> Vec<String> {
    let size = field.size();
    let largest_mine = field
        .rows()
        .flatten()
        .max()
        .map_or(0, |&mine| mine as usize);
    let width = 1 + grid::digits(largest_mine.max(size.columns.saturating_sub(1)));
    let destroyed: Vec<Position> = last.into_iter().flat_map(Step::destroyed).collect();
    grid::draw_numbered(size, width, palette, |at| match field.mine(at) {
        _ if Some(at) == player => (Label::Sign("@"), PLAYER),
        _ if destroyed.contains(&at) => (Label::Sign("x"), BAD),
        Some(mine) => (Label::Number(mine as usize), MINE),
        None => (Label::Sign("."), Style::new()),
    })
}

pub fn list_moves(moves: &[Move]) -> Phrase {
    let moves: Vec<String> = moves
        .iter()
        .map(|[row, column]| format!("{row},{column}"))
        .collect();
    if moves.is_empty() {
        return Phrase::NoMoves;
    }
    Phrase::Moves(clipped(&moves.join(" ")))
}

/// What a move did.
pub fn tell_step(game: &Game<'_>, step: Step) -> Phrase {
    let to = game.position();
    let points = step.points();
    let score = game.score();
    if step.is_hit() {
        return Phrase::Hit { to, points, score };
    }
    let cells: Vec<String> = step.destroyed().map(|cell| cell.to_string()).collect();
    if cells.is_empty() {
        return Phrase::Missed { to };
    }
    let cells = cells.join(" ");
    Phrase::Swept {
        to,
        cells,
        points,
        score,
    }
}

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
        block(&format!("{key}:"), draw_field(self, None, None, palette));
    }
}

/// The moves that a script played. They are played again on demand, so a trace takes no memory.
pub struct Trace<'a>(pub &'a Script);

impl Trace<'_> {
    pub fn each_step(&self, show: impl FnMut(&Game<'_>, Step)) {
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
            draw_field(&self.0.field, Some(self.0.start), None, palette),
        );
        self.each_step(|game, step| {
            let heading = format!("move {}: {}", game.moves_played(), tell_step(game, step));
            block(
                &heading,
                draw_field(game.field(), Some(game.position()), Some(step), palette),
            );
        });
    }
}
