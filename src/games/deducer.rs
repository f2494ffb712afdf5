//! A solver for each worker, with memory that does not grow with the number of workers.

use std::sync::Mutex;

use crate::pipeline::lock;
use crate::rules::puzzle::Solver;
use crate::rules::{Error, ErrorKind};

/// The work that a worker may do without waiting for the others. A unit takes about a byte of
/// memory.
const OWN_LIMIT: u64 = 2 << 20;

/// Held while a hard puzzle is worked on, which may take hundreds of megabytes.
static HARD_WORK: Mutex<()> = Mutex::new(());

#[derive(Clone)]
pub struct Deducer(Solver);

impl Default for Deducer {
    fn default() -> Self {
        Self(Solver::with_limit(OWN_LIMIT))
    }
}

impl Deducer {
    /// Runs the task with a small limit. If that is not enough, waits for its turn and runs it
    /// again with the full one.
    pub fn run<T>(&mut self, task: impl Fn(&mut Solver) -> Result<T, Error>) -> Result<T, Error> {
        match task(&mut self.0) {
            Err(error) if error.kind() == ErrorKind::TooLarge => {
                let _turn = lock(&HARD_WORK);
                let mut solver = Solver::new();
                task(&mut solver)
            }
            outcome => outcome,
        }
    }
}
