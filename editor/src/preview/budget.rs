//! The time that one frame may spend on long work. A browser has no threads, so such work is done in slices.

use std::time::Duration;
use web_time::Instant;

#[derive(Clone, Copy)]
pub struct Budget(Instant);

impl Budget {
    pub fn milliseconds(count: u64) -> Self {
        Self(Instant::now() + Duration::from_millis(count))
    }

    pub fn is_spent(self) -> bool {
        Instant::now() >= self.0
    }
}
