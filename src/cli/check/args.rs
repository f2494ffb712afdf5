//! The options of `check`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::{ArgGroup, Args, ValueEnum};

use super::extract::AnswerPattern;
use crate::cli::call::CallTarget;
use crate::cli::course::CourseArgs;
use crate::cli::games::JobArgs;
use crate::cli::options::{InputArgs, OutputArgs, USUAL_TIMEOUT, parse_seconds};
use crate::games::Judge;
use crate::input::ReadOptions;
use crate::judge::{CompareOptions, Messages, Strictness};
use crate::output::OutputFormat;
use crate::runner::{FieldForm, Interface, Protocol, SandboxArgs};

// Short help has no room for these beside the answers. A doc comment here would go into the help.
#[derive(Args)]
#[command(mut_args = |arg| match arg.get_id().as_str() {
    "board" | "symbols" | "only" | "summary" => arg.hide_short_help(true),
    _ => arg,
})]
pub struct CheckArgs<G: JobArgs> {
    #[command(flatten)]
    pub(super) game: G,
    #[command(flatten)]
    pub(super) answers: AnswerArgs,
    #[command(flatten, next_help_heading = "Confining --call")]
    pub(super) sandbox: SandboxArgs,
    #[command(flatten)]
    pub(super) input: InputArgs,
    /// The format of the report [default: that of the name after -o, jsonl for --summary, or text]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    pub(super) to: Option<CheckFormat>,
    #[command(flatten)]
    pub(super) output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Answers", group = ArgGroup::new("program").args(["exec", "call"]))]
pub struct AnswerArgs {
    /// The field or column of the answer
    #[arg(long, value_name = "NAME", default_value = "expected", conflicts_with_all = ["against", "program"])]
    pub expected: String,
    /// Take an answer from each line of FILE, or each row of its table, in order
    #[arg(long, value_name = "FILE", conflicts_with = "program")]
    pub against: Option<PathBuf>,
    /// Ask a command, which answers each line of JSON with a line
    #[arg(long, value_name = "CMD")]
    pub exec: Option<String>,
    /// Call a function in a Python, JavaScript or TypeScript file
    #[arg(long, value_name = "FILE[:FUNCTION]")]
    pub call: Option<CallTarget>,
    /// The command that runs the file of --call [default: python3 or node]
    #[arg(
        long,
        value_name = "CMD",
        requires = "call",
        conflicts_with = "exec",
        hide_short_help = true
    )]
    pub interpreter: Option<String>,
    /// How --call hands over a minefield [default: the way that suits the function]
    #[arg(
        long,
        value_name = "FORM",
        requires = "call",
        conflicts_with = "exec",
        hide_short_help = true
    )]
    pub field: Option<FieldForm>,
    /// Take each answer from free text: the first group of this pattern's last match, or the whole match
    #[arg(
        long,
        value_name = "REGEX",
        allow_hyphen_values = true,
        hide_short_help = true
    )]
    pub extract: Option<AnswerPattern>,
    /// Letter case counts, and empty cells must be as they were sent, as for --call without a signature of its own
    #[arg(long, hide_short_help = true)]
    pub exact: bool,
    #[command(flatten)]
    pub course: CourseArgs,
    /// Let an answer pass if it is right but incomplete, such as "invalid" for an error; --call may then raise any message
    #[arg(long, hide_short_help = true)]
    pub lenient: bool,
    /// How long a program may take to answer one record
    #[arg(long, value_name = "SECONDS", default_value = USUAL_TIMEOUT, value_parser = parse_seconds, hide_short_help = true)]
    pub timeout: Duration,
    /// Go on after 20 crashes or 3 timeouts
    #[arg(long, hide_short_help = true)]
    pub keep_going: bool,
    /// Save the smallest failing case as a JSON Lines record
    #[arg(
        long,
        value_name = "FILE",
        requires = "program",
        hide_short_help = true
    )]
    pub counterexample: Option<PathBuf>,
}

impl AnswerArgs {
    pub fn are_in_records(&self) -> bool {
        self.against.is_none() && self.call.is_none() && self.exec.is_none()
    }

    /// How the program is asked, if there is one.
    pub fn interface(&self, job: &impl Judge) -> anyhow::Result<Option<Interface>> {
        ensure!(
            !self.course.reads_text() || self.exec.is_some() || self.against.is_some(),
            "--each and --contest are for a program, which --exec CMD names"
        );
        if self.call.is_none() && self.exec.is_none() {
            return self.course.refuse_without_program().map(|()| None);
        }
        let mut interface = self.course.interface(self.call.is_some(), job)?;
        if self.extract.is_some() {
            let is_called_for_each_move =
                self.call.is_some() && job.syntax().has_moves_beside_board();
            ensure!(
                !interface.prints_rows() && !is_called_for_each_move,
                "--extract needs each answer as one text; use --exec CMD, with or without --each"
            );
            // Free text is not what the exercise's function returns.
            interface.signature.get_or_insert_default();
        }
        // A program that reads JSON has gridbatch's own interface, whatever its labels.
        interface
            .signature
            .take_if(|_| interface.protocol == Protocol::Lines);
        Ok(Some(interface))
    }

    pub fn compare_options(
        &self,
        interface: Option<&Interface>,
        asked_keys: Vec<&'static str>,
        read_options: &ReadOptions,
    ) -> CompareOptions {
        let of_course = self.course.compare_options(interface);
        let strictness = match interface {
            Some(interface) if self.exact => interface.protocol.exactness(),
            None if self.exact => Strictness::Exact { empty_cell: None },
            _ if self.call.is_some() => of_course.strictness,
            _ => Strictness::Tolerant,
        };
        CompareOptions {
            asked_keys,
            extractor: self.extract.clone().map(AnswerPattern::into_extractor),
            symbols: read_options.cells.symbols().clone(),
            strictness,
            are_answers_in_records: self.are_in_records(),
            is_lenient: self.lenient,
            messages: match self.call {
                Some(_) => Messages::of_exercise(self.lenient),
                None => Messages::Own,
            },
            // The correct result shows the record's empty cell, which need not be the one that was sent.
            takes_shortcuts: read_options.fast_path.is_on() && strictness == Strictness::Tolerant,
            ..of_course
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum CheckFormat {
    /// The failures, grouped by cause
    Text,
    /// A verdict for each record, as JSON
    Jsonl,
    /// A verdict for each record, as a table
    Csv,
    /// A table with tabs between its fields
    Tsv,
    /// JUnit XML, with the totals and the first 1,000 failures
    Junit,
}

impl CheckFormat {
    /// The format that `--to`, the name of the output or `--summary` stands for.
    pub fn choose(to: Option<Self>, output: &OutputArgs) -> anyhow::Result<Self> {
        let is_called_xml = output.target.extension().as_deref() == Some("xml");
        if to.map_or(is_called_xml, |to| to == Self::Junit) {
            return Ok(Self::Junit);
        }
        Ok(match output.target.format(to.map(Self::of_records))? {
            Some(OutputFormat::Csv) => Self::Csv,
            Some(OutputFormat::Tsv) => Self::Tsv,
            Some(OutputFormat::Jsonl) => Self::Jsonl,
            None if output.summary => Self::Jsonl,
            Some(OutputFormat::Text) | None => Self::Text,
        })
    }

    /// The format of its records or its summary.
    pub fn of_records(self) -> OutputFormat {
        match self {
            Self::Jsonl => OutputFormat::Jsonl,
            Self::Csv => OutputFormat::Csv,
            Self::Tsv => OutputFormat::Tsv,
            Self::Text | Self::Junit => OutputFormat::Text,
        }
    }
}
