//! A trail behind each particle.

use super::history::History;
use crate::Has;
use crate::parts::{Id, Pos};
use crate::render::draw::Source;
use crate::render::material::style::Form;
use crate::render::{Draw, Material};
use glam::Vec3;
use std::fmt;

/// A band behind each particle of one system. It narrows and fades with time, and stays after its particle dies.
///
/// It runs from the birth to the death of its particle, through each bounce, at any frame rate. It has a gap where the
/// particle wraps around or its local emitter teleports, and it follows the pauses and time scale of its emitter.
///
/// Call [`record`](Self::record) after each step. Then [`draw`](Self::draw) the trails, with or without the system.
/// Each point keeps the size and colour that its particle had there. A texture's left edge is at the head.
///
/// An [`Effect`](crate::Effect::add_trails) can own the trails of its systems. It then records and draws them for you.
///
/// The trails of a system on the GPU stay there. A clone of them starts empty, and the manual's page on the GPU has
/// their other limits.
///
/// ```
/// use motes::prelude::*;
///
/// type Comet = Parts![Pos, Id];
/// let mut comets = System::<Comet>::builder(10).build()?;
/// let mut trails = Trails::new(0.5, Material::additive().size(0.1));
///
/// comets.burst(Burst::new(3))?;
/// comets.step(0.01)?;
/// trails.record(&comets);
/// assert_eq!(trails.draw().count(), 3);
/// # Ok::<(), motes::Error>(())
/// ```
pub struct Trails<P> {
    pub(crate) history: History,
    pub(crate) material: Material<P>,
}

impl<P> Trails<P> {
    /// Trails that show the last `seconds` of each path. They use every setting of `material` except its form.
    pub fn new(seconds: f32, material: Material<P>) -> Self
    where
        P: Has<Pos> + Has<Id>,
    {
        Self { history: History::new(seconds), material: material.with(|style| style.form = Form::Trail) }
    }
}

impl<P: Has<Pos> + Has<Id>> Trails<P> {
    /// Sets the approximate number of straight segments in a whole trail, from 1 to 1024. The default is 16.
    #[must_use]
    pub fn segments(mut self, segments: usize) -> Self {
        self.history.segments = segments;
        self
    }

    /// Sets the most trails that are kept. The default is 262,144, or the system's capacity if that is more.
    ///
    /// Past the limit, the oldest trails of dead particles are removed first.
    #[must_use]
    pub fn limit(mut self, trails: usize) -> Self {
        self.history.limit = Some(trails);
        self
    }

    /// How many points there was no room for, since the system was built or restarted.
    pub fn points_dropped(&self) -> u64 {
        self.history.points_dropped()
    }

    /// Subtracts `origin` from every point. Call it with [`System::shift_origin`](crate::System::shift_origin).
    pub fn shift_origin(&mut self, origin: impl Into<Vec3>) {
        self.history.shift_origin(origin.into());
    }

    /// Removes every trail.
    pub fn clear(&mut self) {
        self.history.clear();
    }

    /// The trails, for a renderer's list. They take one draw call.
    pub fn draw(&self) -> Draw<'_> {
        Draw::new(Source::Trails(&self.history, &[]), &self.material.style, self.history.space)
    }
}

impl<P> Clone for Trails<P> {
    fn clone(&self) -> Self {
        Self { history: self.history.clone(), material: self.material.clone() }
    }
}

impl<P> fmt::Debug for Trails<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trails").field("count", &self.history.len()).field("material", &self.material).finish()
    }
}
