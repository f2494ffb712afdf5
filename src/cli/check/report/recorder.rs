//! A worker's side of the report.

use std::ops::ControlFlow;

use super::findings::{Failures, Quota};
use super::judged::JudgedAnswer;
use super::shown_failure::ShownFailure;
use crate::engine::Results;
use crate::engine::groups::Grouper;
use crate::games::Judge;
use crate::input::Origin;
use crate::judge::{Question, Verdict};
use crate::output::Encoder;
use crate::record::{Palette, Report, Tally, WordSet};

/// What is recorded of some consecutive records.
#[derive(Default)]
pub struct Verdicts {
    pub results: Results,
    pub(super) failures: Failures,
    /// The words of the correct results.
    pub(super) correct: Tally,
}

#[derive(Clone)]
pub struct Recorder {
    /// The encoder, if each verdict is written as a record.
    pub(super) encoder: Option<Encoder>,
    pub(super) grouper: Option<Grouper>,
    /// The verdicts that `--only` lets through.
    pub(super) shown: WordSet,
    pub(super) stops_at_failure: bool,
    pub palette: Palette,
    /// Each worker may lay out this many failures in each file. That is enough, since the report
    /// keeps only the earliest of them all.
    pub(super) full_quota: Quota,
    pub(super) quota: Quota,
    pub(super) origin: Origin,
}

impl Recorder {
    /// Says where the next records are from.
    pub fn begin(&mut self, origin: &Origin) {
        if origin.is_in_same_file(&self.origin) {
            return;
        }
        self.origin = origin.clone();
        self.quota = self.full_quota.clone();
        if let Some(encoder) = &mut self.encoder {
            encoder.begin(origin.file_name());
        }
    }

    /// Takes the verdict on the next record. A break ends the check.
    pub fn record<J: Judge>(
        &mut self,
        judged: &JudgedAnswer<'_, J::Report<'_>>,
        question: impl FnOnce() -> Question<J::Subject>,
        verdicts: &mut Verdicts,
    ) -> ControlFlow<()> {
        let word = judged.word();
        verdicts.results.tally.count(word);
        if let Some(grouper) = &mut self.grouper {
            let member = grouper.member(judged.head.kept, word.slot());
            verdicts.results.members.push(member);
        }
        verdicts.correct.count(judged.correct.word());
        match (&mut self.encoder, &judged.judgement) {
            _ if !self.shown.contains(word) => {}
            (Some(encoder), _) => encoder.write(judged.head, judged, &mut verdicts.results.output),
            (None, Some(finding)) if finding.verdict != Verdict::Skipped => {
                verdicts.failures.count(&finding.cause);
                if self.quota.admit(&finding.cause) {
                    let file = self.origin.file_name();
                    let shown_failure =
                        ShownFailure::new::<J>(file, judged, finding, &question(), self.palette);
                    verdicts.failures.shown_failures.push(shown_failure);
                }
            }
            (None, _) => {}
        }
        if self.stops_at_failure && word.is_failure() {
            verdicts.results.is_last = true;
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
