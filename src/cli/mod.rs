//! The `gridbatch` command: its options, its files and its terminal, and what each command does with them.

mod autoplay;
mod bulk;
mod call;
pub mod check;
mod commands;
mod console;
mod course;
mod destination;
mod files;
pub mod games;
pub mod generate;
mod grade;
mod group_tallies;
mod manual;
mod options;
mod play;
mod results;

use std::process::ExitCode;

use clap::Parser;
use commands::Cli;
use console::Status;

/// Runs the command with the arguments of this process.
pub fn main() -> ExitCode {
    // On Windows it is the program, not the shell, that expands `*.txt`.
    let cli = Cli::parse_from(wild::args_os());
    let status = cli.run().unwrap_or_else(|error| {
        console::print_message(&format!("{error:#}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}
