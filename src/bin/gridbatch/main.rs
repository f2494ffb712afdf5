//! The `gridbatch` command: everything that touches bytes, threads or people.

mod args;
mod bulk;
mod check;
mod compression;
mod console;
// The library keeps its dice private, so that they are no promise to other crates.
#[path = "../../dice.rs"]
mod dice;
mod generate;
mod input;
mod jobs;
mod model;
mod output;
mod pipeline;
mod play;
mod sys;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{CheckGame, Cli, Command};
use output::Destination;

#[derive(Clone, Copy)]
enum Status {
    Success = 0,
    /// A record was an error, or a check did not pass.
    Errors = 1,
    /// Wrong usage, or a failed read or write.
    Trouble = 2,
}

impl Status {
    fn of(read_all: bool, all_well: bool) -> Self {
        match (read_all, all_well) {
            (false, _) => Self::Trouble,
            (true, false) => Self::Errors,
            (true, true) => Self::Success,
        }
    }
}

fn main() -> ExitCode {
    // On Windows it is the program, not the shell, that expands `*.txt`.
    let cli = Cli::parse_from(wild::args_os());
    let status = run(cli.command).unwrap_or_else(|error| {
        console::complain(&format!("{error:#}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> anyhow::Result<Status> {
    let mut page = Vec::new();
    match command {
        Command::Classify(args) => return bulk::run(args),
        Command::Annotate(args) => return bulk::run(args),
        Command::Replay(args) => return bulk::run(args),
        Command::Play(args) => return play::run(args),
        Command::Generate(game) => return generate::run(game),
        Command::Check(CheckGame::Tictactoe(args)) => return check::run(args),
        Command::Check(CheckGame::Garden(args)) => return check::run(args),
        Command::Check(CheckGame::Minefield(args)) => return check::run(args),
        Command::Supervise {
            input_length,
            command_line,
        } => check::supervise(input_length, &command_line),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Cli::command(), "gridbatch", &mut page)
        }
        Command::Man { command } => {
            clap_mangen::Man::new(Cli::subcommand(&command)?).render(&mut page)?
        }
    }
    Destination::open(None, &[])?
        .deliver(&page)
        .map(|()| Status::Success)
}

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
