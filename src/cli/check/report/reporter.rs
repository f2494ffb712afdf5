//! Takes the verdicts in order, and ends the check with its report.

use std::ops::ControlFlow;

use indicatif::ProgressBar;

use super::exhibit::Exhibit;
use super::failures::{CheckSummary, Failures, Quota};
use super::recorder::Verdicts;
use super::{junit, people};
use crate::cli::console::{Status, complain};
use crate::cli::results::ResultWriter;
use crate::games::Judge;
use crate::input::Notice;
use crate::judge::Verdict;
use crate::output::{OutputFormat, summary};
use crate::pipeline::Sink;
use crate::record::{Palette, Tally};

/// What is written when the records have ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Closing {
    Nothing,
    Summary(OutputFormat),
    People,
    Junit,
}

pub struct Reporter {
    writer: ResultWriter,
    closing: Closing,
    quota: Quota,
    palette: Palette,
    outcome: CheckSummary,
    /// The words of the correct results.
    correct: Tally,
}

impl Reporter {
    pub(super) fn new(
        writer: ResultWriter,
        closing: Closing,
        quota: Quota,
        palette: Palette,
    ) -> Self {
        Self {
            writer,
            closing,
            quota,
            palette,
            outcome: CheckSummary::default(),
            correct: Tally::default(),
        }
    }

    pub fn progress(&self) -> &ProgressBar {
        self.writer.console.progress()
    }

    pub fn tell(&mut self, notices: impl IntoIterator<Item = Notice>) {
        self.writer.console.tell(notices);
    }

    pub fn has_stopped(&self) -> bool {
        self.writer.has_stopped
    }

    pub fn fail_as_a_whole(&mut self, objection: String) {
        self.outcome.objection = Some(objection);
    }

    pub fn remark(&mut self, remark: &'static str) {
        if !self.outcome.remarks.contains(&remark) {
            self.outcome.remarks.push(remark);
        }
    }

    pub fn show_smallest(&mut self, exhibit: Exhibit) {
        self.outcome.smallest = Some(exhibit);
    }

    pub fn finish<J: Judge>(self, job: &J) -> anyhow::Result<Status> {
        let Self {
            mut writer,
            closing,
            palette,
            mut outcome,
            correct,
            ..
        } = self;
        if !writer.has_stopped {
            writer.console.tell(job.advice(&correct).map(Notice::note));
        }
        if closing != Closing::People {
            writer
                .console
                .tell(outcome.remarks.iter().copied().map(Notice::note));
        }
        let has_read_all = writer.console.close();
        outcome.tally = writer.tally.clone();
        if !has_read_all {
            outcome
                .objection
                .get_or_insert("an input could not be read to its end".into());
        } else if outcome.tally.records() == 0 && !writer.has_stopped {
            outcome
                .objection
                .get_or_insert("there were no records to check".into());
        }
        let shows_objection = matches!(closing, Closing::People | Closing::Junit);
        if let Some(objection) = &outcome.objection
            && has_read_all
            && !shows_objection
        {
            complain(objection);
        }

        let status = Status::of(has_read_all, outcome.is_a_pass() && !writer.has_stopped);
        let report = match closing {
            Closing::Nothing => Vec::new(),
            Closing::Summary(format) => summary(&outcome.tally, &Verdict::words(), format, palette),
            Closing::People => people::write(&outcome, palette).into_bytes(),
            Closing::Junit => junit::write(&outcome, J::NAME)?.into_bytes(),
        };
        writer.finish(&report, has_read_all)?;
        Ok(status)
    }
}

impl Sink for Reporter {
    type Batch = Verdicts;

    fn take(&mut self, verdicts: &mut Verdicts) -> ControlFlow<()> {
        let correct = std::mem::take(&mut verdicts.correct);
        if verdicts.results.are_void() {
            verdicts.failures = Failures::default();
        } else {
            self.correct.add(&correct);
        }
        self.outcome
            .failures
            .append(&mut verdicts.failures, &mut self.quota);
        self.writer.take(&mut verdicts.results)
    }

    fn tick(&mut self) -> ControlFlow<()> {
        self.writer.tick()
    }
}
