//! `autoplay`: gridbatch's own player, or a bot in its place.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};

use super::bulk::BulkArgs;
use super::call::{Call, CallTarget};
use super::console::Status;
use super::options::{USUAL_TIMEOUT, parse_seconds};
use crate::engine::AutoplayOptions;
use crate::games::Job;
use crate::games::puzzle::job::Deduce;
use crate::judge::{CellMap, CompareOptions, Comparer, Shape, Signature};
use crate::phrases::Phrase;
use crate::runner::{BotPlay, Interface, Invocation, Launch, Program, Protocol, SandboxArgs};

// Short help has no room for these beside the bot's options.
#[derive(Args)]
#[command(mut_args = |arg| match arg.get_id().as_str() {
    "board" | "symbols" => arg.hide_short_help(true),
    _ => arg,
})]
pub struct AutoplayCommand {
    #[command(flatten)]
    bulk: BulkArgs<AutoplayOptions>,
    #[command(flatten)]
    bot: BotArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Your own bot", group = ArgGroup::new("bot").args(["call", "exec"]))]
struct BotArgs {
    /// Play with move(puzzle, flowers), in Python or JavaScript
    #[arg(long, value_name = "FILE[:FUNCTION]")]
    call: Option<CallTarget>,
    /// Play with a command that answers each line of JSON with a cell
    #[arg(long, value_name = "CMD")]
    exec: Option<String>,
    /// How the position reaches the function [default: rows]
    #[arg(
        long,
        requires = "call",
        conflicts_with = "exec",
        hide_short_help = true
    )]
    shape: Option<Shape>,
    /// What each cell becomes, as in ?=-1: JSON if it is JSON, and else text
    #[arg(
        long,
        value_name = "CELL=VALUE,...",
        requires = "call",
        conflicts_with = "exec",
        hide_short_help = true
    )]
    cells: Option<CellMap>,
    /// The command that runs the file of --call [default: python3 or node]
    #[arg(
        long,
        value_name = "CMD",
        requires = "call",
        conflicts_with = "exec",
        hide_short_help = true
    )]
    interpreter: Option<String>,
    /// How long the bot may take to start, and for one click
    #[arg(long, value_name = "SECONDS", default_value = USUAL_TIMEOUT, value_parser = parse_seconds, requires = "bot", hide_short_help = true)]
    timeout: Duration,
    #[command(flatten)]
    sandbox: SandboxArgs,
}

impl AutoplayCommand {
    pub fn run(self) -> anyhow::Result<Status> {
        let Self { bulk, bot } = self;
        bot.sandbox.refuse_allow_without_call(bot.call.is_some())?;
        if bot.call.is_none() && bot.exec.is_none() {
            return bulk.run();
        }
        bulk.run_adapted(|gardens, own_files| {
            let (program, notes) = bot.program(own_files)?;
            Ok((BotPlay::new(gardens, program), notes))
        })
    }
}

impl BotArgs {
    /// A bot is asked as `check puzzle` would ask it.
    fn program(self, own_files: &[PathBuf]) -> anyhow::Result<(Program, Vec<Phrase>)> {
        let mut job = Deduce::default();
        let interface = |protocol, signature| Interface {
            protocol,
            signature,
            wants_rows: false,
        };
        let Some(target) = &self.call else {
            let launch = Launch::new(Invocation::Shell(self.exec.unwrap_or_default()));
            let program =
                Program::new(launch, interface(Protocol::Lines, None), self.timeout, &job);
            return Ok((program, Vec::new()));
        };
        let (shape, cells) = (
            self.shape.unwrap_or_default(),
            self.cells.unwrap_or_default(),
        );
        let signature = Signature::new(shape, cells, &job.syntax())?;
        let call = Call {
            target,
            interface: interface(Protocol::Call, Some(signature)),
            interpreter: self.interpreter,
            field: None,
            timeout: self.timeout,
            sandbox: self.sandbox,
            own_files,
        };
        let mut comparer = Comparer::new(&mut job, CompareOptions::default())?;
        call.program(&mut job, &mut comparer)
    }
}
