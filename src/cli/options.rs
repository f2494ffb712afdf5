//! The options that several commands share.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::{Args, ColorChoice};

use crate::cli::console::{self, Console};
use crate::cli::destination::Destination;
use crate::cli::files::content_extension;
use crate::cli::games::JobArgs;
use crate::engine::InputOptions;
use crate::engine::groups::Grouper;
use crate::games::Job;
use crate::input::{FastPathMode, Keep, ReadOptions};
use crate::output::{EncodeOptions, OutputFormat};
use crate::record::{Palette, Word, WordSet};

const MAX_READ_SIZE: i64 = 16 << 20;
/// The default of `--timeout`, in seconds.
pub const USUAL_TIMEOUT: &str = "10";
/// Any longer wait is as good as for ever, and might overflow a deadline.
const MAX_SECONDS: f64 = 1e9;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Files to read, also .gz and .zst [default: standard input]
    #[arg(value_name = "FILE", help_heading = None::<&str>)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: InputOptions,
    /// The bytes that one read asks for. Tests use it to put the ends of chunks everywhere.
    #[arg(long, hide = true, value_parser = clap::value_parser!(u32).range(1..=MAX_READ_SIZE))]
    read_size: Option<u32>,
    /// Tests use it to compare the fast paths with the plain ones.
    #[arg(long, hide = true, default_value = "on")]
    fast_path: FastPathMode,
}

impl InputArgs {
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() {
            vec!["-".into()]
        } else {
            self.files.clone()
        }
    }

    pub fn job<G: JobArgs>(&self, game: G) -> anyhow::Result<G::Task> {
        let mut job = game.task(&self.options.symbols())?;
        self.options.check(&job)?;
        if !self.fast_path.is_on() {
            job.disable_fast_path();
        }
        Ok(job)
    }

    /// The options for reading. `expected` names the field that holds an answer.
    pub fn read_options(
        &self,
        job: &impl Job,
        output: &OutputArgs,
        expected: Option<&String>,
    ) -> ReadOptions {
        let mut usual = self.options.read_options(job, output.keep(), expected);
        usual.names.grouped_by = output.by.clone().filter(|by| !output.keep.contains(by));
        ReadOptions {
            read_size: self.read_size.map(|size| size as usize).or(usual.read_size),
            fast_path: self.fast_path,
            ..usual
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    #[command(flatten)]
    pub target: TargetArgs,
    /// Copy these fields of each input record to "input"
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        hide_short_help = true
    )]
    keep: Vec<String>,
    /// Copy all the fields of each input record to "input"
    #[arg(long, conflicts_with = "keep", hide_short_help = true)]
    keep_all: bool,
    /// Write only these kinds of result, such as draw, win or error
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Count each kind of result, in place of writing the records
    #[arg(long)]
    pub summary: bool,
    /// With --summary: count for each value of this field or column
    #[arg(
        long,
        value_name = "NAME",
        requires = "summary",
        conflicts_with = "keep_all",
        hide_short_help = true
    )]
    by: Option<String>,
    /// Stop after the first error
    #[arg(long, hide_short_help = true)]
    pub fail_fast: bool,
    /// Name the file in each record, even if there is only one
    #[arg(short = 'H', long, hide_short_help = true)]
    with_filename: bool,
    /// When to use colour
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        hide_short_help = true
    )]
    color: ColorChoice,
    /// Show no progress bar and no notes
    #[arg(short, long, hide_short_help = true)]
    quiet: bool,
}

impl OutputArgs {
    fn keep(&self) -> Keep {
        let mut names = Vec::new();
        for name in self.keep.iter().chain(&self.by) {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        if self.keep_all {
            Keep::All
        } else if names.is_empty() {
            Keep::Nothing
        } else {
            Keep::Named(names)
        }
    }

    pub fn grouper(&self) -> Option<Grouper> {
        self.by.clone().map(Grouper::new)
    }

    pub fn encode_options(
        &self,
        format: OutputFormat,
        input: &InputArgs,
    ) -> anyhow::Result<EncodeOptions> {
        ensure!(
            !self.keep_all || !format.is_table(),
            "CSV has a fixed header, so --keep-all cannot work; name the fields with --keep A,B"
        );
        let keep = self.keep();
        Ok(EncodeOptions {
            with_file: self.with_filename || input.files.len() > 1,
            kept: (keep != Keep::Nothing).then(|| keep.names().to_vec()),
            palette: self.target.palette(self.color),
            has_pictures: false,
            uses_memos: input.fast_path.is_on(),
        })
    }

    /// The words whose records are written, among those that the command can give.
    pub fn written_words(&self, known: &[Word]) -> anyhow::Result<WordSet> {
        let mut words = WordSet::among(known, |_| self.only.is_empty());
        for name in &self.only {
            let named = WordSet::named(&name.trim().to_lowercase(), known).with_context(|| {
                format!(
                    "--only does not know {name:?}; the words are {}",
                    Word::list(known)
                )
            })?;
            words = words.union(named);
        }
        Ok(if self.summary {
            WordSet::default()
        } else {
            words
        })
    }

    /// The console. It draws no progress bar on a terminal that shows the records, or at which they
    /// are typed.
    pub fn console(&self, paths: &[PathBuf], writes_records_to_terminal: bool) -> Console {
        let is_typed = paths.iter().any(|path| path == "-") && io::stdin().is_terminal();
        Console::new(
            self.quiet,
            !writes_records_to_terminal && !is_typed,
            super::files::total_size(paths),
        )
    }
}

#[derive(Args)]
pub struct TargetArgs {
    /// Write to FILE, whole or not at all; .gz and .zst compress it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The number of threads, which never changes the output [default: all cores]
    #[arg(short, long, value_name = "N", hide_short_help = true)]
    jobs: Option<NonZero<usize>>,
}

impl TargetArgs {
    pub fn jobs(&self) -> usize {
        crate::pipeline::threads(self.jobs)
    }

    /// The format that `--to` or else the name of the file stands for. A table in a `.tsv` file has tabs.
    pub fn format(&self, to: Option<OutputFormat>) -> anyhow::Result<Option<OutputFormat>> {
        let named = match self.extension().as_deref() {
            Some("csv") => Some(OutputFormat::Csv),
            Some("tsv") => Some(OutputFormat::Tsv),
            Some("jsonl" | "ndjson" | "json") => Some(OutputFormat::Jsonl),
            Some("xml") => bail!(
                "only the JUnit report of check is XML; name a .csv, .tsv, .jsonl or .txt file"
            ),
            _ => None,
        };
        Ok(match (to, named) {
            (Some(OutputFormat::Csv), Some(OutputFormat::Tsv)) => named,
            _ => to.or(named),
        })
    }

    pub fn extension(&self) -> Option<String> {
        content_extension(self.output.as_deref()?)
    }

    pub fn goes_to_stdout(&self) -> bool {
        self.output.as_deref().is_none_or(|path| path == "-")
    }

    pub fn palette(&self, choice: ColorChoice) -> Palette {
        console::palette(choice, self.goes_to_stdout())
    }

    pub fn open(&self, inputs: &[PathBuf]) -> anyhow::Result<Destination> {
        Destination::open(self.output.as_deref(), inputs)
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds.min(MAX_SECONDS))),
        _ => Err("give a number of seconds above 0, such as 0.5"),
    }
}
