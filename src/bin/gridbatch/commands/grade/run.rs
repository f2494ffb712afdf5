//! Grades the submissions side by side, and writes the marks.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::args::GradeArgs;
use super::feedback;
use super::grader::Grader;
use super::mark::Mark;
use super::runner::Runner;
use super::table;
use crate::commands::check::exec::Protocol;
use crate::commands::status::Status;
use crate::games::{Exercise, Rule, Suite};
use crate::output::{Format, csv, json};

impl<J: Exercise + Sync> GradeArgs<J> {
    pub fn run(self) -> anyhow::Result<Status> {
        let runner = Runner::new::<J>(self.running);
        let suite = trim(J::suite(&self.game), &self.without, runner.protocol())?;
        runner.try_interpreters(&self.files, &suite.job)?;
        let destination = self.target.open(&self.files)?;
        let pages = self
            .feedback
            .map(|folder| feedback::prepare(&folder, &self.files))
            .transpose()?;

        let rules = suite.rules();
        let grader = Grader::new(suite, runner, pages.is_some())?;
        let mut marks = grade_all(&grader, &self.files, self.target.jobs())?;
        for (mark, page) in marks.iter_mut().zip(pages.into_iter().flatten()) {
            feedback::write(mark, J::LEGEND, &page, &self.files)?;
            mark.feedback = Some(page);
        }

        let format = self.to.or(self.target.named_format());
        let output = match format.unwrap_or(Format::Text) {
            Format::Jsonl => json_lines(&marks, &rules),
            Format::Csv => sheet(&marks, &rules),
            Format::Text => table::write(&marks, &rules, self.target.palette(self.color)).into(),
        };
        destination.deliver(&output)?;
        Ok(Status::of(true, marks.iter().all(Mark::is_perfect)))
    }
}

/// The suite without the kinds that are not wanted, or that a program cannot be asked.
fn trim<J: Exercise>(
    mut suite: Suite<J>,
    without: &[String],
    protocol: Protocol,
) -> anyhow::Result<Suite<J>> {
    let names: Vec<&str> = suite.rules().iter().map(|rule| rule.name).collect();
    let without: Vec<&str> = without.iter().map(|name| name.trim()).collect();
    for name in &without {
        ensure!(
            names.contains(name),
            "--without does not know {name:?}; the kinds are {}",
            names.join(", ")
        );
    }
    suite
        .kinds
        .retain(|kind| !without.contains(&kind.rule.name));
    suite
        .open_kinds
        .retain(|kind| protocol == Protocol::Call && !without.contains(&kind.rule.name));
    ensure!(
        !suite.rules().is_empty(),
        "--without leaves no kind to grade"
    );
    Ok(suite)
}

fn grade_all<J: Exercise + Sync>(
    grader: &Grader<J>,
    files: &[PathBuf],
    jobs: usize,
) -> anyhow::Result<Vec<Mark>> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(jobs.min(files.len()))
        .build()
        .context("cannot start the threads; lower --jobs")?;
    let progress = ProgressBar::new(files.len() as u64);
    progress.tick();
    // One at a time, so that no submission has to wait behind one that hangs.
    let files = files.par_iter().with_max_len(1);
    let marks = files
        .map(|file| grader.grade(file))
        .inspect(|_| progress.inc(1));
    let marks = pool.install(|| marks.collect());
    progress.finish_and_clear();
    Ok(marks)
}

fn json_lines(marks: &[Mark], rules: &[Rule]) -> Vec<u8> {
    let mut out = Vec::new();
    for mark in marks {
        json::put_object(&mut out, |members| mark.describe(rules, members));
        out.push(b'\n');
    }
    out
}

fn sheet(marks: &[Mark], rules: &[Rule]) -> Vec<u8> {
    let mut keys = Vec::new();
    marks[0].describe(rules, &mut keys);
    let mut out = csv::row(keys);
    for mark in marks {
        csv::put_row(&mut out, |columns| mark.describe(rules, columns));
    }
    out
}
