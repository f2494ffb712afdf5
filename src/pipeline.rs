//! An ordered, bounded parallel map. It knows no game and no format.
//!
//! Each worker takes the next piece of work, fills its own batch, and hands it to the sink when
//! its turn comes. A worker that finishes early parks its batch and goes on, until a few are
//! parked. So memory is a small multiple of the number of workers, however slow the sink is.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use rayon::ThreadPoolBuilder;

/// Hands out the pieces of work in order. Only one worker at a time calls it.
pub trait Source: Send + 'static {
    type Work: Default;

    /// Replaces `work` with the next piece, and says whether there was one.
    fn next(&mut self, work: &mut Self::Work) -> bool;

    /// Whether the piece is so large that no other should be in memory beside it.
    fn is_heavy(_: &Self::Work) -> bool {
        false
    }

    /// How many finished batches may wait for an earlier piece, before their workers do too.
    fn max_parked(&self) -> usize {
        USUAL_PARKED
    }
}

/// Where batches go, in order. A break ends the run.
pub trait Sink: Send + 'static {
    type Batch: Default + Send;

    /// Takes what is in `batch`, and leaves it empty for reuse.
    fn take(&mut self, batch: &mut Self::Batch) -> ControlFlow<()>;

    /// Called a few times a second, also while the source is silent.
    fn tick(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// A batch of about this many bytes is worth handing over before its work is done.
pub const FULL_BATCH: usize = 1 << 20;

pub const USUAL_PARKED: usize = 4;
/// How long a worker spins for the source's lock. It is about as long as one read, and shorter than
/// going to sleep and waking.
const SPIN_TIME: Duration = Duration::from_micros(60);
const TICK: Duration = Duration::from_millis(100);

/// More threads than this only cost memory.
const MAX_JOBS: usize = 256;

/// The number of threads: as many as are wanted, or else one for each core.
pub fn threads(wanted: Option<NonZero<usize>>) -> usize {
    let threads = wanted.or_else(|| std::thread::available_parallelism().ok());
    threads.map_or(1, NonZero::get).min(MAX_JOBS)
}

/// Runs a copy of `worker` on each of `jobs` threads, and gives the sink back at the end.
pub fn run<S: Source, K: Sink>(
    jobs: usize,
    source: S,
    worker: impl FnMut(&S::Work, &mut Outlet<K>) + Clone + Send + 'static,
    sink: K,
) -> anyhow::Result<K> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(jobs)
        .build()
        .context("cannot start the threads; lower --jobs")?;
    let max_parked = source.max_parked();
    let supply = Arc::new(Mutex::new(Supply { source, taken: 0 }));
    let shared = Arc::new(Turnstile::new(Queue {
        sink: Some(sink),
        is_stopped: false,
        turn: 0,
        parked: BTreeMap::new(),
        max_parked,
        spare: Vec::new(),
    }));
    let (stop, stops) = mpsc::channel();
    for _ in 0..jobs {
        let supply = Arc::clone(&supply);
        let worker = worker.clone();
        let mut outlet = Outlet {
            batch: K::Batch::default(),
            number: 0,
            shared: Arc::clone(&shared),
            stop: stop.clone(),
        };
        // The outlet outlives the worker, so that the run ends only once the workers have tidied up.
        pool.spawn(move || work(&supply, worker, &mut outlet));
    }
    drop(stop);

    // The workers are never joined: one of them may wait for input that never comes.
    loop {
        let is_running = stops.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout);
        let mut queue = lock(&shared.value);
        if !is_running || queue.call_sink(Sink::tick).is_break() {
            queue.is_stopped = true;
            return queue.sink.take().context("the run ended twice");
        }
    }
}

struct Supply<S> {
    source: S,
    /// How many pieces of work have been taken, which is the number of the next.
    taken: u64,
}

fn work<S: Source, K: Sink>(
    supply: &Mutex<Supply<S>>,
    mut worker: impl FnMut(&S::Work, &mut Outlet<K>),
    outlet: &mut Outlet<K>,
) {
    let mut work = S::Work::default();
    loop {
        let mut supply = spin_lock(supply);
        if !supply.source.next(&mut work) {
            return;
        }
        outlet.number = supply.taken;
        supply.taken += 1;
        if S::is_heavy(&work) {
            // The others wait for the supply until the piece has been freed.
            worker(&std::mem::take(&mut work), outlet);
            drop(supply);
        } else {
            drop(supply);
            worker(&work, outlet);
        }
        if outlet.finish().is_break() {
            return;
        }
    }
}

/// A worker's end of the pipeline.
pub struct Outlet<K: Sink> {
    pub batch: K::Batch,
    /// The position of the current piece of work among all the pieces, from 0.
    pub number: u64,
    shared: Arc<Turnstile<Queue<K>>>,
    stop: Sender<()>,
}

impl<K: Sink> Outlet<K> {
    /// Waits for this worker's turn, and hands over the batch so far.
    #[cold]
    pub fn flush(&mut self) {
        let mut queue = self
            .shared
            .enter_when(|queue| queue.is_open_to(self.number));
        if queue
            .call_sink(|sink| sink.take(&mut self.batch))
            .is_break()
        {
            self.batch = K::Batch::default();
            self.stop.send(()).ok();
        }
    }

    /// Hands over or parks the last batch of a piece of work. Breaks if the run has stopped.
    fn finish(&mut self) -> ControlFlow<()> {
        let mut queue = self.shared.enter_when(|queue| {
            queue.is_open_to(self.number) || queue.parked.len() < queue.max_parked
        });
        if queue.turn == self.number {
            queue.end_turn(&mut self.batch);
        } else {
            let fresh = queue.spare.pop().unwrap_or_default();
            let full = std::mem::replace(&mut self.batch, fresh);
            queue.parked.insert(self.number, full);
        }
        queue.deliver_parked();
        self.shared.announce();
        if queue.is_stopped {
            self.stop.send(()).ok();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

/// A value that threads wait on until it says that their turn has come.
pub struct Turnstile<T> {
    value: Mutex<T>,
    changed: Condvar,
}

impl<T> Turnstile<T> {
    pub fn new(value: T) -> Self {
        Self {
            value: Mutex::new(value),
            changed: Condvar::new(),
        }
    }

    pub fn enter_when(&self, is_ready: impl Fn(&T) -> bool) -> MutexGuard<'_, T> {
        let waited = self
            .changed
            .wait_while(lock(&self.value), |value| !is_ready(value));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes the waiting threads, so that they look at the value again.
    pub fn announce(&self) {
        self.changed.notify_all();
    }
}

struct Queue<K: Sink> {
    /// The sink, until the run has ended.
    sink: Option<K>,
    is_stopped: bool,
    /// The number of the piece of work whose batches the sink is waiting for.
    turn: u64,
    parked: BTreeMap<u64, K::Batch>,
    max_parked: usize,
    spare: Vec<K::Batch>,
}

impl<K: Sink> Queue<K> {
    /// Nobody has to wait once the run has stopped.
    fn is_open_to(&self, number: u64) -> bool {
        self.turn == number || self.is_stopped
    }

    /// Calls the sink unless the run has stopped. Breaks if it has stopped by then.
    fn call_sink(&mut self, call: impl FnOnce(&mut K) -> ControlFlow<()>) -> ControlFlow<()> {
        let flow = match &mut self.sink {
            Some(sink) if !self.is_stopped => call(sink),
            _ => ControlFlow::Break(()),
        };
        self.is_stopped = flow.is_break();
        flow
    }

    fn end_turn(&mut self, batch: &mut K::Batch) {
        let _ = self.call_sink(|sink| sink.take(batch));
        self.turn += 1;
    }

    fn deliver_parked(&mut self) {
        while let Some(mut batch) = self.parked.remove(&self.turn) {
            self.end_turn(&mut batch);
            self.spare.push(batch);
        }
    }
}

fn spin_lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    let started = Instant::now();
    while started.elapsed() < SPIN_TIME {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        std::hint::spin_loop();
    }
    lock(mutex)
}

/// Poison is ignored: a panic ends the command, and in Python all that it could spoil is dropped.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
