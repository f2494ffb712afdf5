//! A field and a move, for people.

use anstyle::{AnsiColor, Style};
use gridbatch::Position;
use gridbatch::minefield::{Field, Game, Step};

use crate::palette::{BAD, FAINT, Palette};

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
    let digits = |number: usize| number.to_string().len();
    let largest_mine = field
        .rows()
        .flatten()
        .max()
        .map_or(0, |&mine| mine as usize);
    let margin = digits(size.rows.saturating_sub(1));
    let width = 1 + digits(largest_mine.max(size.columns.saturating_sub(1)));
    let destroyed: Vec<Position> = last.into_iter().flat_map(Step::destroyed).collect();
    let draw_cell = |at: Position| match field.mine(at) {
        _ if Some(at) == player => palette.paint(PLAYER, format_args!("{:>width$}", '@')),
        _ if destroyed.contains(&at) => palette.paint(BAD, format_args!("{:>width$}", 'x')),
        Some(mine) => palette.paint(MINE, format_args!("{mine:>width$}")),
        None => format!("{:>width$}", '.'),
    };

    let numbers: String = (0..size.columns)
        .map(|column| format!("{column:>width$}"))
        .collect();
    let mut lines = vec![palette.paint(FAINT, format_args!("{:margin$}  {numbers}", ""))];
    for row in 0..size.rows {
        let mut line = palette.paint(FAINT, format_args!("{row:>margin$} |"));
        line.extend((0..size.columns).map(|column| draw_cell(Position::new(row, column))));
        lines.push(line);
    }
    lines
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
