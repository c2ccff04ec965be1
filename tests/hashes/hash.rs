//! A hash that is the same in every version of Rust: 64-bit FNV-1a.

use motes::layout::Value;
use motes::prelude::*;
use motes::{Bounds, Counters};
use std::fmt;

pub struct Hash {
    state: u64,
    particles: usize,
    events: usize,
}

impl Hash {
    pub fn new() -> Self {
        Self { state: 0xcbf2_9ce4_8422_2325, particles: 0, events: 0 }
    }

    /// Adds particles in their order of storage.
    pub fn particles<P: Particle>(&mut self, particles: impl IntoIterator<Item = P>) {
        for particle in particles {
            self.particles += 1;
            self.parts(&particle);
        }
    }

    pub fn events<P: Particle>(&mut self, events: &[Event<P>]) {
        for event in events {
            self.events += 1;
            self.bytes(format!("{:?}", event.kind).as_bytes());
            self.parts(&event.particle);
            self.value(event.normal);
            self.value(event.impact);
            self.value(event.elapsed);
        }
    }

    pub fn totals(&mut self, counters: Counters, bounds: Option<Bounds>, state: State) {
        for count in [counters.born, counters.died, counters.dropped, counters.events_lost, state as u64] {
            self.bytes(&count.to_le_bytes());
        }
        if let Some(bounds) = bounds {
            self.value(bounds.min);
            self.value(bounds.max);
        }
    }

    fn parts(&mut self, particle: &impl Particle) {
        macro_rules! add {
            ($($part:ty),*) => {$(
                if let Some(value) = particle.try_get::<$part>() {
                    self.value(value);
                }
            )*};
        }
        add!(Pos, PrevPos, Anchor, Vel, Life, Color, Color8, Size, Scale, Rotation, Orientation, Frame, Id, Owner);
    }

    fn value<V: Value>(&mut self, value: V) {
        for word in &value.to_words()[..V::COLUMNS] {
            self.bytes(&word.to_le_bytes());
        }
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.state = (self.state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
}

/// The counts show that a run was not empty.
impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x} of {} particles and {} events", self.state, self.particles, self.events)
    }
}
