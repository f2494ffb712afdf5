//! Takes the verdicts in order, and writes them as records or gathers them for a report.

mod exhibit;
mod junit;
mod people;

use std::ops::ControlFlow;
use std::path::PathBuf;

use gridbatch::Error;

use super::answer::as_json;
use super::case::Case;
use super::finding::{Finding, Judgement};
use crate::args::{CheckFormat, OutputArgs};
use crate::console::complain;
use crate::model::{Datum, Fields, Game, Report, Tally, Value, Word, Words};
use crate::output::summary::summary;
use crate::output::{Destination, Encoder, Format, Head, Palette};
use crate::pipeline::FULL_BATCH;
use exhibit::Exhibit;

const VERDICTS: &[Word] = &[
    Word::Pass,
    Word::Fail,
    Word::Error,
    Word::Crash,
    Word::Timeout,
    Word::Skipped,
];

pub struct Verdicts {
    pub game: Game,
    form: Form,
    /// The verdicts that `--only` lets through.
    shown: Words,
    fail_fast: bool,
    is_quiet: bool,
    palette: Palette,
    tally: Tally,
    /// What fails the check without being the fault of one record.
    objection: Option<String>,
    /// What a person should know, though it fails nothing.
    remarks: Vec<&'static str>,
    /// Why the check could not be made at all.
    fatal_error: Option<anyhow::Error>,
    is_stopped: bool,
    bytes: Vec<u8>,
    destination: Destination,
}

enum Form {
    /// With the file that the last record was from.
    Records(Encoder, Option<String>),
    Summary(Format),
    People(people::Report),
    Junit(junit::Report),
}

impl Verdicts {
    pub fn new(
        to: CheckFormat,
        output: &OutputArgs,
        game: Game,
        paths: &[PathBuf],
        destination: Destination,
    ) -> anyhow::Result<Self> {
        let format = match to {
            CheckFormat::Jsonl => Format::Jsonl,
            CheckFormat::Csv => Format::Csv,
            CheckFormat::Text | CheckFormat::Junit => Format::Text,
        };
        let (shape, mut bytes) = (output.shape(format, game, paths)?, Vec::new());
        let palette = if to == CheckFormat::Junit {
            Palette::default()
        } else {
            shape.palette
        };
        let form = match to {
            _ if output.summary => Form::Summary(format),
            CheckFormat::Text => Form::People(people::Report::default()),
            CheckFormat::Junit => Form::Junit(junit::Report::default()),
            CheckFormat::Jsonl | CheckFormat::Csv => {
                let (encoder, mut keys) = (Encoder::new(format, shape), Vec::new());
                Verdict {
                    finding: None,
                    given: None,
                    correct: b"",
                }
                .result(&mut keys);
                bytes = encoder.header(&keys);
                Form::Records(encoder, None)
            }
        };
        let (shown, fail_fast, tally) = (
            output.written(VERDICTS)?,
            output.fail_fast,
            Tally::default(),
        );
        Ok(Self {
            game,
            form,
            shown,
            fail_fast,
            is_quiet: output.quiet,
            palette,
            tally,
            objection: None,
            remarks: Vec::new(),
            fatal_error: None,
            is_stopped: false,
            bytes,
            destination,
        })
    }

    pub fn go_to_terminal(&self) -> bool {
        matches!(self.form, Form::Records(..)) && self.destination.is_terminal()
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Takes the verdict on the next record. A break ends the check.
    pub fn give(
        &mut self,
        case: &Case<'_>,
        given: Option<Value<'_>>,
        judgement: Judgement,
    ) -> ControlFlow<()> {
        let verdict = Verdict {
            finding: judgement.as_deref(),
            given,
            correct: case.correct,
        };
        let word = verdict.word();
        self.tally.count(word);
        match (&mut self.form, verdict.finding) {
            _ if !self.shown.contains(word) => {}
            (Form::Records(encoder, file), _) => {
                if file.as_deref() != Some(case.file) {
                    encoder.begin(file.insert(case.file.to_owned()));
                }
                encoder.write(
                    Head {
                        line: case.line,
                        id: case.id,
                        kept: &case.kept,
                    },
                    &verdict,
                    &mut self.bytes,
                );
            }
            _ if word == Word::Skipped => {}
            (Form::People(report), Some(finding)) => {
                report.add(finding, || Exhibit::new(case, given, finding, self.palette))
            }
            (Form::Junit(report), Some(finding)) => {
                report.add(finding, || Exhibit::new(case, given, finding, self.palette))
            }
            _ => {}
        }
        if self.fail_fast && word.is_error() {
            return self.stop();
        }
        if self.bytes.len() >= FULL_BATCH {
            self.flush()
        } else {
            ControlFlow::Continue(())
        }
    }

    pub fn show_smallest(&mut self, case: &Case<'_>, given: Option<Value<'_>>, finding: &Finding) {
        let exhibit = Some(Exhibit::new(case, given, finding, self.palette));
        match &mut self.form {
            Form::People(report) => report.smallest = exhibit,
            Form::Junit(report) => report.smallest = exhibit,
            Form::Records(..) | Form::Summary(_) => {}
        }
    }

    /// Fails the check as a whole.
    pub fn object(&mut self, objection: String) {
        self.objection = Some(objection);
    }

    pub fn remark(&mut self, remark: &'static str) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    /// Ends the check with an error in place of its report.
    pub fn abort(&mut self, error: anyhow::Error) -> ControlFlow<()> {
        self.fatal_error = Some(error);
        self.stop()
    }

    pub fn is_aborted(&self) -> bool {
        self.fatal_error.is_some()
    }

    pub fn stop(&mut self) -> ControlFlow<()> {
        self.is_stopped = true;
        ControlFlow::Break(())
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn flush(&mut self) -> ControlFlow<()> {
        let flow = self.destination.write(&self.bytes);
        self.bytes.clear();
        if flow.is_break() { self.stop() } else { flow }
    }

    /// Flushes, and breaks if nobody reads the verdicts any more.
    pub fn watch(&mut self) -> ControlFlow<()> {
        self.flush()?;
        if self.destination.watch().is_break() {
            self.stop()
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Writes the report, and says whether the check passed.
    pub fn finish(mut self, read_all: bool) -> anyhow::Result<bool> {
        if let Some(error) = self.fatal_error {
            return Err(error);
        }
        if !matches!(self.form, Form::People(_)) && !self.is_quiet {
            self.remarks
                .iter()
                .for_each(|remark| complain(&format!("note: {remark}")));
        }
        let objection = match self.objection {
            None if !read_all => Some("an input could not be read to its end".into()),
            None if self.tally.records() == 0 && !self.is_stopped => {
                Some("there were no records to check".into())
            }
            objection => objection,
        };
        if read_all && matches!(self.form, Form::Records(..) | Form::Summary(_)) {
            objection
                .as_deref()
                .inspect(|objection| complain(objection));
        }
        self.bytes.extend(match self.form {
            Form::Records(..) => Vec::new(),
            Form::Summary(format) => summary(&self.tally, VERDICTS, format, self.palette),
            Form::People(report) => report
                .write(
                    &self.tally,
                    &self.remarks,
                    objection.as_deref(),
                    self.palette,
                )
                .into_bytes(),
            Form::Junit(report) => {
                report.write(&self.tally, &self.remarks, objection.as_deref(), self.game)?
            }
        });
        let is_whole =
            self.destination.write(&self.bytes).is_continue() && read_all && !self.is_stopped;
        self.destination.finish(is_whole)?;
        Ok(!self.is_stopped && objection.is_none() && self.tally.errors() == 0)
    }
}

/// A verdict as an output record.
struct Verdict<'a> {
    finding: Option<&'a Finding>,
    given: Option<Value<'a>>,
    correct: &'a [u8],
}

impl Report for Verdict<'_> {
    fn word(&self) -> Word {
        self.finding.map_or(Word::Pass, |finding| finding.verdict)
    }

    fn result(&self, fields: &mut impl Fields) {
        let failed = self.word() == Word::Fail;
        // A line from a program becomes JSON again if it is JSON.
        let json = self
            .given
            .filter(|given| failed && matches!(given, Value::Text(_)))
            .and_then(as_json)
            .map(|json| json.to_string());
        let given = json
            .as_ref()
            .map(|json| Value::Json(json.as_bytes()))
            .or(self.given)
            .unwrap_or(Value::Json(b"null"));
        let detail = self
            .finding
            .map(|finding| finding.detail.as_bytes())
            .filter(|detail| !detail.is_empty());
        fields.put("verdict", Some(Datum::Word(self.word().name())));
        fields.put("given", failed.then_some(Datum::Input(given)));
        fields.put(
            "correct",
            failed.then_some(Datum::Input(Value::Json(self.correct))),
        );
        fields.put("detail", detail.map(Value::Text).map(Datum::Input));
    }

    /// A verdict has no `error` columns.
    fn describe(&self, fields: &mut impl Fields) {
        self.result(fields);
    }

    fn memo(&self) -> Option<usize> {
        self.finding.is_none().then_some(0)
    }

    fn fault(&self) -> Option<&Error> {
        None
    }

    fn extras(&self, _: &mut impl Fields) {}

    fn headline(&self) -> Option<String> {
        None
    }
}
