//! Colours, and pictures of fields and gardens for people.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use gridbatch::Position;
use gridbatch::minefield::{Field, Game, Step};

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();
const MINE: Style = AnsiColor::Yellow.on_default();
const PLAYER: Style = AnsiColor::Cyan.on_default().bold();

/// Paints text, or leaves it as it is.
#[derive(Clone, Copy, Default)]
pub struct Palette(bool);

impl Palette {
    /// `auto` paints only what goes to standard output, if that is a terminal and `NO_COLOR` is not set.
    pub fn new(choice: clap::ColorChoice, to_stdout: bool) -> Self {
        Self(match choice {
            clap::ColorChoice::Always => true,
            clap::ColorChoice::Never => false,
            clap::ColorChoice::Auto => {
                to_stdout
                    && anstream::AutoStream::choice(&std::io::stdout())
                        != anstream::ColorChoice::Never
            }
        })
    }

    pub fn is_on(self) -> bool {
        self.0
    }

    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.0 {
            format!("{style}{text}{style:#}")
        } else {
            text.to_string()
        }
    }
}

/// A row of a garden's counts, with `0` for a cell without any.
pub fn counts(row: &[u8], empty: &str, palette: Palette) -> String {
    let cell = |&cell: &u8| match cell {
        b'0' => empty.to_owned(),
        b'*' => palette.paint(MINE, '*'),
        b'1' => palette.paint(AnsiColor::BrightBlue.on_default(), '1'),
        b'2' => palette.paint(GOOD, '2'),
        count => palette.paint(AnsiColor::Red.on_default(), char::from(count)),
    };
    row.iter().map(cell).collect()
}

/// A field with row and column numbers, `@` for the player, and `x` where the last move destroyed a cell.
pub fn field(
    field: &Field,
    player: Option<Position>,
    last: Option<Step>,
    palette: Palette,
) -> Vec<String> {
    let size = field.size();
    let digits = |number: usize| number.to_string().len();
    let largest = field
        .rows()
        .flatten()
        .max()
        .map_or(0, |&mine| mine as usize);
    let (margin, width) = (
        digits(size.rows.saturating_sub(1)),
        digits(largest.max(size.columns.saturating_sub(1))) + 1,
    );
    let destroyed: Vec<Position> = last.into_iter().flat_map(Step::destroyed).collect();
    let cell = |at: Position| match field.mine(at) {
        _ if Some(at) == player => palette.paint(PLAYER, format_args!("{:>width$}", '@')),
        _ if destroyed.contains(&at) => palette.paint(BAD, format_args!("{:>width$}", 'x')),
        Some(mine) => palette.paint(MINE, format_args!("{mine:>width$}")),
        None => format!("{:>width$}", '.'),
    };
    let numbers: String = (0..size.columns)
        .map(|column| format!("{column:>width$}"))
        .collect();
    let row = |row: usize| {
        let cells: String = (0..size.columns)
            .map(|column| cell(Position::new(row, column)))
            .collect();
        palette.paint(FAINT, format_args!("{row:>margin$} |")) + &cells
    };
    let top = palette.paint(FAINT, format_args!("{:margin$}  {numbers}", ""));
    std::iter::once(top)
        .chain((0..size.rows).map(row))
        .collect()
}

/// What a move did, in a sentence.
pub fn tell(game: &Game<'_>, step: Step) -> String {
    let (to, points, score) = (game.position(), step.points(), game.score());
    let cells: Vec<String> = step.destroyed().map(|cell| cell.to_string()).collect();
    match cells.len() {
        _ if step.is_hit() => {
            format!("Stepped on a mine at {to}: {points} points, {score} in all.")
        }
        0 => format!("Moved to {to}, with no mine beside the cell left behind."),
        1 => format!(
            "Moved to {to} and destroyed {}: +1 point, {score} in all.",
            cells[0]
        ),
        _ => format!(
            "Moved to {to} and destroyed {}: +{points} points, {score} in all.",
            cells.join(" ")
        ),
    }
}
