//! What happened to particles in a step.

use crate::affect::EventKind;
use crate::{Error, check};
use glam::Vec3;

const MAX_EVENTS: usize = 1 << 24;

/// Something that happened to a particle in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<P> {
    /// What happened.
    pub kind: EventKind,
    /// The particle. For a birth it has its first values. For other events it has its values at the end of the step.
    pub particle: P,
    /// The normal of the surface that it hit, or of the shape that it was born on. Otherwise +y.
    pub normal: Vec3,
    /// The speed at which it hit that surface, which can set the volume of a sound. Otherwise 0.
    pub impact: f32,
    /// The seconds from the event to the end of the frame.
    ///
    /// Births and deaths by age have their exact time. Other events count as happening at the end of their step.
    pub elapsed: f32,
    /// The seconds for which the particle kept moving after the event.
    pub(crate) overshoot: f32,
}

/// The events of one frame.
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

    /// Records an event for each bit of `raised` whose kind is reported.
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
