//! Takes the options, grades the submissions side by side, and writes the marks.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::{Args, ColorChoice};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::assessment::Assessment;
use super::class::Class;
use super::feedback::PageWriter;
use super::grader::{Grader, Terms};
use super::marking::mark;
use super::points::Points;
use super::runner::{Runner, RunningArgs};
use super::selection::Selection;
use super::submission::Submission;
use super::{page_names, sheet, table};
use crate::cli::console::{Status, step_bar};
use crate::cli::course::CourseArgs;
use crate::cli::files::extension;
use crate::cli::games::SuiteArgs;
use crate::cli::options::TargetArgs;
use crate::games::Exercise;
use crate::judge::{CompareOptions, Comparer, Messages, Shape};
use crate::output::OutputFormat;
use crate::phrases::{Locale, Phrase};
use crate::runner::Interface;
use crate::sys::folder_of;

#[derive(Args)]
pub struct GradeArgs<G: SuiteArgs> {
    /// The submissions: files with a function, or with --each or --contest whole programs
    #[arg(value_name = "FILE", required_unless_present = "class")]
    files: Vec<PathBuf>,
    /// In place of files: a folder or a zip with an entry for each student, as from Moodle or Canvas
    #[arg(long, value_name = "PATH", conflicts_with = "files")]
    class: Option<PathBuf>,
    /// Also give each mark as a share of so many points
    #[arg(long, value_name = "N")]
    points: Option<Points>,
    /// Leave out these kinds, which the course did not ask for
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    without: Vec<String>,
    /// Ask these kinds also where the language or the course's signature leaves them out
    #[arg(
        long,
        value_name = "KIND,...",
        value_delimiter = ',',
        hide_short_help = true
    )]
    with: Vec<String>,
    /// Take any message for an error
    #[arg(long)]
    lenient: bool,
    #[command(flatten)]
    game: G,
    #[command(flatten, next_help_heading = "A course's own signature")]
    course: CourseArgs,
    #[command(flatten)]
    running: RunningArgs,
    /// Write a page for the author of each submission into this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    feedback: Option<PathBuf>,
    /// The language of those pages
    #[arg(long, default_value = "en", help_heading = "Output")]
    lang: Locale,
    /// The format of the marks [default: text, or what the name of -o says]
    #[arg(
        long,
        value_name = "FORMAT",
        help_heading = "Output",
        hide_short_help = true
    )]
    to: Option<OutputFormat>,
    /// When the table has colour
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Output",
        hide_short_help = true
    )]
    color: ColorChoice,
    #[command(flatten, next_help_heading = "Output")]
    target: TargetArgs,
}

impl<J: Exercise + Sync, G: SuiteArgs<Exercise = J>> GradeArgs<G> {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = self.target.format(self.to)?.unwrap_or(OutputFormat::Text);
        self.running.require_placeholder()?;
        let mut suite = self.game.suite();
        suite.job = self.course.job(suite.job)?;
        let is_function = self.running.exec.is_none() && !self.course.reads_text();
        let interface = self.course.interface(is_function, &suite.job)?;
        refuse_unknown_width(&interface, &suite.job)?;
        let options = CompareOptions {
            messages: Messages::of_exercise(self.lenient),
            takes_shortcuts: true,
            ..self.course.compare_options(Some(&interface))
        };
        let comparer = Comparer::new(&mut suite.job, options)?;
        let selection = Selection::new(&suite, &self.with, &self.without)?;
        selection.trim(&mut suite, &interface, comparer.has_label_for_an_error())?;
        let legend = match interface.signature {
            Some(_) if J::LEGEND == Phrase::DotIsSpace => Phrase::DotIsEmpty,
            _ => J::LEGEND,
        };
        let outputs = [self.target.output.clone(), self.feedback.clone()];
        let outputs: Vec<PathBuf> = outputs.into_iter().flatten().collect();
        let class = match &self.class {
            Some(path) => {
                refuse_sheet_in_class(path, self.target.output.as_deref())?;
                let obstacle = |file: &Path| self.running.obstacle::<J>(file, &interface);
                Class::unpack(path, self.feedback.as_deref(), obstacle)?
            }
            None => {
                refuse_whole_class(&self.files, &self.running)?;
                Class::of_files(self.files)?
            }
        };
        let runner = Runner::new::<J>(self.running, interface, &class, &outputs)?;
        let destination = self.target.open(&class.sources)?;
        let pages = self
            .feedback
            .map(|folder| page_names::prepare(&folder, &class.submissions, &class.sources))
            .transpose()?;

        let rules = suite.rules();
        let terms = Terms {
            required: selection.with,
            gives_feedback: pages.is_some(),
            worth: self.points,
        };
        let grader = Grader::new(suite, runner, comparer, terms)?;
        let mut marks = grade_all(&grader, &class.submissions, self.target.jobs())?;
        let writer = PageWriter {
            locale: self.lang,
            legend,
            untested: J::UNTESTED,
        };
        for (mark, page) in marks.iter_mut().zip(pages.into_iter().flatten()) {
            writer.write(mark, &page)?;
            mark.feedback = Some(page);
        }

        let output = match format {
            OutputFormat::Jsonl => sheet::json_lines(&marks, &rules),
            OutputFormat::Csv | OutputFormat::Tsv => {
                let rows = sheet::rows(&marks, &rules, format.table());
                if self.class.is_some() && !self.target.goes_to_stdout() {
                    sheet::for_spreadsheets(rows)
                } else {
                    rows
                }
            }
            OutputFormat::Text => {
                table::write(&marks, &rules, self.target.palette(self.color)).into()
            }
        };
        destination.deliver(&output)?;
        Ok(Status::of(true, marks.iter().all(Assessment::is_perfect)))
    }
}

/// The sheet could replace a submission there, and would be a student the next time.
fn refuse_sheet_in_class(class: &Path, sheet: Option<&Path>) -> anyhow::Result<()> {
    let Some((sheet, class)) = sheet
        .filter(|&sheet| sheet != "-")
        .zip(class.canonicalize().ok())
    else {
        return Ok(());
    };
    let real = sheet
        .canonicalize()
        .or_else(|_| folder_of(sheet).canonicalize());
    ensure!(
        !class.is_dir() || !real.is_ok_and(|real| real.starts_with(&class)),
        "{}: it is inside the class's folder, which is also an input; write it beside that",
        sheet.display()
    );
    Ok(())
}

/// A lone folder or zip has no function to call, and is nobody's mark of 0.
fn refuse_whole_class(files: &[PathBuf], running: &RunningArgs) -> anyhow::Result<()> {
    let ([only], None) = (files, &running.exec) else {
        return Ok(());
    };
    let is_zip = extension(only).is_some_and(|ending| ending == "zip");
    ensure!(
        !only.is_dir() && !is_zip,
        "{}: it is no solution; to grade the students in it, put --class before it",
        only.display()
    );
    Ok(())
}

fn refuse_unknown_width(interface: &Interface, job: &impl Exercise) -> anyhow::Result<()> {
    let is_flat = interface
        .signature
        .as_ref()
        .is_some_and(|signature| signature.shape == Shape::Flat);
    ensure!(
        !is_flat || job.syntax().size.is_some(),
        "one list does not say how wide a garden is; use --shape cells"
    );
    Ok(())
}

fn grade_all<'s, J: Exercise + Sync>(
    grader: &Grader<J>,
    submissions: &'s [Submission],
    jobs: usize,
) -> anyhow::Result<Vec<Assessment<'s>>> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(jobs.min(submissions.len()))
        .build()
        .context("cannot start the threads; lower --jobs")?;
    let progress = step_bar("grading", submissions.len());
    let grade = |submission: &'s Submission| {
        let mark = mark(grader, submission).context(submission.shown.clone())?;
        if !mark.is_perfect() {
            require_disk_space()?;
        }
        anyhow::Ok(mark)
    };
    // One at a time, so that no submission has to wait behind one that hangs.
    let each = submissions.par_iter().with_max_len(1);
    let marks = each.map(grade).inspect(|_| progress.inc(1));
    let mut marks: Vec<Assessment<'s>> = pool.install(|| marks.collect::<anyhow::Result<_>>())?;
    // Whoever may have lost time to a classmate is graded again, alone.
    for mark in &mut marks {
        if mark.was_held_up && pool.current_num_threads() > 1 {
            *mark = grade(mark.submission)?;
        }
    }
    Ok(marks)
}

/// A full disk makes a right solution crash, which must not pass for its mark.
fn require_disk_space() -> anyhow::Result<()> {
    const TRIAL_BYTES: usize = 64 << 10;
    let written = tempfile::tempfile().and_then(|mut file| file.write_all(&vec![0; TRIAL_BYTES]));
    written.context("the temporary folder cannot be written")
}
