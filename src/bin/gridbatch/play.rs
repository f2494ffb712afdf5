//! `play`: the minefield game at a prompt.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::ops::ControlFlow;

use anstream::AutoStream;
use anyhow::Context;
use gridbatch::minefield::Game;

use crate::Status;
use crate::args::{PlayArgs, explain};
use crate::model::notation::{self, Move, QUIT, excerpt};
use crate::model::{Record, Script};
use crate::output::picture::{self, BAD, GOOD};
use crate::output::{Journal, Palette, text};

const HELP: &str = "You are @. Leaving a cell for an empty one destroys the mines beside it: +1 for each cell.\n\
                    Stepping on a mine costs 3. Enter -1,-1 to quit.";

/// No move is this long, so the rest of such a line is not kept.
const LONGEST_ENTRY: u64 = 1024;

pub fn run(args: PlayArgs) -> anyhow::Result<Status> {
    let mut settings = args.settings.settings();
    let seed = *settings
        .seed
        .get_or_insert_with(|| rand::random::<u32>().into());
    let mut script = Script::default();
    script.start = settings
        .set_up(&Record::default(), &mut script.field)
        .map_err(explain)?;
    let mut journal = args.record.as_deref().map(Journal::create).transpose()?;
    let mut record = |entry: &[u8]| {
        journal
            .as_mut()
            .map_or(ControlFlow::Continue(()), |journal| journal.append(entry))
    };
    let mut opening = format!("# Placed from seed {seed}.\n").into_bytes();
    script.describe(&mut text::Source(&mut opening));

    let mut game = Game::new(&mut script.field, script.start).map_err(explain)?;
    let palette = Palette::new(args.color, true);
    let mut played = Ok(());
    if record(&opening).is_continue() {
        played = converse(&mut game, seed, palette, |[row, column]| {
            record(format!("{row},{column}\n").as_bytes())
        });
    }
    journal.map(Journal::finish).transpose()?;
    match played {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("standard input or output")
        }
        _ => Ok(Status::Success),
    }
}

/// Plays until the game ends or `record` breaks. A move is recorded before it is shown, so an interruption loses none.
fn converse(
    game: &mut Game<'_>,
    seed: u64,
    palette: Palette,
    mut record: impl FnMut(Move) -> ControlFlow<()>,
) -> io::Result<()> {
    let (mut screen, mut last) = (AutoStream::always(io::stdout().lock()), None);
    writeln!(screen, "Minefield, seed {seed}.\n{HELP}")?;
    loop {
        writeln!(
            screen,
            "\n{}\n",
            picture::field(game.field(), Some(game.position()), last, palette).join("\n")
        )?;
        if game.is_cleared() {
            writeln!(screen, "{}", palette.paint(GOOD, "The field is cleared."))?;
            break;
        }
        let step = loop {
            write!(screen, "Move from {} to (row,column): ", game.position())?;
            let entry = ask(&mut screen)?.unwrap_or_else(|| "-1,-1".into());
            let complaint = match notation::pair(&entry) {
                Some(QUIT) => break None,
                Some(to) => match game.step(notation::position(to)) {
                    Ok(step) => break Some((to, step)),
                    Err(error) => format!("No move: {}.", explain(error)),
                },
                None => format!(
                    "{} is no move. Enter a row and a column, such as 3,4.",
                    excerpt(entry.trim())
                ),
            };
            writeln!(screen, "{}", palette.paint(BAD, complaint))?;
        };
        if record(step.map_or(QUIT, |(to, _)| to)).is_break() {
            break;
        }
        let Some((_, step)) = step else { break };
        writeln!(
            screen,
            "{}",
            palette.paint(
                if step.is_hit() { BAD } else { GOOD },
                picture::tell(game, step)
            )
        )?;
        last = Some(step);
    }
    writeln!(
        screen,
        "Mine cells destroyed: {}\nPoints: {}",
        game.destroyed(),
        game.score()
    )?;
    writeln!(
        screen,
        "Mine cells left: {}\nMines left: {}",
        game.field().cells_left(),
        game.field().mines_left()
    )
}

/// The line typed after a prompt, or `None` at the end of the input.
fn ask(screen: &mut impl Write) -> io::Result<Option<String>> {
    screen.flush()?;
    let (mut keys, mut line) = (io::stdin().lock(), Vec::new());
    if keys
        .by_ref()
        .take(LONGEST_ENTRY)
        .read_until(b'\n', &mut line)? as u64
        == LONGEST_ENTRY
        && !line.ends_with(b"\n")
    {
        keys.skip_until(b'\n')?;
    }
    // A terminal ends the prompt's line by echoing Enter.
    if !(line.ends_with(b"\n") && keys.is_terminal() && io::stdout().is_terminal()) {
        writeln!(screen)?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).replace('\u{feff}', "")))
}
