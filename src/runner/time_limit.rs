//! The time that a submission has for all its runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[derive(Clone)]
pub struct TimeLimit {
    pub length: Duration,
    pub end: Instant,
    /// All clones of a limit share this flag.
    was_held_up: Arc<AtomicBool>,
}

impl TimeLimit {
    pub fn from_now(length: Duration) -> Self {
        Self {
            length,
            end: Instant::now() + length,
            was_held_up: Arc::default(),
        }
    }

    /// A clone of the limit that ends `left` from now.
    pub fn with_time_left(&self, left: Duration) -> Self {
        Self {
            end: Instant::now() + left,
            ..self.clone()
        }
    }

    pub fn time_left(&self) -> Duration {
        self.end.saturating_duration_since(Instant::now())
    }

    pub(super) fn note_hold_up(&self) {
        self.was_held_up.store(true, Ordering::Relaxed);
    }

    /// Whether a run was cut off that might have ended if it had had the processors to itself.
    pub fn was_held_up(&self) -> bool {
        self.was_held_up.load(Ordering::Relaxed)
    }
}
