//! Records and results as JSON values, for a program in another language.

use std::io;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::vec;

use crate::games::Job;
use crate::input::{ReadOptions, with_record};
use crate::output::json;
use crate::pipeline::{self, Outlet, Sink, Source};
use crate::record::{Datum, Fields, Key, Record, Report};
use crate::rules::Error;

/// The most records that a worker takes at a time, for a quick job and a slow one.
const PORTION_LENGTH: usize = 1024;
const SLOW_PORTION_LENGTH: usize = 16;
/// Few records still make so many portions for each thread, since they may be hard ones.
const PORTIONS_A_THREAD: usize = 16;

/// A record or bare board in JSON, or why it could not be written as that.
pub type Request = Result<Vec<u8>, Error>;

/// Gives for a record what the command writes, without `line`.
///
/// ```
/// use gridbatch::engine::{Classify, Engine};
///
/// let mut responder = Engine::new(Classify::default()).responder();
/// let mut result = Vec::new();
/// responder.respond(&Ok(br#"{"id":7,"board":"XXX/OO./..."}"#.into()), &mut result)?;
/// assert_eq!(result, br#"{"id":7,"state":"win","winner":"X"}"#);
/// # Ok::<(), gridbatch::Error>(())
/// ```
#[derive(Clone)]
pub struct Responder {
    job: Box<dyn AnyJob>,
    options: Arc<ReadOptions>,
    portion_length: usize,
}

trait AnyJob: Send {
    fn put_result(&mut self, record: &Record<'_>, out: &mut Vec<u8>) -> Result<(), Error>;

    fn boxed_clone(&self) -> Box<dyn AnyJob>;
}

impl<J: Job> AnyJob for J {
    fn put_result(&mut self, record: &Record<'_>, out: &mut Vec<u8>) -> Result<(), Error> {
        let report = self.run(record);
        json::put_object(out, |members| {
            members.put("id", record.given(Key::ID).map(Datum::Input));
            report.describe(members);
        });
        report.fault().cloned().map_or(Ok(()), Err)
    }

    fn boxed_clone(&self) -> Box<dyn AnyJob> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyJob> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl Responder {
    pub(crate) fn new(job: impl Job, options: ReadOptions) -> Self {
        Self {
            portion_length: if job.is_slow() {
                SLOW_PORTION_LENGTH
            } else {
                PORTION_LENGTH
            },
            job: Box::new(job),
            options: Arc::new(options),
        }
    }

    /// A request of more bytes is `too_large`.
    pub fn max_record_size(&self) -> usize {
        self.options.limit
    }

    /// Appends the result as a JSON object. If that is an error, it is returned too.
    pub fn respond(&mut self, request: &Request, out: &mut Vec<u8>) -> Result<(), Error> {
        match request {
            Ok(json) => with_record(json, &self.options, |record| {
                self.job.put_result(record, out)
            }),
            Err(error) => self.job.put_result(&Record::failed(1, error.clone()), out),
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
        let portions = Portions {
            requests: requests.into_iter(),
            length: length.clamp(1, self.portion_length),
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
            _ = self.respond(request, out)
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
