//! One running copy of an effect from a file.

use crate::cpu::kernel::repose::repose;
use crate::file::build::pieces::{Full, Plain};
use crate::layout::Layout;
use crate::sim::space::OwnSpace;
use crate::{Effect, Error, Event, Particle, SystemKey};
use glam::Vec3;
use std::fmt;
use std::sync::Arc;

/// One running copy of an [`EffectFile`](crate::file::EffectFile). It is an [`Effect`] whose systems have names.
pub struct Instance {
    pub(super) effect: Effect,
    pub(super) names: Arc<[String]>,
    pub(super) keys: Keys,
}

/// The keys of the systems, in the file's order.
pub(super) enum Keys {
    Plain(Vec<SystemKey<Plain>>),
    Full(Vec<SystemKey<Full>>),
    #[cfg(feature = "gpu")]
    Gpu(Vec<SystemKey<Full, crate::Gpu>>),
}

impl Instance {
    /// Its systems and trails with their materials, to give to a renderer.
    #[cfg(feature = "render")]
    pub fn draws(&self) -> impl Iterator<Item = crate::render::Draw<'_>> {
        self.effect.draws()
    }

    /// The names of its systems, in the order in which they are drawn.
    pub fn system_names(&self) -> &[String] {
        &self.names
    }

    /// Copies of the particles of one system, in world space and in a layout of your choice.
    ///
    /// `system` is an index into [`system_names`](Self::system_names).
    /// A part that the effect does not use may hold its default. On the GPU this **blocks**, and can fail.
    ///
    /// # Panics
    /// If there is no such system.
    pub fn particles<P: Particle>(&mut self, system: usize) -> Result<Vec<P>, Error> {
        Ok(match &self.keys {
            Keys::Plain(keys) => recast(self.effect[keys[system]].iter(), self.effect[keys[system]].sim.space),
            Keys::Full(keys) => recast(self.effect[keys[system]].iter(), self.effect[keys[system]].sim.space),
            #[cfg(feature = "gpu")]
            Keys::Gpu(keys) => {
                recast(self.effect[keys[system]].read_back()?.into_iter(), self.effect[keys[system]].sim.space)
            }
        })
    }

    /// The events of one system in the last step. `system` and `P` are as in [`particles`](Self::particles).
    ///
    /// It reports the kinds that were given to [`listen`](crate::file::Spawner::listen), and the kinds that the
    /// system's sub-emitters use.
    ///
    /// # Panics
    /// If there is no such system.
    pub fn events<P: Particle>(&self, system: usize) -> Vec<Event<P>> {
        assert!(system < self.names.len(), "the effect has no system {system}");
        match &self.keys {
            Keys::Plain(keys) => recast_events(self.effect[keys[system]].events()),
            Keys::Full(keys) => recast_events(self.effect[keys[system]].events()),
            #[cfg(feature = "gpu")]
            Keys::Gpu(_) => Vec::new(),
        }
    }

    /// On the GPU, submits the waiting steps and **blocks** until they have run. The counts and bounds are then exact.
    #[cfg(feature = "gpu")]
    pub fn wait(&mut self) -> Result<(), Error> {
        let Keys::Gpu(keys) = &self.keys else { return Ok(()) };
        keys.iter().try_for_each(|&key| self.effect[key].wait())
    }
}

/// Copies the parts that two layouts share, and leaves the rest at their defaults.
fn recaster<From: Particle, To: Particle>() -> impl FnMut(&From) -> To {
    let layout = Layout::<To>::of_type();
    let mut row = layout.table().default_row();
    move |particle| {
        layout.write(particle, |column, word| row[column] = word);
        layout.read(|column| row[column])
    }
}

/// It also takes the particles from their own `space` into the world.
fn recast<From: Particle, To: Particle>(particles: impl Iterator<Item = From>, space: Option<OwnSpace>) -> Vec<To> {
    let mut recast = recaster();
    let Some(to_world) = space.map(|space| space.to_world().pack()) else {
        return particles.map(|particle| recast(&particle)).collect();
    };
    particles.map(|particle| recast(&repose(Layout::of_type(), &particle, Vec3::Y, &to_world).0)).collect()
}

fn recast_events<From: Particle, To: Particle>(events: &[Event<From>]) -> Vec<Event<To>> {
    let mut recast = recaster();
    let convert = |event: &Event<From>| {
        let Event { kind, normal, impact, elapsed, overshoot, .. } = *event;
        Event { kind, particle: recast(&event.particle), normal, impact, elapsed, overshoot }
    };
    events.iter().map(convert).collect()
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance").field("systems", &self.names).field("effect", &self.effect).finish_non_exhaustive()
    }
}
