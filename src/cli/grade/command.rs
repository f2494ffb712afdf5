//! Takes the options, grades the submissions side by side, and writes the marks.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::assessment::Assessment;
use super::class::Class;
use super::delivery::DeliveryArgs;
use super::feedback::PageWriter;
use super::grader::{Grader, MarkOptions};
use super::marking::mark;
use super::pages::is_zip;
use super::points::Points;
use super::runner::{Runner, RunningArgs};
use super::selection::Selection;
use super::submission::Submission;
use super::weights::Weights;
use crate::cli::console::{Status, step_bar};
use crate::cli::course::CourseArgs;
use crate::cli::games::SuiteArgs;
use crate::games::Exercise;
use crate::judge::{CompareOptions, Comparer, Messages, Shape};
use crate::phrases::Phrase;
use crate::runner::Interface;

#[derive(Args)]
pub struct GradeArgs<G: SuiteArgs> {
    /// The submissions: files with a function, or with --each or --contest whole programs
    #[arg(value_name = "FILE", required_unless_present = "class")]
    files: Vec<PathBuf>,
    /// In place of files: a folder or a zip with an entry for each student, as from Moodle or Canvas
    #[arg(long, value_name = "PATH", conflicts_with = "files")]
    class: Option<PathBuf>,
    /// Also give each mark as a share of N points
    #[arg(long, value_name = "N")]
    points: Option<Points>,
    /// Count these kinds N times in the mark, and the others once
    #[arg(
        long,
        value_name = "KIND=N,...",
        value_delimiter = ',',
        hide_short_help = true
    )]
    weights: Vec<String>,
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
    #[command(flatten)]
    delivery: DeliveryArgs,
}

impl<J: Exercise + Sync, G: SuiteArgs<Exercise = J>> GradeArgs<G> {
    pub fn run(self) -> anyhow::Result<Status> {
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
        let rules = suite.rules();
        let weights = Weights::parse(&self.weights, &rules)?;
        let class = match &self.class {
            Some(path) => {
                self.delivery.refuse_files_in(path)?;
                let obstacle = |file: &Path| self.running.obstacle::<J>(file, &interface);
                Class::unpack(path, self.delivery.feedback.as_deref(), obstacle)?
            }
            None => {
                refuse_whole_class(&self.files, &self.running)?;
                Class::of_files(self.files)?
            }
        };
        let runner = Runner::new::<J>(self.running, interface, &class, &self.delivery.own_files())?;
        let delivery = self.delivery.open(&class)?;

        let terms = MarkOptions {
            required: selection.with,
            gives_feedback: self.delivery.feedback.is_some(),
            worth: self.points,
            weights,
        };
        let grader = Grader::new(suite, runner, comparer, terms)?;
        let mut marks = grade_all(&grader, &class.submissions, self.delivery.target.jobs())?;
        let writer = PageWriter {
            locale: self.delivery.lang,
            legend,
            untested: J::UNTESTED,
        };
        delivery.deliver(&mut marks, &rules, &writer)?;
        Ok(Status::of(true, marks.iter().all(Assessment::is_perfect)))
    }
}

/// Refuses a lone folder or zip. The user has forgotten `--class`, and a mark of 0 would hide that.
fn refuse_whole_class(files: &[PathBuf], running: &RunningArgs) -> anyhow::Result<()> {
    let ([only], None) = (files, &running.exec) else {
        return Ok(());
    };
    ensure!(
        !only.is_dir() && !is_zip(only),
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
    grader: &'s Grader<J>,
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
