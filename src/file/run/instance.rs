//! One running copy of an effect from a file.

use super::pieces::{Full, Plain};
use crate::file::EffectFile;
use crate::layout::particle::{read, table, write};
use crate::{Cpu, Effect, Error, Event, Particle, SystemKey};
use std::fmt;
use std::sync::Arc;

#[cfg(feature = "render")]
use crate::render::{Draw, Material, Trails};

/// One running copy of an [`EffectFile`]. It has the life cycle of an [`Effect`], which its trails follow.
pub struct Instance {
    pub(super) effect: Effect,
    names: Arc<[String]>,
    members: Members,
    /// For each system, in the file's order.
    #[cfg(feature = "render")]
    trails: Vec<Option<Trails<Full>>>,
}

/// The systems, in the file's order.
pub(super) enum Members {
    Plain(Vec<Member<Plain, Cpu>>),
    Full(Vec<Member<Full, Cpu>>),
    #[cfg(feature = "gpu")]
    Gpu(Vec<Member<Full, crate::Gpu>>),
}

pub(super) struct Member<P, On> {
    pub key: SystemKey<P, On>,
    #[cfg(feature = "render")]
    pub material: Material<P>,
}

impl Instance {
    pub(super) fn new(file: &EffectFile, effect: Effect, members: Members) -> Self {
        Self {
            effect,
            names: Arc::clone(&file.recipe.names),
            members,
            #[cfg(feature = "render")]
            trails: file.document.systems.iter().map(|system| super::look::trails(system, &file.textures)).collect(),
        }
    }

    /// The names of its systems, in the order in which they are drawn.
    pub fn system_names(&self) -> &[String] {
        &self.names
    }

    /// Copies of the particles of the system at this place in [`system_names`](Self::system_names), in a layout of
    /// your choice. A part that the effect has no use for may hold its default. On the GPU this **blocks**, and can fail.
    ///
    /// # Panics
    /// If there is no such system.
    pub fn particles<P: Particle>(&mut self, system: usize) -> Result<Vec<P>, Error> {
        Ok(match &self.members {
            Members::Plain(members) => recast(self.effect[members[system].key].iter()),
            Members::Full(members) => recast(self.effect[members[system].key].iter()),
            #[cfg(feature = "gpu")]
            Members::Gpu(members) => recast(self.effect[members[system].key].read_back()?.into_iter()),
        })
    }

    /// What happened in the last step to the particles of a system, which is named and read as in
    /// [`particles`](Self::particles).
    ///
    /// It reports the kinds that it was spawned to [`listen`](crate::file::Spawner::listen) for, and those that feed
    /// the system's sub-emitters.
    ///
    /// # Panics
    /// If there is no such system.
    pub fn events<P: Particle>(&self, system: usize) -> Vec<Event<P>> {
        assert!(system < self.names.len(), "the effect has no system {system}");
        match &self.members {
            Members::Plain(members) => recast_events(self.effect[members[system].key].events()),
            Members::Full(members) => recast_events(self.effect[members[system].key].events()),
            #[cfg(feature = "gpu")]
            Members::Gpu(_) => Vec::new(),
        }
    }

    /// On the GPU, submits the waiting steps and **blocks** until they have run. The counts and bounds are then exact.
    #[cfg(feature = "gpu")]
    pub fn wait(&mut self) -> Result<(), Error> {
        let Members::Gpu(members) = &self.members else { return Ok(()) };
        members.iter().try_for_each(|member| self.effect[member.key].wait())
    }
}

#[cfg(feature = "render")]
impl Instance {
    /// Its systems and trails with their materials, for a renderer's list.
    pub fn draws(&self) -> impl Iterator<Item = Draw<'_>> {
        self.trails.iter().enumerate().flat_map(|(index, trails)| {
            let particles = match &self.members {
                Members::Plain(members) => self.effect[members[index].key].draw(&members[index].material),
                Members::Full(members) => self.effect[members[index].key].draw(&members[index].material),
                #[cfg(feature = "gpu")]
                Members::Gpu(members) => self.effect[members[index].key].draw(&members[index].material),
            };
            trails.iter().map(Trails::draw).chain([particles])
        })
    }

    pub(super) fn trails_mut(&mut self) -> impl Iterator<Item = &mut Trails<Full>> {
        self.trails.iter_mut().flatten()
    }

    pub(super) fn record_trails(&mut self) {
        let Members::Full(members) = &self.members else { return };
        for (member, trails) in members.iter().zip(&mut self.trails) {
            trails.iter_mut().for_each(|trails| trails.record(&self.effect[member.key]));
        }
    }
}

/// Copies the parts that two layouts share, and leaves the rest at their defaults.
fn recaster<From: Particle, To: Particle>() -> impl FnMut(&From) -> To {
    let mut row = table::<To>().default_row();
    move |particle| {
        write::<To>(particle, |column, word| row[column] = word);
        read(|column| row[column])
    }
}

fn recast<From: Particle, To: Particle>(particles: impl Iterator<Item = From>) -> Vec<To> {
    let mut recast = recaster();
    particles.map(|particle| recast(&particle)).collect()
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
