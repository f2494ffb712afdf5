//! `completions` and `man`.

use anyhow::Context;
use clap::Command;
use clap_complete::Shell;

use super::console::Status;
use crate::cli::destination::Destination;

pub fn write_completions(mut root: Command, shell: Shell) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "gridbatch", &mut script);
    print(&script)
}

/// Writes the page of the command with these words.
pub fn write_page(root: Command, words: &[String]) -> anyhow::Result<Status> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let command = words
        .iter()
        .try_fold(&root, |command, word| command.find_subcommand(word))
        .with_context(|| {
            format!(
                "there is no command {:?}; gridbatch --help lists them",
                words.join(" ")
            )
        })?;
    let mut page = Vec::new();
    // The page would otherwise leave these options without their text.
    let command = command.clone().mut_args(|arg| arg.hide_short_help(false));
    clap_mangen::Man::new(command).render(&mut page)?;
    print(&page)
}

fn print(text: &[u8]) -> anyhow::Result<Status> {
    Destination::open(None, &[])?.deliver(text)?;
    Ok(Status::Success)
}
