//! What happened to particles in a step.

use crate::affect::EventKind;
use crate::{Error, Particle, System, check};
use glam::Vec3;

const MAX_EVENTS: usize = 1 << 24;

/// Something that happened to a particle in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<P> {
    /// What happened.
    pub kind: EventKind,
    /// The particle: as it was placed for a birth, and otherwise as the step left it.
    pub particle: P,
    /// The normal of the surface that it hit, or of the shape that it was born on. Otherwise +y.
    pub normal: Vec3,
    /// The speed at which it ran into that surface, for the volume of a sound. Otherwise 0.
    pub impact: f32,
    /// The seconds from the event to the end of the frame. Births and the ends of lives are timed within their step.
    pub elapsed: f32,
    /// The seconds for which the particle moved on after the event.
    pub(crate) overshoot: f32,
}

pub(crate) struct Events<P> {
    pub list: Vec<Event<P>>,
    /// One bit for each kind that is reported.
    pub kinds: u32,
    pub limit: usize,
    pub lost: u64,
}

impl<P> Default for Events<P> {
    fn default() -> Self {
        Self { list: Vec::new(), kinds: 0, limit: 0, lost: 0 }
    }
}

impl<P> Events<P> {
    pub fn listen(&mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Result<(), Error> {
        check::at_most("the number of events in a frame", limit, MAX_EVENTS)?;
        self.kinds |= kinds.into_iter().try_fold(0, |bits, kind| {
            if let EventKind::User(number) = kind {
                check::at_most("the number of a user's event", number.into(), usize::from(EventKind::USER_KINDS) - 1)?;
            }
            Ok(bits | kind.bit())
        })?;
        self.limit = self.limit.max(limit);
        self.list.reserve_exact(self.limit - self.list.len());
        Ok(())
    }

    /// Records an event for each bit of `raised` that is listened for.
    pub fn record(&mut self, raised: u32, event: impl Fn(EventKind) -> Event<P>) {
        let mut bits = raised & self.kinds;
        while bits != 0 {
            if self.list.len() < self.limit {
                self.list.push(event(EventKind::from_bit_index(bits.trailing_zeros())));
            } else {
                self.lost += 1;
            }
            bits &= bits - 1;
        }
    }
}

impl<P: Particle> System<P> {
    /// The events of the last step: the kinds that it was built to [`listen`](crate::Builder::listen) for, and those
    /// by which it is [linked](crate::Effect::link) to another system.
    pub fn events(&self) -> &[Event<P>] {
        &self.control.pool.events.list
    }
}
