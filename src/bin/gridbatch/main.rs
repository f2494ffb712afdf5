//! The `gridbatch` command: everything that touches bytes, threads or people.

mod binary;
mod cli;
mod commands;
mod compression;
mod console;
mod games;
mod input;
mod json;
mod masks;
mod model;
mod output;
mod palette;
mod pipeline;
mod quote;
mod sys;
#[cfg(test)]
mod testing;

use std::process::ExitCode;

use clap::Parser;

use cli::Cli;
use commands::Status;

fn main() -> ExitCode {
    // On Windows it is the program, not the shell, that expands `*.txt`.
    let cli = Cli::parse_from(wild::args_os());
    let status = cli.run().unwrap_or_else(|error| {
        console::complain(&format!("{error:#}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}
