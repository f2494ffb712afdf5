//! The pipeline's sink when a program answers: gathers cases into runs, and judges the replies.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::pending::{PendingRecord, PendingRecords};
use crate::cli::check::checker::Checker;
use crate::cli::check::report::{JudgedAnswer, Reporter, ShownFailure, Verdicts};
use crate::cli::destination::Destination;
use crate::games::Judge;
use crate::input::Origin;
use crate::judge::{Finding, Judgement, Verdict};
use crate::output::{Head, json};
use crate::pipeline::{FULL_BATCH, Sink};
use crate::record::{OwnedValue, Report, Tally, Value};
use crate::runner::{Failure, MAX_TIMEOUTS, Program, Replies, Reply, Symptom, shrink};

/// Cases of about this many bytes make one run. All 19,683 boards fit.
const RUN_SIZE: usize = 8 << 20;
/// If no new case comes for this long, the waiting ones are sent to the program.
const IDLE_TIME: Duration = Duration::from_millis(500);
const MAX_CRASHES: u64 = 20;

const LOSES_COUNT: &str = "The program was right only one at a time, or with fewer records: given more in \
    one run, it did not print one answer for each. It should read every line of its input.";
const KEEPS_STATE: &str = "The program got its first failing record right when asked one at a time. It may \
    carry something over from earlier records.";
const DOES_NOTHING: &str = "The program ended without printing anything. If it is a file that only \
    defines a function, use --call FILE in place of --exec.";
const DIES_WITH_MESSAGE: &str = "The program died with one of the exercise's messages. If its function \
    raises them, use --call FILE in place of --exec, which takes them as answers.";

pub struct Examiner<J: Judge> {
    program: Program,
    checker: Checker<J>,
    reporter: Reporter,
    progress: ProgressBar,
    keeps_going: bool,
    jobs: usize,
    /// The cases for the next run, and about how many bytes they take.
    waiting: Vec<(Origin, Vec<PendingRecord<J::Subject>>)>,
    waiting_size: usize,
    last_arrival: Instant,
    /// The verdicts that have not been passed to the reporter yet.
    verdicts: Verdicts,
    /// All the verdicts so far.
    tally: Tally,
    first_failure: Option<Failure<J::Subject>>,
    /// Why the check could not be made at all.
    fatal_error: Option<anyhow::Error>,
}

impl<J: Judge> Examiner<J> {
    pub fn new(
        program: Program,
        checker: Checker<J>,
        reporter: Reporter,
        keeps_going: bool,
        jobs: usize,
    ) -> Self {
        Self {
            program,
            checker,
            progress: reporter.writer.console.progress().clone(),
            reporter,
            keeps_going,
            jobs,
            waiting: Vec::new(),
            waiting_size: 0,
            last_arrival: Instant::now(),
            verdicts: Verdicts::default(),
            tally: Tally::default(),
            first_failure: None,
            fatal_error: None,
        }
    }

    /// Examines the last cases, and shrinks the first failure.
    pub fn finish(mut self, counterexample: Option<Destination>) -> anyhow::Result<Reporter> {
        if !self.reporter.writer.has_stopped && self.fatal_error.is_none() {
            let _ = self.examine_waiting();
        }
        if let Some(error) = self.fatal_error {
            return Err(error);
        }
        if let Some(failure) = self.first_failure.take()
            && self.reporter.tick().is_continue()
        {
            let record = self.show_smallest(failure);
            if let Some(file) = counterexample {
                file.deliver(&record)?;
            }
        }
        Ok(self.reporter)
    }

    /// Shrinks a failure for the report, and gives it as a line of JSON with its correct result.
    fn show_smallest(&mut self, failure: Failure<J::Subject>) -> Vec<u8> {
        self.progress.set_message("shrinking the first failure");
        let Checker {
            job,
            comparer,
            recorder,
        } = &mut self.checker;
        if failure.passes_alone(&self.program, job, comparer) {
            self.reporter.remark(KEEPS_STATE);
        }
        let Failure {
            question,
            reply,
            finding,
        } = shrink(failure, &self.program, job, comparer);
        let correct = question.solve(job);
        let judged = JudgedAnswer {
            head: Head::default(),
            correct: &correct,
            given: reply.answer(),
            judgement: Some(finding.clone()),
        };
        let shown_failure =
            ShownFailure::new::<J>("", &judged, &finding, &question, recorder.palette);
        self.reporter.findings.smallest = Some(shown_failure);

        let mut record = Vec::new();
        json::put_object(&mut record, |members| {
            question.describe(members);
            members.put_input("expected", Value::Json(&json::encode(&correct)));
        });
        record.push(b'\n');
        record
    }

    fn examine_waiting(&mut self) -> ControlFlow<()> {
        let waiting = std::mem::take(&mut self.waiting);
        self.waiting_size = 0;
        let program = self.program.clone();
        let cases = waiting.iter().flat_map(|(_, cases)| cases);
        let requests = cases.filter_map(|case| case.request.as_ref());
        let mut replies = Replies::new(&program, requests.collect(), self.jobs);
        for (origin, cases) in &waiting {
            self.checker.recorder.begin(origin);
            for case in cases {
                self.examine(case, &mut replies)?;
            }
        }
        self.flush()
    }

    fn examine(
        &mut self,
        case: &PendingRecord<J::Subject>,
        replies: &mut Replies<'_>,
    ) -> ControlFlow<()> {
        let is_skipped = self.has_given_up();
        let reply = if is_skipped || case.request.is_none() {
            None
        } else {
            Some(self.next_reply(replies)?)
        };
        let Checker {
            job,
            comparer,
            recorder,
        } = &mut self.checker;
        let correct = case.question.solve(job);
        let judgement: Judgement = match &reply {
            Some(reply) => reply.judge(&case.question, &correct, comparer),
            None if is_skipped => Some(Finding::new(Verdict::Skipped, "skipped", "")),
            None => Some(
                correct
                    .fault()
                    .map_or_else(cannot_be_asked, Finding::bad_record),
            ),
        };
        if let (None, Some(reply), Some(finding)) = (&self.first_failure, &reply, &judgement) {
            let question = case.question.clone();
            self.first_failure = Some(Failure {
                question,
                reply: reply.clone(),
                finding: finding.clone(),
            });
        }
        self.tally.count(Verdict::of(&judgement).into());

        let head = Head {
            line: case.line,
            id: case.id.as_ref().map(OwnedValue::as_value),
            kept: &case.kept(),
        };
        let judged = JudgedAnswer {
            head,
            correct: &correct,
            given: reply.as_ref().and_then(Reply::answer),
            judgement,
        };
        let flow = recorder.record::<J>(&judged, || case.question.clone(), &mut self.verdicts);
        if flow.is_break() || self.verdicts.results.output.len() >= FULL_BATCH {
            self.reporter.take(&mut self.verdicts)?;
        }
        flow
    }

    fn has_given_up(&self) -> bool {
        let has_reached_limit = self.tally.of(Verdict::Crash) >= MAX_CRASHES
            || self.tally.of(Verdict::Timeout) >= MAX_TIMEOUTS;
        has_reached_limit && !self.keeps_going
    }

    fn next_reply(&mut self, replies: &mut Replies<'_>) -> ControlFlow<(), Reply> {
        if replies.must_run() {
            self.progress
                .set_message(format!("{} checked", self.tally.records()));
            self.flush()?;
        }
        let reply = match replies.next() {
            Ok(reply) => reply,
            Err(crash) => {
                self.fatal_error = Some(self.program.failure_to_start(&crash));
                return ControlFlow::Break(());
            }
        };
        if let Reply::Crash(crash) = &reply {
            match crash.symptom {
                Some(Symptom::DoesNothing) if !self.program.has_answered() => {
                    self.reporter.remark(DOES_NOTHING)
                }
                Some(Symptom::DiesWithMessage) => self.reporter.remark(DIES_WITH_MESSAGE),
                _ => {}
            }
        }
        if replies.has_failed_without_culprit {
            self.reporter.remark(LOSES_COUNT);
        }
        ControlFlow::Continue(reply)
    }

    /// Hands the verdicts so far to the reporter. Breaks if nobody reads them any more.
    fn flush(&mut self) -> ControlFlow<()> {
        self.reporter.take(&mut self.verdicts)?;
        self.reporter.tick()
    }
}

fn cannot_be_asked() -> Arc<Finding> {
    let detail = "a contest has no way to write a garden without cells; use --each";
    Finding::new(Verdict::Error, "a record that cannot be asked", detail)
}

impl<J: Judge> Sink for Examiner<J> {
    type Batch = PendingRecords<J::Subject>;

    fn take(&mut self, batch: &mut Self::Batch) -> ControlFlow<()> {
        let (cases, bytes) = std::mem::take(&mut batch.output);
        if batch.are_discarded() {
            return ControlFlow::Continue(());
        }
        self.reporter.writer.console.tell(batch.notices.drain(..));
        if !cases.is_empty() {
            self.waiting_size += bytes;
            self.waiting.push((batch.origin.clone(), cases));
        }
        if self.waiting_size >= RUN_SIZE {
            self.examine_waiting()?;
        }
        self.last_arrival = Instant::now();
        ControlFlow::Continue(())
    }

    fn tick(&mut self) -> ControlFlow<()> {
        if self.last_arrival.elapsed() >= IDLE_TIME {
            self.examine_waiting()
        } else {
            self.flush()
        }
    }
}
