//! Records on their way from the workers to the program.

use std::ops::ControlFlow;

use crate::engine::Results;
use crate::games::Judge;
use crate::input::{Chunk, ChunkReader};
use crate::judge::Question;
use crate::pipeline::{FULL_BATCH, Outlet, Sink};
use crate::record::{Key, OwnedValue, Record, Value};
use crate::runner::{Interface, Request};

pub struct PendingRecord<S> {
    pub line: u64,
    pub id: Option<OwnedValue>,
    kept: Vec<(String, OwnedValue)>,
    pub question: Question<S>,
    /// `None` if the question cannot be put to the program.
    pub request: Option<Request>,
}

impl<S> PendingRecord<S> {
    pub fn kept(&self) -> Vec<(&str, Value<'_>)> {
        self.kept
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_value()))
            .collect()
    }
}

/// Some consecutive records of one file, and about how many bytes they take.
pub type PendingRecords<S> = Results<(Vec<PendingRecord<S>>, usize)>;

/// What a worker does with a chunk when a program is to answer.
pub fn collect_cases<J: Judge, K: Sink<Batch = PendingRecords<J::Subject>>>(
    job: &mut J,
    interface: &Interface,
    reader: &mut ChunkReader,
    chunk: &Chunk,
    outlet: &mut Outlet<K>,
) {
    outlet.batch.begin(chunk);
    let flow = reader.read(chunk, &mut |record: &Record<'_>| {
        let case = case(record, job, interface);
        let (cases, bytes) = &mut outlet.batch.output;
        *bytes += size(record, &case);
        cases.push(case);
        if *bytes >= FULL_BATCH {
            outlet.flush();
        }
        ControlFlow::Continue(())
    });
    outlet.batch.end(flow);
}

fn case<J: Judge>(
    record: &Record<'_>,
    job: &mut J,
    interface: &Interface,
) -> PendingRecord<J::Subject> {
    let syntax = job.syntax();
    let correct = job.run(record);
    let question = Question::of::<J>(record, &correct, &syntax);
    PendingRecord {
        line: record.line,
        id: record.get(Key::ID).map(OwnedValue::from),
        kept: record
            .kept
            .iter()
            .map(|&(name, value)| (name.to_owned(), value.into()))
            .collect(),
        request: interface.request::<J>(&question, &correct),
        question,
    }
}

fn size<S>(record: &Record<'_>, case: &PendingRecord<S>) -> usize {
    let id = record.get(Key::ID).map_or(0, |id| id.bytes().len());
    let kept: usize = record
        .kept
        .iter()
        .map(|(name, value)| name.len() + value.bytes().len())
        .sum();
    let input = case
        .request
        .as_ref()
        .map_or(0, |request| request.input.len());
    // The question is about as large as the input that is made from it.
    size_of::<PendingRecord<S>>() + id + kept + 2 * input
}
