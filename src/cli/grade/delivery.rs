//! Where the marks and the pages go. All of it is opened before any grading, so that a fault shows at once.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::{Args, ColorChoice};

use super::assessment::Assessment;
use super::class::Class;
use super::feedback::PageWriter;
use super::pages::{Pages, is_zip};
use super::roster::Roster;
use super::{sheet, table};
use crate::cli::console::print_message;
use crate::cli::destination::Destination;
use crate::cli::options::TargetArgs;
use crate::games::Rule;
use crate::output::OutputFormat;
use crate::phrases::Locale;
use crate::sys::folder_of;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct DeliveryArgs {
    /// Write a page for each student: into a folder, into NAME.zip, or with - to the screen
    #[arg(long, value_name = "PATH")]
    pub feedback: Option<PathBuf>,
    /// The language of those pages
    #[arg(long, default_value = "en")]
    pub lang: Locale,
    /// Write this CSV from Moodle or Canvas, with the marks in its --column
    #[arg(long, value_name = "FILE", requires_all = ["class", "column"], conflicts_with_all = ["to", "files"])]
    roster: Option<PathBuf>,
    /// The column of --roster that gets each student's points, or else their score
    #[arg(long, value_name = "NAME", requires = "roster", hide_short_help = true)]
    column: Option<String>,
    /// The format of the marks [default: text, or what the name of -o says]
    #[arg(long, value_name = "FORMAT", hide_short_help = true)]
    to: Option<OutputFormat>,
    /// When the table has colour
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        hide_short_help = true
    )]
    color: ColorChoice,
    #[command(flatten)]
    pub target: TargetArgs,
}

pub struct Delivery<'a> {
    args: &'a DeliveryArgs,
    format: OutputFormat,
    roster: Option<Roster>,
    /// Where the marks go. `None` if the pages take their place on the screen.
    sheet: Option<Destination>,
    pages: Option<Pages>,
}

impl DeliveryArgs {
    /// The files and folders that no solution may read.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let files = [&self.target.output, &self.feedback, &self.roster];
        files.into_iter().flatten().cloned().collect()
    }

    /// A file there could replace a submission, and would be taken for a student.
    pub fn refuse_files_in(&self, class: &Path) -> anyhow::Result<()> {
        let Some(class) = class.canonicalize().ok().filter(|class| class.is_dir()) else {
            return Ok(());
        };
        let zip = self.feedback.as_ref().filter(|path| is_zip(path));
        let files = self.target.output.iter().chain(zip).chain(&self.roster);
        for file in files.filter(|&file| file != "-") {
            let real = file
                .canonicalize()
                .or_else(|_| folder_of(file).canonicalize());
            ensure!(
                !real.is_ok_and(|real| real.starts_with(&class)),
                "{}: it is inside the class's folder, which is also an input; put it beside that",
                file.display()
            );
        }
        Ok(())
    }

    pub fn open(&self, class: &Class) -> anyhow::Result<Delivery<'_>> {
        let format = self.target.format(self.to)?.unwrap_or(OutputFormat::Text);
        let inputs = [&class.sources, self.roster.as_slice()].concat();
        let roster = self.roster.as_ref().zip(self.column.as_ref());
        let roster = roster.map(|(path, column)| Roster::read(path, column, &class.submissions));
        let roster = roster.transpose()?;

        let has_pages_on_screen = self.feedback.as_ref().is_some_and(|path| path == "-");
        let has_sheet = !(has_pages_on_screen && self.target.goes_to_stdout());
        ensure!(
            has_sheet || format == OutputFormat::Text && roster.is_none(),
            "--feedback - takes the place of the marks on the screen; write those to a file with -o FILE"
        );
        let sheet = has_sheet.then(|| self.target.open(&inputs)).transpose()?;
        let open_pages = |path| Pages::open(path, &class.submissions, &inputs);
        Ok(Delivery {
            args: self,
            format,
            roster,
            sheet,
            pages: self.feedback.as_deref().map(open_pages).transpose()?,
        })
    }
}

impl Delivery<'_> {
    /// `rules` are those of the suite.
    pub fn deliver(
        mut self,
        marks: &mut [Assessment<'_>],
        rules: &[Rule],
        writer: &PageWriter,
    ) -> anyhow::Result<()> {
        if self.roster.is_some() {
            refuse_class_that_cannot_run(marks)?;
        }
        if let Some(pages) = self.pages.take() {
            let texts: Vec<String> = marks.iter().map(|mark| writer.page(mark)).collect();
            for (mark, page) in marks.iter_mut().zip(pages.deliver(&texts)?) {
                mark.feedback = Some(page);
            }
        }
        if let Some(sheet) = self.sheet.take() {
            sheet.deliver(&self.encode(marks, rules))?;
        }
        if self.roster.is_some() {
            // A roster has no column for what the teacher should read before uploading it.
            table::remarks(marks).for_each(|remark| print_message(&format!("note: {remark}")));
        } else if matches!(marks, [only] if !only.is_perfect())
            && self.args.feedback.is_none()
            && io::stdout().is_terminal()
        {
            print_message("note: --feedback - shows each mistake with an example");
        }
        Ok(())
    }

    fn encode(&self, marks: &[Assessment<'_>], rules: &[Rule]) -> Vec<u8> {
        if let Some(roster) = &self.roster {
            return roster.with_marks(marks);
        }
        let DeliveryArgs { target, color, .. } = self.args;
        match self.format {
            OutputFormat::Jsonl => sheet::json_lines(marks, rules),
            OutputFormat::Csv | OutputFormat::Tsv => {
                let rows = sheet::rows(marks, rules, self.format.table());
                let is_of_class = marks[0].submission.student.is_some();
                if is_of_class && !target.goes_to_stdout() {
                    sheet::for_spreadsheets(rows)
                } else {
                    rows
                }
            }
            OutputFormat::Text => table::write(marks, rules, target.palette(*color)).into(),
        }
    }
}

/// A class in which nobody's work runs points to a wrong option, and its zeros must not be uploaded.
fn refuse_class_that_cannot_run(marks: &[Assessment<'_>]) -> anyhow::Result<()> {
    ensure!(
        marks.len() < 2 || marks.iter().any(|mark| mark.error.is_none()),
        "nobody's work can be run, so no marks were written. The first cause: {}. To see them all, leave out --roster and --column",
        table::remarks(marks).next().unwrap_or_default()
    );
    Ok(())
}
