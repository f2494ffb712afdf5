//! The limit on the work for one puzzle. It counts steps, so it is the same on every machine.

use crate::rules::{Error, ErrorKind};

/// The work that is left. A unit stands for about a byte of memory, or a few nanoseconds.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    left: u64,
}

impl Budget {
    pub fn new(units: u64) -> Self {
        Self { left: units }
    }

    pub fn left(self) -> u64 {
        self.left
    }

    /// Spends work, or fails if too little is left. After a failure, nothing is left.
    #[inline]
    pub fn spend(&mut self, things: usize, units_each: u64) -> Result<(), Error> {
        let cost = (things as u64).saturating_mul(units_each);
        self.left = self.left.saturating_sub(cost);
        if self.left == 0 {
            Err(too_hard())
        } else {
            Ok(())
        }
    }
}

pub fn too_hard() -> Error {
    ErrorKind::TooLarge.because("too many counts depend on each other to try all their layouts")
}
