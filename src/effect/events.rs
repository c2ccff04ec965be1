//! The events of all the systems of an effect, in one type.

use super::pool::PlayId;
use crate::affect::EventKind;
use crate::parts::{Owner, Vel};
use crate::sim::events::Limits;
use crate::{Effect, Error, Event, Particle};
use glam::Vec3;

/// An [`Event`] without its layout, for code that handles the events of any effect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EventSummary {
    /// The index of its system: in the order added, or in the order of its file.
    pub system: usize,
    /// Its play, in a pool.
    pub play: Option<PlayId>,
    /// What happened.
    pub kind: EventKind,
    /// Where it happened, in the world.
    pub position: Vec3,
    /// The particle's velocity at the end of the step. It is zero if the layout has none.
    pub velocity: Vec3,
    /// See [`Event::normal`].
    pub normal: Vec3,
    /// See [`Event::impact`].
    pub impact: f32,
    /// See [`Event::elapsed`].
    pub elapsed: f32,
    pub(crate) owner: u32,
}

impl EventSummary {
    pub(super) fn new<P: Particle>(system: usize, event: &Event<P>) -> Self {
        Self {
            system,
            play: None,
            kind: event.kind,
            position: event.position(),
            velocity: event.particle.try_get::<Vel>().unwrap_or_default(),
            normal: event.normal,
            impact: event.impact,
            elapsed: event.elapsed,
            owner: event.particle.try_get::<Owner>().unwrap_or_default(),
        }
    }
}

impl Effect {
    /// Makes the systems that it has now report these kinds of event too. See [`listen`](crate::Builder::listen).
    ///
    /// # Errors
    /// If the limit is too large for the memory or the device.
    pub fn listen(&mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Result<(), Error> {
        let limits = Limits::new(kinds, limit)?;
        self.systems.iter_mut().try_for_each(|system| system.listen(limits))
    }

    /// The [events](crate::System::events) of the last step, system by system.
    ///
    /// ```
    /// use motes::prelude::*;
    ///
    /// let mut puff = Effect::new();
    /// puff.add(System::<Parts![Pos, Life]>::builder(10).build()?);
    /// puff.listen([EventKind::Death], 10)?;
    /// puff.burst_each(Burst::new(3).at(Vec3::X))?;
    /// puff.step(1.5)?;
    /// assert_eq!(puff.event_summaries().map(|event| event.position).collect::<Vec<_>>(), [Vec3::X; 3]);
    /// # Ok::<(), motes::Error>(())
    /// ```
    pub fn event_summaries(&self) -> impl Iterator<Item = EventSummary> {
        let systems = self.systems.iter().enumerate();
        systems.flat_map(|(index, system)| (0..).map_while(move |nth| system.event_summary(index, nth)))
    }
}
