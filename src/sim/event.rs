//! What happened to a particle in a step.

use crate::Particle;
use crate::affect::EventKind;
use crate::parts::{Pos, Vel};
use glam::Vec3;

/// Something that happened to a particle in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<P> {
    /// What happened.
    pub kind: EventKind,
    /// The particle. For a birth it has its first values. For other events it has its values at the end of the step,
    /// except that the `Pos` of a collision is the point of impact.
    pub particle: P,
    /// The normal of the surface that it hit, or of the shape that it was born on. Otherwise +y.
    pub normal: Vec3,
    /// The speed at which it hit that surface, which can set the volume of a sound. Otherwise 0.
    pub impact: f32,
    /// The seconds from the event to the end of the frame.
    ///
    /// Births, collisions, and deaths by age or by a collision have their exact time.
    /// Other events count as happening at the end of their step.
    pub elapsed: f32,
    /// The seconds for which the particle kept moving after the event.
    pub(crate) overshoot: f32,
}

impl<P: Particle> Event<P> {
    /// Where it happened.
    pub(crate) fn position(&self) -> Vec3 {
        let velocity = self.particle.try_get::<Vel>().unwrap_or_default();
        self.particle.try_get::<Pos>().unwrap_or_default() - velocity * self.overshoot
    }
}
