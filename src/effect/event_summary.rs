//! An event of any layout.

use super::pool::PlayId;
use crate::affect::EventKind;
use crate::parts::{Owner, Vel};
use crate::{Event, Particle};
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
