//! Colours for people.

use std::fmt::Display;
use std::io;

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use clap::ColorChoice;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

/// Paints text, or leaves it as it is.
#[derive(Clone, Copy, Default)]
pub struct Palette {
    is_on: bool,
}

impl Palette {
    /// `auto` paints only what goes to standard output, if that is a terminal and `NO_COLOR` is not set.
    pub fn new(choice: ColorChoice, to_stdout: bool) -> Self {
        let is_on = match choice {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => {
                to_stdout && AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
            }
        };
        Self { is_on }
    }

    pub fn is_on(self) -> bool {
        self.is_on
    }

    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.is_on {
            format!("{style}{text}{style:#}")
        } else {
            text.to_string()
        }
    }
}
