//! The command line: which commands there are, for which games.

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

use super::autoplay::AutoplayCommand;
use super::bulk::BulkArgs;
use super::check::CheckArgs;
use super::console::Status;
use super::games::garden::{GardenCorpusArgs, GardenSuiteArgs};
use super::games::minefield::ScriptSuiteArgs;
use super::games::puzzle::PuzzleCorpusArgs;
use super::games::tictactoe::{BoardCorpusArgs, BoardSuiteArgs};
use super::generate::GenerateArgs;
use super::grade::GradeArgs;
use super::manual;
use super::play::PlayArgs;
use crate::engine::{
    AnnotateOptions, ClassifyOptions, DeduceOptions, LayoutOptions, ReplayOptions,
};
use crate::runner;

/// Exact answers for many tic-tac-toe, Minesweeper and minefield boards at once
#[derive(Parser)]
#[command(
    name = "gridbatch",
    version,
    max_term_width = 110,
    after_help = "\
Example:
  gridbatch generate tictactoe --all | gridbatch classify --summary --to text

Exit status: 0, or 1 if a record was an error or a check did not pass, or 2 for wrong usage or a failed read or write."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say whether tic-tac-toe boards are ongoing, drawn, won or impossible
    #[command(after_help = "Example:\n  echo 'XXX/OO./...' | gridbatch classify")]
    Classify(BulkArgs<ClassifyOptions>),
    /// Count the mines (flowers) around each cell of Minesweeper boards (gardens)
    #[command(after_help = "Example:\n  echo '.*./.../..*' | gridbatch annotate --to text")]
    Annotate(BulkArgs<AnnotateOptions>),
    /// Find the safe cells and certain mines of partly opened Minesweeper boards (puzzles)
    #[command(
        after_help = "Example:\n  echo '1??/???' | gridbatch deduce --flowers 1 --with chances --to text"
    )]
    Deduce(BulkArgs<DeduceOptions>),
    /// Play Minesweeper boards with gridbatch's player or your own bot, and count wins
    #[command(
        after_help = "Example:\n  gridbatch generate garden --level expert --start 0,0 | gridbatch autoplay --summary"
    )]
    Autoplay(AutoplayCommand),
    /// Play minefield scripts, and give the score and what is left
    #[command(after_help = "Example:\n  printf '3,4\\n5,6\\n' | gridbatch replay --seed 7")]
    Replay(BulkArgs<ReplayOptions>),
    /// Play the minefield game at a prompt
    #[command(after_help = "Example:\n  gridbatch play --mines 10 --record game.txt")]
    Play(PlayArgs),
    /// Write boards or scripts, with their answers if asked
    #[command(
        subcommand,
        after_help = "Example:\n  gridbatch generate garden --level expert --count 1000 --answers"
    )]
    Generate(Generate),
    /// Compare someone's answers or program with the correct answers
    #[command(
        subcommand,
        after_help = "Example:\n  gridbatch generate garden | gridbatch check garden --call solution.py"
    )]
    Check(Box<Check>),
    /// Mark a class's solutions of an exercise, and write feedback for each
    #[command(
        subcommand,
        after_help = "Example:\n  gridbatch grade tictactoe --class handed-in.zip -o marks.csv --feedback feedback/"
    )]
    Grade(Grade),
    /// Write a shell's completion script
    #[command(after_help = "Example:\n  source <(gridbatch completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Write a manual page
    #[command(after_help = "Example:\n  gridbatch man check garden | man -l -")]
    Man {
        /// The command that the page is about [default: gridbatch itself]
        command: Vec<String>,
    },
    /// Run a command on behalf of check
    #[command(hide = true)]
    Supervise {
        plan_length: usize,
        input_length: usize,
    },
    /// Confine a command on behalf of a supervisor
    #[command(hide = true)]
    Confine {
        plan_length: usize,
        scratch: PathBuf,
    },
    /// Keep a folder on behalf of grade
    #[command(hide = true)]
    KeepTempTree,
    /// Try what confinement must forbid
    #[command(hide = true)]
    Probe,
}

#[derive(Subcommand)]
enum Generate {
    /// Boards that reach every state and every rule error
    #[command(
        visible_alias = "classify",
        after_help = "Example:\n  gridbatch generate tictactoe --all --legal --answers"
    )]
    Tictactoe(GenerateArgs<BoardCorpusArgs>),
    /// Minesweeper boards of many sizes and densities
    #[command(
        visible_aliases = ["annotate", "minesweeper"],
        after_help = "Example:\n  gridbatch generate garden --size 8x8 --flowers 10 --to text"
    )]
    Garden(GenerateArgs<GardenCorpusArgs>),
    /// Partly opened Minesweeper boards, as they come up in play
    #[command(
        visible_alias = "deduce",
        after_help = "Example:\n  gridbatch generate puzzle --level expert --answers"
    )]
    Puzzle(GenerateArgs<PuzzleCorpusArgs>),
    /// Scripts that reach every outcome, with hits and sweeps
    #[command(
        visible_alias = "replay",
        after_help = "Example:\n  gridbatch generate minefield --mines 12 --seed 3 --answers"
    )]
    Minefield(GenerateArgs<LayoutOptions>),
}

#[derive(Subcommand)]
enum Check {
    /// Check the states of tic-tac-toe boards
    #[command(
        visible_alias = "classify",
        after_help = "\
Example:
  gridbatch check tictactoe endgames.csv --expected class --labels 'true=X,false=O|draw'"
    )]
    Tictactoe(CheckArgs<ClassifyOptions>),
    /// Check the counts of Minesweeper boards
    #[command(
        visible_aliases = ["annotate", "minesweeper"],
        after_help = "\
Example:
  gridbatch generate garden | gridbatch check garden --call solution.py"
    )]
    Garden(CheckArgs<AnnotateOptions>),
    /// Check the safe cells of Minesweeper positions
    #[command(
        visible_alias = "deduce",
        after_help = "Example:\n  gridbatch generate puzzle | gridbatch check puzzle --exec ./solver"
    )]
    Puzzle(CheckArgs<DeduceOptions>),
    /// Check the results of minefield scripts
    #[command(
        visible_alias = "replay",
        after_help = "Example:\n  gridbatch check minefield scripts.jsonl --against results.jsonl"
    )]
    Minefield(CheckArgs<ReplayOptions>),
}

#[derive(Subcommand)]
enum Grade {
    /// Grade gamestate from Exercism's State of Tic-Tac-Toe, or your course's version
    #[command(
        visible_alias = "classify",
        after_help = "Example:\n  gridbatch grade tictactoe --class handed-in.zip -o marks.csv --feedback feedback/"
    )]
    Tictactoe(GradeArgs<BoardSuiteArgs>),
    /// Grade annotate from Exercism's Flower Field, or your course's Minesweeper
    #[command(
        visible_aliases = ["annotate", "minesweeper"],
        after_help = "Example:\n  gridbatch grade garden class/*.py --without ragged,unknown_cell"
    )]
    Garden(GradeArgs<GardenSuiteArgs>),
    /// Grade the Python functions avance and colocarMinas
    #[command(
        visible_alias = "replay",
        after_help = "Example:\n  gridbatch grade minefield --class entregas.zip --points 25 --lang es -o notas.csv --feedback notas"
    )]
    Minefield(GradeArgs<ScriptSuiteArgs>),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<Status> {
        match self.command {
            Command::Classify(args) => args.run(),
            Command::Annotate(args) => args.run(),
            Command::Deduce(args) => args.run(),
            Command::Autoplay(args) => args.run(),
            Command::Replay(args) => args.run(),
            Command::Play(args) => args.run(),
            Command::Generate(game) => match game {
                Generate::Tictactoe(args) => args.run(),
                Generate::Garden(args) => args.run(),
                Generate::Puzzle(args) => args.run(),
                Generate::Minefield(args) => args.run(),
            },
            Command::Check(game) => match *game {
                Check::Tictactoe(args) => args.run(),
                Check::Garden(args) => args.run(),
                Check::Puzzle(args) => args.run(),
                Check::Minefield(args) => args.run(),
            },
            Command::Grade(game) => match game {
                Grade::Tictactoe(args) => args.run(),
                Grade::Garden(args) => args.run(),
                Grade::Minefield(args) => args.run(),
            },
            Command::Completions { shell } => manual::write_completions(Self::command(), shell),
            Command::Man { command } => manual::write_page(Self::command(), &command),
            Command::Supervise {
                plan_length,
                input_length,
            } => runner::supervise(plan_length, input_length),
            Command::Confine {
                plan_length,
                scratch,
            } => runner::confine(plan_length, &scratch),
            Command::KeepTempTree => Ok(runner::keep_temp_tree().map(|()| Status::Success)?),
            Command::Probe => runner::probe().map(|()| Status::Success),
        }
    }
}
