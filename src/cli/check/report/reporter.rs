//! Opens a report, takes the verdicts in order, and ends the check.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::findings::{Failures, Findings, Quota};
use super::recorder::{Recorder, Verdicts};
use super::{judged, junit, people};
use crate::cli::check::args::CheckFormat;
use crate::cli::console::{Status, print_message};
use crate::cli::options::{InputArgs, OutputArgs};
use crate::cli::results::ResultWriter;
use crate::games::Judge;
use crate::input::{Notice, Origin};
use crate::judge::Verdict;
use crate::output::{Encoder, OutputFormat, Summary};
use crate::pipeline::Sink;
use crate::record::{Palette, Tally};

const MAX_SHOWN_PER_CAUSE: u64 = 3;
const FAILURES_IN_JUNIT: u64 = 1000;

/// `inputs` are the files that the report must not overwrite.
pub fn open(
    format: CheckFormat,
    input: &InputArgs,
    output: &OutputArgs,
    inputs: &[PathBuf],
) -> anyhow::Result<(Recorder, Reporter)> {
    let options = output.encode_options(format.of_records(), input)?;
    let shown = output.written_words(&Verdict::words())?;
    let palette = if format == CheckFormat::Junit {
        Palette::default()
    } else {
        options.palette
    };
    let (closing, quota) = match format {
        _ if output.summary => (Closing::Summary(format.of_records()), Quota::default()),
        CheckFormat::Text => (Closing::People, Quota::per_cause(MAX_SHOWN_PER_CAUSE)),
        CheckFormat::Junit => (Closing::Junit, Quota::in_all(FAILURES_IN_JUNIT)),
        CheckFormat::Jsonl | CheckFormat::Csv | CheckFormat::Tsv => {
            (Closing::Nothing, Quota::default())
        }
    };
    let encoder = (closing == Closing::Nothing).then(|| Encoder::new(format.of_records(), options));

    let mut destination = output.target.open(inputs)?;
    if let Some(encoder) = &encoder {
        // A failure shows at the next write.
        let _ = destination.write(&encoder.header(&judged::KEYS));
    }
    let console = output.console(
        &input.paths(),
        encoder.is_some() && destination.is_terminal(),
    );
    let grouper = output.grouper();
    let reporter = Reporter {
        writer: ResultWriter::new(destination, console, grouper.as_ref()),
        closing,
        quota: quota.clone(),
        palette,
        findings: Findings::default(),
        correct: Tally::default(),
    };
    let recorder = Recorder {
        encoder,
        grouper,
        shown,
        stops_at_failure: output.fail_fast,
        palette,
        full_quota: quota.clone(),
        quota,
        origin: Origin::default(),
    };
    Ok((recorder, reporter))
}

/// What is written when the records have ended.
#[derive(Clone, Copy, PartialEq)]
enum Closing {
    Nothing,
    Summary(OutputFormat),
    People,
    Junit,
}

pub struct Reporter {
    pub writer: ResultWriter,
    closing: Closing,
    quota: Quota,
    palette: Palette,
    pub findings: Findings,
    /// The words of the correct results.
    correct: Tally,
}

impl Reporter {
    pub fn remark(&mut self, remark: &'static str) {
        if !self.findings.remarks.contains(&remark) {
            self.findings.remarks.push(remark);
        }
    }

    pub fn finish<J: Judge>(self, job: &J) -> anyhow::Result<Status> {
        let Self {
            mut writer,
            closing,
            palette,
            mut findings,
            correct,
            ..
        } = self;
        if !writer.has_stopped {
            writer
                .console
                .tell(job.advice(&correct).map(|note| Notice::Note(note.into())));
        }
        if closing != Closing::People {
            writer.console.tell(
                findings
                    .remarks
                    .iter()
                    .copied()
                    .map(|note| Notice::Note(note.into())),
            );
        }
        let has_read_all = writer.console.close();
        findings.tally = writer.tally.clone();
        if !has_read_all {
            findings
                .overall_failure
                .get_or_insert("an input could not be read to its end".into());
        } else if findings.tally.records() == 0 && !writer.has_stopped {
            findings
                .overall_failure
                .get_or_insert("there were no records to check".into());
        }
        let shows_overall_failure = matches!(closing, Closing::People | Closing::Junit);
        if let Some(overall_failure) = &findings.overall_failure
            && has_read_all
            && !shows_overall_failure
        {
            print_message(overall_failure);
        }

        let status = Status::of(has_read_all, findings.is_a_pass() && !writer.has_stopped);
        let report = match closing {
            Closing::Nothing => Vec::new(),
            Closing::Summary(format) => writer.summarize(&Summary {
                words: Verdict::words().into(),
                rated: Some(Verdict::Pass.into()),
                format,
                palette,
            }),
            Closing::People => people::write(&findings, palette).into_bytes(),
            Closing::Junit => junit::write(&findings, J::NAME)?.into_bytes(),
        };
        writer.finish(&report, has_read_all)?;
        Ok(status)
    }
}

impl Sink for Reporter {
    type Batch = Verdicts;

    fn take(&mut self, verdicts: &mut Verdicts) -> ControlFlow<()> {
        let correct = std::mem::take(&mut verdicts.correct);
        if verdicts.results.are_discarded() {
            verdicts.failures = Failures::default();
        } else {
            self.correct.add(&correct);
        }
        self.findings
            .failures
            .append(&mut verdicts.failures, &mut self.quota);
        self.writer.take(&mut verdicts.results)
    }

    fn tick(&mut self) -> ControlFlow<()> {
        self.writer.tick()
    }
}
