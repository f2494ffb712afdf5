//! A field and a move, for people.

use anstyle::{AnsiColor, Style};

use crate::games::grid;
use crate::record::palette::{BAD, Palette};
use crate::rules::Position;
use crate::rules::minefield::{Field, Game, Step};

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
        _ if Some(at) == player => ("@".into(), PLAYER),
        _ if destroyed.contains(&at) => ("x".into(), BAD),
        Some(mine) => (mine.to_string(), MINE),
        None => (".".into(), Style::new()),
    })
}

/// What a move did, in a sentence.
pub fn tell_step(game: &Game<'_>, step: Step) -> String {
    let to = game.position();
    let points = step.points();
    let score = game.score();
    let cells: Vec<String> = step.destroyed().map(|cell| cell.to_string()).collect();
    match &cells[..] {
        _ if step.is_hit() => {
            format!("Stepped on a mine at {to}: {points} points, {score} in all.")
        }
        [] => format!("Moved to {to}, with no mine beside the cell left behind."),
        [cell] => format!("Moved to {to} and destroyed {cell}: +1 point, {score} in all."),
        _ => format!(
            "Moved to {to} and destroyed {}: +{points} points, {score} in all.",
            cells.join(" ")
        ),
    }
}
