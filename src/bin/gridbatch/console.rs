//! Standard error: notes, failures and the progress bar.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Something to say about a file. It travels with the records, so that it comes out in order.
#[derive(Clone, Debug)]
pub enum Notice {
    Note(String),
    /// The file could not be read to its end.
    Failure(String),
}

pub struct Console {
    bar: ProgressBar,
    quiet: bool,
    failed: bool,
}

impl Console {
    /// `may_draw` says that no records are going to the terminal. `total` is the input's size in bytes, if known.
    pub fn new(quiet: bool, may_draw: bool, total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {eta} left {msg}",
            None => "{spinner} {bytes}  {bytes_per_sec} {msg}",
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        if !quiet && may_draw && io::stderr().is_terminal() {
            let late = bar.clone();
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_secs(1));
                if !late.is_finished() {
                    late.set_draw_target(ProgressDrawTarget::stderr());
                    late.enable_steady_tick(Duration::from_millis(200));
                }
            });
        }
        Self {
            bar,
            quiet,
            failed: false,
        }
    }

    /// The bar, for whoever has progress to tell.
    pub fn progress(&self) -> &ProgressBar {
        &self.bar
    }

    pub fn tell(&mut self, notices: &mut Vec<Notice>) {
        for notice in notices.drain(..) {
            match notice {
                Notice::Note(_) if self.quiet => {}
                Notice::Note(note) => self.bar.suspend(|| complain(&format!("note: {note}"))),
                Notice::Failure(failure) => {
                    self.failed = true;
                    self.bar.suspend(|| complain(&failure));
                }
            }
        }
    }

    /// Clears the bar, and says whether every file could be read.
    pub fn close(&self) -> bool {
        self.bar.finish_and_clear();
        !self.failed
    }
}

/// Writes one line to standard error. If that fails too, there is nobody left to tell.
pub fn complain(message: &str) {
    writeln!(io::stderr(), "gridbatch: {}", printable(message)).ok();
}

/// Escapes the characters that would steer a terminal or reorder its text.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    text.chars()
        .map(|c| {
            if steers(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}
