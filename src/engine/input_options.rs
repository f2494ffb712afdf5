//! How records are read, whatever the game.

use std::fmt;

use anyhow::ensure;

use crate::games::Job;
#[cfg(feature = "cli")]
use crate::games::parsers::{parse_byte_count, parse_delimiter};
use crate::input::{InputFormat, Keep, ReadOptions, Symbols};
use crate::record::Key;

/// The options of the bulk commands about their input.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct InputOptions {
    /// The format of the input [default: detected from its name and first lines]
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "FORMAT", hide_short_help = true)
    )]
    pub from: Option<InputFormat>,
    /// Read CSV with this separator; \t is a tab
    #[cfg_attr(feature = "cli", arg(long, value_name = "CHAR", value_parser = parse_delimiter, hide_short_help = true))]
    pub delimiter: Option<u8>,
    /// Leave out the first N lines of each file
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "N", default_value_t = 0, hide_short_help = true)
    )]
    pub skip_lines: u32,
    /// The field or column of the board, or columns FIRST..LAST of cells
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub board: Option<String>,
    /// The field or column that holds the id
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "NAME", hide_short_help = true)
    )]
    pub id: Option<String>,
    /// Map other cells onto the game's own, as in 0=.,1=X,-1=O
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "FROM=TO,...", allow_hyphen_values = true)
    )]
    pub symbols: Option<Symbols>,
    /// Each board is drawn with labels for its rows and columns, which are dropped
    #[cfg_attr(feature = "cli", arg(long, hide_short_help = true))]
    pub axes: bool,
    /// Refuse a record of more bytes than this; K, M and G are powers of 1024 [default: 128M]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE", value_parser = parse_byte_count, hide_short_help = true))]
    pub max_record_size: Option<usize>,
}

impl InputOptions {
    pub(crate) fn symbols(&self) -> Symbols {
        self.symbols.clone().unwrap_or_default()
    }

    /// Fails for options that make no sense, or none for this job.
    pub(crate) fn check(&self, job: &impl Job) -> anyhow::Result<()> {
        let names_moves = job.named_fields().iter().any(|(key, _)| *key == Key::MOVES);
        ensure!(
            !names_moves || self.board.is_none(),
            "--moves cannot be used with --board"
        );
        ensure!(
            self.delimiter
                .is_none_or(|byte| byte.is_ascii() && !b"\"\r\n".contains(&byte)),
            "--delimiter takes an ASCII character other than a quote or a line break"
        );
        self.symbols().check(&job.syntax())
    }

    /// `expected` names the field that holds an answer.
    pub(crate) fn read_options(
        &self,
        job: &impl Job,
        keep: Keep,
        expected: Option<&String>,
    ) -> ReadOptions {
        let names = [
            (Key::BOARD, self.board.as_ref()),
            (Key::ID, self.id.as_ref()),
            (Key::EXPECTED, expected),
        ];
        let chosen = names
            .into_iter()
            .filter_map(|(key, name)| Some((key, name?.clone())));
        let chosen = job.named_fields().into_iter().chain(chosen).collect();
        let usual = ReadOptions::new(job.syntax(), chosen, keep, self.symbols());
        ReadOptions {
            from: self.from,
            delimiter: self.delimiter,
            skipped_lines: self.skip_lines,
            has_axes: self.axes,
            limit: self.max_record_size.unwrap_or(usual.limit),
            read_size: job.read_size(),
            ..usual
        }
    }
}

/// Options that are wrong or do not go together. The message names them as the command does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionError(pub(super) String);

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for OptionError {}
