//! Everything that a command reports besides its output: notes, failures, a progress bar and its
//! exit status.

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::input::Notice;
use crate::record::{Palette, printable};

/// A run that is over sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_secs(1);
const BAR_TICK: Duration = Duration::from_millis(200);

pub struct Console {
    bar: ProgressBar,
    is_quiet: bool,
    has_failed: bool,
}

impl Console {
    /// `may_draw` says that no records are going to the terminal. `total` is the input's size in
    /// bytes, if known.
    pub fn new(is_quiet: bool, may_draw: bool, total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {eta} left {msg}",
            None => "{spinner} {bytes}  {bytes_per_sec} {msg}",
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        if !is_quiet && may_draw && io::stderr().is_terminal() {
            show_later(bar.clone());
        }
        Self {
            bar,
            is_quiet,
            has_failed: false,
        }
    }

    /// The progress bar, for the code that reads the files.
    pub fn progress(&self) -> &ProgressBar {
        &self.bar
    }

    pub fn tell(&mut self, notices: impl IntoIterator<Item = Notice>) {
        for notice in notices {
            match notice {
                Notice::Note(_) if self.is_quiet => {}
                Notice::Note(note) => self.bar.suspend(|| print_message(&format!("note: {note}"))),
                Notice::Failure(failure) => {
                    self.has_failed = true;
                    self.bar.suspend(|| print_message(&failure));
                }
            }
        }
    }

    /// Clears the bar, and says whether every file could be read.
    pub fn close(&self) -> bool {
        self.bar.finish_and_clear();
        !self.has_failed
    }
}

fn show_later(bar: ProgressBar) {
    thread::spawn(move || {
        thread::sleep(BAR_DELAY);
        if !bar.is_finished() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(BAR_TICK);
        }
    });
}

/// A bar for a task of `steps` steps, if standard error is a terminal. It vanishes when it is dropped.
pub fn step_bar(task: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(steps as u64)
        .with_style(style.expect("the template is valid"))
        .with_message(task)
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}

/// Writes one line to standard error. If that fails too, there is nobody left to tell.
pub fn print_message(message: &str) {
    writeln!(io::stderr(), "gridbatch: {}", printable(message)).ok();
}

/// `auto` paints only what goes to standard output, if that is a terminal and `NO_COLOR` is not set.
pub fn palette(choice: ColorChoice, to_stdout: bool) -> Palette {
    let is_fit = || AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let is_on = match choice {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => to_stdout && is_fit(),
    };
    Palette { is_on }
}

#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    /// A record was an error, or a check did not pass.
    Errors = 1,
    /// Wrong usage, or a failed read or write.
    Trouble = 2,
}

impl Status {
    pub fn of(has_read_all: bool, is_all_well: bool) -> Self {
        match (has_read_all, is_all_well) {
            (false, _) => Self::Trouble,
            (true, false) => Self::Errors,
            (true, true) => Self::Success,
        }
    }
}
