//! What plain Rust knows about the step, and what it can ask for.

use super::event::{EventKind, KILLED, SPARED};
use crate::lanes::Uint;
use crate::layout::step_values::Raised;
use crate::{Batch, Lanes, Particle, inline_lanes};

/// The current step for one particle, as plain Rust sees it. The methods have the same meaning as those of [`Batch`].
#[derive(Debug)]
pub struct Tick {
    pub(crate) dt: f32,
    pub(crate) time: f64,
    pub(crate) requests: u32,
}

#[inline_lanes]
impl Tick {
    /// The seconds that the particle is simulated for in this step.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The system's time in seconds, at the end of this step.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Kills the particle.
    pub fn kill(&mut self) {
        self.requests = self.requests & !SPARED | KILLED;
    }

    /// In a death policy, lets the particle live for another step.
    pub fn spare(&mut self) {
        self.requests = self.requests & !KILLED | SPARED;
    }

    /// Raises an event.
    pub fn raise(&mut self, kind: EventKind) {
        self.requests |= kind.bit();
    }
}

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    /// Applies the requests that plain Rust made through its [`Tick`]s.
    pub(crate) fn apply_requests(&mut self, requests: Uint<L>) {
        self.kill((requests & KILLED).ne(0));
        self.spare((requests & SPARED).ne(0));
        self.set_step_value::<Raised>(self.step_value::<Raised>() | requests & !(KILLED | SPARED));
    }
}
