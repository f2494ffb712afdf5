//! An ordered, bounded parallel map. It knows no game and no format.
//!
//! Each worker takes the next piece of work, fills its own batch, and hands it to the sink when
//! its turn comes. A worker that finishes early parks its batch and goes on, until a few are
//! parked. So memory is a small multiple of the number of workers, however slow the sink is.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;

/// Work in order. Only one worker at a time is in here.
pub trait Source: Send + 'static {
    type Work: Default;

    /// Replaces `work` with the next piece, and says whether there was one.
    fn next(&mut self, work: &mut Self::Work) -> bool;

    /// Whether the piece is so large that no other should be in memory beside it.
    fn is_heavy(_: &Self::Work) -> bool {
        false
    }
}

/// Where batches go, in order. A break ends the run.
pub trait Sink: Send + 'static {
    type Batch: Default + Send;

    /// Takes what is in `batch`, and leaves it empty for reuse.
    fn take(&mut self, batch: &mut Self::Batch) -> ControlFlow<()>;

    /// Called a few times a second, also while the source is silent.
    fn tick(&mut self) -> ControlFlow<()>;
}

/// A batch of about this many bytes is worth handing over before its work is done.
pub const FULL_BATCH: usize = 512 << 10;

const MAX_PARKED: usize = 4;
const SPIN: Duration = Duration::from_micros(60);
const TICK: Duration = Duration::from_millis(100);

/// Runs a copy of `worker` on each of `jobs` threads, and gives the sink back at the end.
pub fn run<S: Source, K: Sink>(
    jobs: usize,
    source: S,
    worker: impl FnMut(&S::Work, &mut Outlet<K>) + Clone + Send + 'static,
    sink: K,
) -> anyhow::Result<K> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs)
        .build()
        .context("cannot start the threads; lower --jobs")?;
    let source = Arc::new(Mutex::new((source, 0)));
    let queue = Queue {
        sink: Some(sink),
        stopped: false,
        turn: 0,
        parked: BTreeMap::new(),
        spare: Vec::new(),
    };
    let shared = Arc::new((Mutex::new(queue), Condvar::new()));
    let (stop, ended) = mpsc::channel();
    for _ in 0..jobs {
        let (source, worker) = (Arc::clone(&source), worker.clone());
        let outlet = Outlet {
            batch: K::Batch::default(),
            number: 0,
            shared: Arc::clone(&shared),
            stop: stop.clone(),
        };
        pool.spawn(move || work(&source, worker, outlet));
    }
    drop(stop);

    // The workers are never joined: one of them may wait for input that never comes.
    loop {
        let running = ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout);
        let mut queue = lock(&shared.0);
        if !(running && queue.offer(Sink::tick)) {
            queue.stopped = true;
            return queue.sink.take().context("the run ended twice");
        }
    }
}

fn work<S: Source, K: Sink>(
    source: &Mutex<(S, u64)>,
    mut worker: impl FnMut(&S::Work, &mut Outlet<K>),
    mut outlet: Outlet<K>,
) {
    let mut work = S::Work::default();
    loop {
        let mut supply = lock_soon(source);
        if !supply.0.next(&mut work) {
            return;
        }
        outlet.number = supply.1;
        supply.1 += 1;
        let alone = S::is_heavy(&work).then_some(supply);
        worker(&work, &mut outlet);
        if alone.is_some() {
            work = S::Work::default();
        }
        if !outlet.finish() {
            return;
        }
    }
}

/// A worker's end of the pipeline.
pub struct Outlet<K: Sink> {
    pub batch: K::Batch,
    number: u64,
    shared: Arc<(Mutex<Queue<K>>, Condvar)>,
    stop: Sender<()>,
}

impl<K: Sink> Outlet<K> {
    /// Waits for this worker's turn, and hands over the batch so far.
    #[cold]
    pub fn flush(&mut self) {
        let mut queue = wait(&self.shared, |queue| queue.turn == self.number);
        if !queue.offer(|sink| sink.take(&mut self.batch)) {
            self.batch = K::Batch::default();
            self.stop.send(()).ok();
        }
    }

    /// Hands over or parks the last batch of a piece of work, and says whether the run goes on.
    fn finish(&mut self) -> bool {
        let mut queue = wait(&self.shared, |queue| {
            queue.turn == self.number || queue.parked.len() < MAX_PARKED
        });
        if queue.turn == self.number {
            queue.offer(|sink| sink.take(&mut self.batch));
            queue.turn += 1;
        } else {
            let fresh = queue.spare.pop().unwrap_or_default();
            queue
                .parked
                .insert(self.number, std::mem::replace(&mut self.batch, fresh));
        }
        while let Some(mut batch) = queue.next_in_turn() {
            queue.offer(|sink| sink.take(&mut batch));
            queue.spare.push(batch);
        }
        self.shared.1.notify_all();
        if queue.stopped {
            self.stop.send(()).ok();
        }
        !queue.stopped
    }
}

struct Queue<K: Sink> {
    sink: Option<K>,
    stopped: bool,
    /// The number of the piece of work whose batches the sink is waiting for.
    turn: u64,
    parked: BTreeMap<u64, K::Batch>,
    spare: Vec<K::Batch>,
}

impl<K: Sink> Queue<K> {
    /// Calls the sink unless the run has stopped, and says whether it goes on.
    fn offer(&mut self, call: impl FnOnce(&mut K) -> ControlFlow<()>) -> bool {
        self.stopped = self.stopped || self.sink.as_mut().is_none_or(|sink| call(sink).is_break());
        !self.stopped
    }

    fn next_in_turn(&mut self) -> Option<K::Batch> {
        self.parked.remove(&self.turn).inspect(|_| self.turn += 1)
    }
}

fn wait<K: Sink>(
    shared: &(Mutex<Queue<K>>, Condvar),
    ready: impl Fn(&Queue<K>) -> bool,
) -> MutexGuard<'_, Queue<K>> {
    let waited = shared
        .1
        .wait_while(lock(&shared.0), |queue| !queue.stopped && !ready(queue));
    waited.unwrap_or_else(PoisonError::into_inner)
}

/// Spins for about as long as one read takes, since going to sleep and waking takes longer.
fn lock_soon<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    let started = Instant::now();
    loop {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(_) if started.elapsed() < SPIN => std::hint::spin_loop(),
            Err(_) => return lock(mutex),
        }
    }
}

/// A panic on any thread aborts the process, so poison is never seen.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
