//! Records and results as JSON values.

use std::io;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::vec;

use super::request::Request;
use crate::input::{ReadOptions, with_record};
use crate::output::json;
use crate::pipeline::{self, Outlet, Sink, Source};
use crate::record::{Record, Value};
use crate::rules::Error;

/// The most records that a worker takes at a time, for a quick job and a slow one.
const PORTION_LENGTH: usize = 1024;
const SLOW_PORTION_LENGTH: usize = 16;
/// Even a few records are split into this many portions for each thread, since they may be hard
/// ones.
const PORTIONS_A_THREAD: usize = 16;

/// Gives the result or the verdict for one record at a time.
pub struct Responder {
    handler: Box<dyn Handler>,
    pub options: Arc<ReadOptions>,
}

/// Takes a record and the answer to it, if one is to be judged. It appends a JSON object, and returns
/// the error that this holds, if any.
trait Handler: FnMut(&Record<'_>, Value<'_>, &mut Vec<u8>) -> Result<(), Error> + Send {
    fn boxed_clone(&self) -> Box<dyn Handler>;
}

impl<F: FnMut(&Record<'_>, Value<'_>, &mut Vec<u8>) -> Result<(), Error> + Clone + Send + 'static>
    Handler for F
{
    fn boxed_clone(&self) -> Box<dyn Handler> {
        Box::new(self.clone())
    }
}

impl Clone for Responder {
    fn clone(&self) -> Self {
        Self {
            handler: (*self.handler).boxed_clone(),
            options: Arc::clone(&self.options),
        }
    }
}

impl Responder {
    pub fn new(
        options: ReadOptions,
        handler: impl FnMut(&Record<'_>, Value<'_>, &mut Vec<u8>) -> Result<(), Error>
        + Clone
        + Send
        + 'static,
    ) -> Self {
        Self {
            handler: Box::new(handler),
            options: Arc::new(options),
        }
    }

    pub fn respond(
        &mut self,
        request: &Request,
        answer: Value<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let mut handle = |record: &Record<'_>| (self.handler)(record, answer, out);
        match request {
            Ok(json) => with_record(json, &self.options, handle),
            Err(error) => handle(&Record::failed(1, error.clone())),
        }
    }

    /// The results in order, in some JSON arrays, worked out on every core. This thread asks for an
    /// `interruption` a few times a second, and returns the first at once.
    pub fn respond_to_all<I: Send + 'static>(
        mut self,
        requests: Vec<Request>,
        interruption: impl FnMut() -> Option<I> + Send + 'static,
    ) -> io::Result<Result<Vec<Vec<u8>>, I>> {
        let threads = pipeline::threads(None).min(requests.len().max(1));
        let length = requests.len() / (threads * PORTIONS_A_THREAD);
        let most = self
            .options
            .read_size
            .map_or(PORTION_LENGTH, |_| SLOW_PORTION_LENGTH);
        let portions = Portions {
            requests: requests.into_iter(),
            length: length.clamp(1, most),
        };
        let is_over = Arc::new(AtomicBool::new(false));
        let is_abandoned = Arc::clone(&is_over);
        let work = move |portion: &Vec<Request>, outlet: &mut Outlet<Collector<_, I>>| {
            let wanted = portion
                .iter()
                .take_while(|_| !is_abandoned.load(Ordering::Relaxed));
            // On a worker, a panic would end the whole process.
            outlet.batch =
                panic::catch_unwind(AssertUnwindSafe(|| self.respond_in_array(wanted))).ok();
        };
        let collector = Collector {
            arrays: Vec::new(),
            ask: interruption,
            interruption: None,
        };
        let collector =
            pipeline::run(threads, portions, work, collector).map_err(io::Error::other)?;
        is_over.store(true, Ordering::Relaxed);
        if let Some(interruption) = collector.interruption {
            return Ok(Err(interruption));
        }
        let arrays: Option<Vec<_>> = collector.arrays.into_iter().collect();
        arrays
            .map(Ok)
            .ok_or_else(|| io::Error::other("a worker of gridbatch has panicked"))
    }

    fn respond_in_array<'r>(&mut self, requests: impl Iterator<Item = &'r Request>) -> Vec<u8> {
        let mut array = Vec::new();
        json::put_array(&mut array, requests, |out, request| {
            _ = self.respond(request, Value::NULL, out)
        });
        array
    }
}

struct Portions {
    requests: vec::IntoIter<Request>,
    length: usize,
}

impl Source for Portions {
    type Work = Vec<Request>;

    fn next(&mut self, portion: &mut Vec<Request>) -> bool {
        portion.clear();
        portion.extend(self.requests.by_ref().take(self.length));
        !portion.is_empty()
    }
}

struct Collector<F, I> {
    /// `None` stands for a portion whose worker has panicked.
    arrays: Vec<Option<Vec<u8>>>,
    ask: F,
    interruption: Option<I>,
}

impl<F: FnMut() -> Option<I> + Send + 'static, I: Send + 'static> Sink for Collector<F, I> {
    type Batch = Option<Vec<u8>>;

    fn take(&mut self, array: &mut Self::Batch) -> ControlFlow<()> {
        self.arrays.push(array.take());
        ControlFlow::Continue(())
    }

    fn tick(&mut self) -> ControlFlow<()> {
        self.interruption = (self.ask)();
        match self.interruption {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }
}
