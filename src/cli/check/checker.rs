//! A worker that judges answers which need no program to be run.

use std::ops::ControlFlow;

use super::against::{AnswerFile, ChunkAnswers, SavedAnswer};
use super::report::{JudgedAnswer, Recorder, Reporter};
use crate::games::Judge;
use crate::input::{Chunk, ChunkReader, Notice};
use crate::judge::{Comparer, Finding, Judgement, Question, Verdict, reading_fault};
use crate::output::Head;
use crate::pipeline::{FULL_BATCH, Outlet};
use crate::record::{Key, Record, Value};

#[derive(Clone)]
pub struct Checker<J: Judge> {
    pub job: J,
    pub comparer: Comparer<J>,
    pub recorder: Recorder,
}

impl<J: Judge> Checker<J> {
    /// Judges the answers that the records hold in the field with this name.
    pub fn check_field(
        &mut self,
        name: &str,
        reader: &mut ChunkReader,
        chunk: &Chunk,
        outlet: &mut Outlet<Reporter>,
    ) {
        let missing = Finding::new(
            Verdict::Error,
            "no answer in the record",
            format!(
                "the record has no {name:?}; --expected NAME, --against FILE, --exec CMD or --call FILE says where the answers are"
            ),
        );
        outlet.batch.results.begin(chunk);
        self.recorder.begin(&chunk.origin);
        let flow = reader.read(chunk, &mut |record: &Record<'_>| {
            let is_empty = |answer: &Value<'_>| answer.is_null() || answer.bytes().is_empty();
            let given = record.get(Key::EXPECTED);
            self.check(record, given, outlet, |comparer, report| match given {
                Some(given) if !is_empty(&given) || comparer.takes_empty_answer(report) => {
                    comparer.judge(record, report, given, None)
                }
                _ => Some(missing.clone()),
            })
        });
        outlet.batch.results.end(flow);
    }

    /// Judges the answers that a file has for the records.
    pub fn check_against(
        &mut self,
        file: &AnswerFile,
        reader: &mut ChunkReader,
        chunk: &Chunk,
        outlet: &mut Outlet<Reporter>,
    ) {
        let missing = Finding::wrong(
            "too few answers",
            format!("{} ends before this record", file.name),
        );
        outlet.batch.results.begin(chunk);
        self.recorder.begin(&chunk.origin);
        // Count the records first, so that the next chunk can read its answers while these are
        // judged.
        let mut heights = Vec::new();
        let _ = reader.read(chunk, &mut |record: &Record<'_>| {
            let has_cells = record.rows.iter().any(|row| !row.is_empty());
            let is_readable = record.has_board && record.fault.is_none();
            heights.push(if has_cells {
                record.rows.len()
            } else {
                usize::from(!is_readable)
            });
            ControlFlow::Continue(())
        });
        let mut answers = ChunkAnswers::claim(file, outlet.number, heights, &chunk.origin);
        let flow = reader.read(chunk, &mut |record: &Record<'_>| {
            let given = match answers.next() {
                SavedAnswer::Line(line) => Some(Value::Text(line)),
                SavedAnswer::Missing => None,
                SavedAnswer::Unreadable(failure) => {
                    outlet.batch.results.notices.push(Notice::Failure(failure));
                    return ControlFlow::Break(());
                }
            };
            self.check(record, given, outlet, |comparer, report| match given {
                Some(given) => comparer.judge(record, report, given, record.get(Key::ID)),
                None => Some(missing.clone()),
            })
        });
        outlet.batch.results.end(flow);
    }

    /// `judge` is asked only about a record that can be answered.
    fn check(
        &mut self,
        record: &Record<'_>,
        given: Option<Value<'_>>,
        outlet: &mut Outlet<Reporter>,
        judge: impl FnOnce(&mut Comparer<J>, &J::Report<'_>) -> Judgement,
    ) -> ControlFlow<()> {
        let syntax = self.job.syntax();
        let report = self.job.run(record);
        let judgement = match reading_fault(&report) {
            Some(error) => Some(Finding::bad_record(error)),
            None => judge(&mut self.comparer, &report),
        };
        let judged = JudgedAnswer {
            head: Head::of(record),
            correct: &report,
            given,
            judgement,
        };
        let question = || Question::of::<J>(record, &report, &syntax);
        self.recorder
            .record::<J>(&judged, question, &mut outlet.batch)?;
        if outlet.batch.results.output.len() >= FULL_BATCH {
            outlet.flush();
        }
        ControlFlow::Continue(())
    }
}
