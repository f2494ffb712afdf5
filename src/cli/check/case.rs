//! Records on their way from the workers to the program.

use std::ops::ControlFlow;

use crate::games::Judge;
use crate::input::{Chunk, ChunkReader, Notice, Origin};
use crate::judge::Question;
use crate::pipeline::{FULL_BATCH, Outlet, Sink};
use crate::record::{Key, OwnedValue, Record, Value};
use crate::runner::{Protocol, Request};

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

/// Some consecutive cases of one file.
pub struct PendingRecords<S> {
    pub origin: Origin,
    pub notices: Vec<Notice>,
    pub cases: Vec<PendingRecord<S>>,
    /// About how many bytes they take.
    pub size: usize,
}

impl<S> Default for PendingRecords<S> {
    fn default() -> Self {
        Self {
            origin: Origin::default(),
            notices: Vec::new(),
            cases: Vec::new(),
            size: size_of::<Self>(),
        }
    }
}

/// What a worker does with a chunk when a program is to answer.
pub fn collect_cases<J: Judge, K: Sink<Batch = PendingRecords<J::Subject>>>(
    job: &mut J,
    protocol: Protocol,
    reader: &mut ChunkReader,
    chunk: &Chunk,
    outlet: &mut Outlet<K>,
) {
    outlet.batch.origin = chunk.origin.clone();
    outlet.batch.notices.clone_from(&chunk.notices);
    let flow = reader.read(chunk, &mut |record: &Record<'_>| {
        let case = case(record, job, protocol);
        outlet.batch.size += size(record, &case);
        outlet.batch.cases.push(case);
        if outlet.batch.size >= FULL_BATCH {
            outlet.flush();
            outlet.batch.origin = chunk.origin.clone();
        }
        ControlFlow::Continue(())
    });
    outlet.batch.notices.extend(flow.continue_value().flatten());
}

fn case<J: Judge>(
    record: &Record<'_>,
    job: &mut J,
    protocol: Protocol,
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
        request: protocol.request::<J>(&question, &correct),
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
