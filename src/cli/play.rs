//! `play`: the minefield game at a prompt.

use std::io::{self, BufRead, IsTerminal, Read, StdoutLock, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anstream::AutoStream;
use anstyle::Style;
use anyhow::Context;
use clap::{Args, ColorChoice};

use super::console::Status;
use crate::cli::destination::Journal;
use crate::games::minefield::options::LayoutOptions;
use crate::games::minefield::picture;
use crate::games::parsers::parse_position;
use crate::games::{Subject, usage_error};
use crate::output::text;
use crate::phrases::{Locale, Phrase};
use crate::record::{BAD, GOOD, Palette, Record, excerpt, notation};
use crate::rules::minefield::{Game, QUIT, Script, Step};
use crate::rules::{Move, Position};

/// No move is this long, so the rest of such a line is not kept.
const MAX_ENTRY_LENGTH: usize = 1024;

#[derive(Args)]
pub struct PlayArgs {
    /// What the field and the start are drawn from
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    layout: LayoutOptions,
    /// Where the player starts [default: an empty cell drawn from the seed]
    #[arg(long, value_name = "ROW,COLUMN", value_parser = parse_position, hide_short_help = true)]
    start: Option<Position>,
    /// Save the game as a script for replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The language of the game
    #[arg(long, default_value = "en")]
    lang: Locale,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

impl PlayArgs {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut settings = self.layout.settings();
        settings.seed = self.seed;
        settings.start = self.start;
        // A short seed is easy to type again.
        let seed = *settings
            .seed
            .get_or_insert_with(|| rand::random::<u32>().into());
        let mut script = Script::default();
        script.start = settings
            .set_up(&Record::default(), &mut script.field)
            .map_err(usage_error)?;
        let journal = self.record.as_deref().map(Journal::create).transpose()?;
        let mut opening = format!("# Placed from seed {seed}.\n").into_bytes();
        script.describe(&mut text::RecordLines(&mut opening));

        let mut session = Session {
            game: Game::new(&mut script.field, script.start).map_err(usage_error)?,
            screen: AutoStream::always(io::stdout().lock()),
            palette: super::console::palette(self.color, true),
            locale: self.lang,
            journal,
        };
        let played = match session.record(&opening) {
            ControlFlow::Continue(()) => session.play(seed),
            ControlFlow::Break(()) => Ok(()),
        };
        if let Some(journal) = session.journal {
            journal.finish()?;
        }
        match played {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(error).context("standard input or output")
            }
            _ => Ok(Status::Success),
        }
    }
}

/// A game, and where it is shown and saved.
struct Session<'f> {
    game: Game<'f>,
    screen: AutoStream<StdoutLock<'static>>,
    palette: Palette,
    locale: Locale,
    journal: Option<Journal>,
}

impl Session<'_> {
    /// Plays until the game ends or cannot be recorded.
    fn play(&mut self, seed: u64) -> io::Result<()> {
        self.say(Style::new(), &Phrase::Welcome { seed })?;
        let mut last = None;
        loop {
            self.show_field(last)?;
            if self.game.is_cleared() {
                self.say(GOOD, &Phrase::Cleared)?;
                break;
            }
            let ([row, column], step) = self.take_turn()?;
            // A move is recorded before it is shown, so an interruption loses none.
            let entry = format!("{row},{column}\n");
            let is_recorded = self.record(entry.as_bytes()).is_continue();
            let Some(step) = step.filter(|_| is_recorded) else {
                break;
            };
            let style = if step.is_hit() { BAD } else { GOOD };
            self.say(style, &picture::tell_step(&self.game, step))?;
            last = Some(step);
        }
        self.show_totals()
    }

    fn say(&mut self, style: Style, phrase: &Phrase) -> io::Result<()> {
        let text = self.locale.say(phrase);
        writeln!(self.screen, "{}", self.palette.paint(style, text))
    }

    fn show_field(&mut self, last: Option<Step>) -> io::Result<()> {
        let player = Some(self.game.position());
        let lines = picture::draw_field(self.game.field(), player, last, self.palette);
        writeln!(self.screen, "\n{}\n", lines.join("\n"))
    }

    fn show_totals(&mut self) -> io::Result<()> {
        let totals = Phrase::Totals {
            destroyed: self.game.destroyed(),
            score: self.game.score(),
            cells_left: self.game.field().cells_left(),
            mines_left: self.game.field().mines_left(),
        };
        self.say(Style::new(), &totals)
    }

    /// Asks until the player makes a move or quits. Gives the entry, and what it did if it was a move.
    fn take_turn(&mut self) -> io::Result<(Move, Option<Step>)> {
        loop {
            let prompt = Phrase::Prompt(self.game.position());
            write!(self.screen, "{}", self.locale.say(&prompt))?;
            let Some(entry) = self.read_entry()? else {
                return Ok((QUIT, None));
            };
            let complaint = match notation::parse_pair(&entry) {
                Some(QUIT) => return Ok((QUIT, None)),
                Some(to) => match self.game.step(Position::from(to)) {
                    Ok(step) => return Ok((to, Some(step))),
                    Err(_) => Phrase::OutsideField(self.game.field().size()),
                },
                None => Phrase::NotAMove(excerpt(entry.trim())),
            };
            self.say(BAD, &complaint)?;
        }
    }

    /// The line typed after a prompt, or `None` at the end of the input.
    fn read_entry(&mut self) -> io::Result<Option<String>> {
        self.screen.flush()?;
        let mut keys = io::stdin().lock();
        let mut line = Vec::new();
        keys.by_ref()
            .take(MAX_ENTRY_LENGTH as u64)
            .read_until(b'\n', &mut line)?;
        let has_ended = line.ends_with(b"\n");
        if line.len() == MAX_ENTRY_LENGTH && !has_ended {
            keys.skip_until(b'\n')?;
        }
        // A terminal ends the prompt's line by echoing Enter.
        if !(has_ended && keys.is_terminal() && io::stdout().is_terminal()) {
            writeln!(self.screen)?;
        }
        if line.is_empty() {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&line).replace('\u{feff}', "")))
    }

    fn record(&mut self, entry: &[u8]) -> ControlFlow<()> {
        match &mut self.journal {
            Some(journal) => journal.append(entry),
            None => ControlFlow::Continue(()),
        }
    }
}
