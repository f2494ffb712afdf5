//! The options that several commands share.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;

use crate::compression::content_extension;
use crate::console::Console;
use crate::input::{self, FormatName, Keep, Names, Reading, Symbols};
use crate::model::{Game, Word, Words};
use crate::output::{Destination, Format, Palette, Shape};

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Files to read, which may end in .gz or .zst [default: standard input, also written -]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format of the input [default: told from its name and first line]
    #[arg(long, value_name = "FORMAT")]
    from: Option<FormatName>,
    /// Read CSV with this separator; \t is a tab
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<u8>,
    /// The field or column that holds the board, or FIRST..LAST for a column for each cell
    #[arg(long, value_name = "NAME")]
    board: Option<String>,
    /// The field or column that holds the id
    #[arg(long, value_name = "NAME")]
    id: Option<String>,
    /// Map other cells onto X, O, * and ., as in 0=.,1=X,-1=O
    #[arg(long, value_name = "FROM=TO,...", allow_hyphen_values = true)]
    symbols: Option<Symbols>,
    /// Refuse a record of more bytes than this; K, M and G are powers of 1024
    #[arg(long, value_name = "SIZE", default_value = "128M", value_parser = byte_count)]
    max_record_size: usize,
    /// The bytes that one read asks for. Tests use it to put the ends of chunks everywhere.
    #[arg(long, hide = true,  value_parser = clap::value_parser!(u32).range(1..=1 << 24))]
    read_size: Option<u32>,
}

impl InputArgs {
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() {
            vec!["-".into()]
        } else {
            self.files.clone()
        }
    }

    /// `expected` names the field that holds an answer.
    pub fn reading(&self, game: Game, output: &OutputArgs, expected: Option<String>) -> Reading {
        let keep = match output.kept() {
            None => Keep::Nothing,
            Some(names) if names.is_empty() => Keep::All,
            Some(names) => Keep::Named(names),
        };
        Reading {
            game,
            names: Names::new(game, self.board.clone(), self.id.clone(), expected, keep),
            symbols: self.symbols.clone().unwrap_or_default(),
            from: self.from,
            delimiter: self.delimiter,
            limit: self.max_record_size,
            read_size: self
                .read_size
                .map_or(input::read_size(game), |size| size as usize),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    #[command(flatten)]
    pub target: TargetArgs,
    /// Copy these fields of each input record to "input"
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    keep: Vec<String>,
    /// Copy all the fields of each input record to "input"
    #[arg(long, conflicts_with = "keep")]
    keep_all: bool,
    /// Write only the records with one of these words; "win" is either win, and "error" any error
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Write the count of each word in place of the records
    #[arg(long)]
    pub summary: bool,
    /// Stop after the first error
    #[arg(long)]
    pub fail_fast: bool,
    /// Name the file in each record, even if there is only one
    #[arg(short = 'H', long)]
    with_filename: bool,
    /// When text has colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
    /// Show no progress bar and no notes
    #[arg(short, long)]
    pub quiet: bool,
}

impl OutputArgs {
    fn kept(&self) -> Option<Vec<String>> {
        let first_mentions = self
            .keep
            .iter()
            .enumerate()
            .filter(|(index, name)| !self.keep[..*index].contains(name));
        (self.keep_all || !self.keep.is_empty())
            .then(|| first_mentions.map(|(_, name)| name.clone()).collect())
    }

    pub fn shape(&self, format: Format, game: Game, paths: &[PathBuf]) -> anyhow::Result<Shape> {
        ensure!(
            !self.keep_all || format != Format::Csv,
            "CSV has a fixed header, so --keep-all cannot work; name the fields with --keep A,B"
        );
        Ok(Shape {
            with_file: self.with_filename || paths.len() > 1,
            kept: self.kept(),
            palette: Palette::new(
                self.color,
                self.target.output.as_deref().is_none_or(|path| path == "-"),
            ),
            pictures: game == Game::Garden,
        })
    }

    /// The words whose records are written, among those that the command can give.
    pub fn written(&self, known: &[Word]) -> anyhow::Result<Words> {
        let mut words = if self.only.is_empty() {
            known.iter().copied().collect()
        } else {
            Words::default()
        };
        for name in &self.only {
            let names = || {
                known
                    .iter()
                    .map(|word| word.name())
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            let named = Words::named(&name.trim().to_lowercase(), known);
            words = words.union(named.with_context(|| {
                format!("--only does not know {name:?}; the words are {}", names())
            })?);
        }
        Ok(if self.summary {
            Words::default()
        } else {
            words
        })
    }

    /// The bar stays away from a terminal that records go to, or are typed at.
    pub fn console(&self, paths: &[PathBuf], records_on_terminal: bool) -> Console {
        let is_typed = paths.iter().any(|path| path == Path::new("-")) && io::stdin().is_terminal();
        Console::new(
            self.quiet,
            !records_on_terminal && !is_typed,
            input::total_size(paths),
        )
    }
}

#[derive(Args)]
pub struct TargetArgs {
    /// Write to FILE, which appears whole or not at all; .gz and .zst compress it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The number of threads, which never changes the output [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

/// More threads than this only cost memory.
const MAX_JOBS: usize = 256;

impl TargetArgs {
    pub fn jobs(&self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZero::get)
            .min(MAX_JOBS)
    }

    /// The format when `--to` is not given.
    pub fn usual_format(&self) -> Format {
        match self
            .output
            .as_deref()
            .and_then(content_extension)
            .as_deref()
        {
            Some("csv") => Format::Csv,
            _ => Format::Jsonl,
        }
    }

    pub fn open(&self, inputs: &[PathBuf]) -> anyhow::Result<Destination> {
        Destination::open(self.output.as_deref(), inputs)
    }
}

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"\\t" | b"tab" => Ok(b'\t'),
        [byte] if !b"\"\r\n".contains(byte) => Ok(*byte),
        _ => Err("give one ASCII character other than a quote or a line break, or \\t for a tab"),
    }
}

fn byte_count(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let unit = |(suffix, shift): (char, u32)| Some((text.strip_suffix(suffix)?, 1 << shift));
    let (digits, unit) = [('K', 10), ('M', 20), ('G', 30)]
        .into_iter()
        .find_map(unit)
        .unwrap_or((&text, 1));
    let count = digits
        .parse::<NonZero<usize>>()
        .ok()
        .and_then(|count| count.get().checked_mul(unit));
    count.ok_or("give a number of bytes above 0, or one with K, M or G, such as 512M")
}
