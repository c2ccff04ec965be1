//! One running copy of an effect from a file.

use super::pieces::{Full, Plain};
use crate::file::EffectFile;
use crate::layout::particle::{read, table, write};
use crate::{Cpu, Effect, Error, Particle, SystemKey};
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

#[cfg(feature = "render")]
use crate::render::{Draw, Material, Trails};

/// One running copy of an [`EffectFile`]. It has every control of the [`Effect`] that it dereferences to.
pub struct Instance {
    effect: Effect,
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

    /// Moves on by `dt` seconds, as [`Effect::step`] does, and extends the trails.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.effect.step(dt)?;
        #[cfg(feature = "render")]
        if let Members::Full(members) = &self.members {
            for (member, trails) in members.iter().zip(&mut self.trails) {
                trails.iter_mut().for_each(|trails| trails.record(&self.effect[member.key]));
            }
        }
        Ok(())
    }

    /// Moves the world's origin, as [`Effect::shift_origin`] does, for the trails too.
    pub fn shift_origin(&mut self, origin: glam::Vec3) -> Result<(), Error> {
        self.effect.shift_origin(origin)?;
        #[cfg(feature = "render")]
        self.trails.iter_mut().flatten().for_each(|trails| trails.shift_origin(origin));
        Ok(())
    }

    /// The names of its systems, in the order in which they are drawn.
    pub fn systems(&self) -> &[String] {
        &self.names
    }

    /// Copies of the particles of the system at this place in [`systems`](Self::systems), in a layout of your choice.
    /// A part that the effect has no use for may hold its default. On the GPU this **blocks**, and can fail.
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

    /// On the GPU, submits the waiting steps and **blocks** until they have run. The counts and bounds are then exact.
    #[cfg(feature = "gpu")]
    pub fn wait(&mut self) -> Result<(), Error> {
        let Members::Gpu(members) = &self.members else { return Ok(()) };
        members.iter().try_for_each(|member| self.effect[member.key].wait())
    }

    /// Its systems and trails with their materials, for a renderer's list.
    #[cfg(feature = "render")]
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
}

fn recast<From: Particle, To: Particle>(particles: impl Iterator<Item = From>) -> Vec<To> {
    let mut row = table::<To>().default_row();
    let convert = |particle| {
        write::<To>(&particle, |column, word| row[column] = word);
        read(|column| row[column])
    };
    particles.map(convert).collect()
}

impl Deref for Instance {
    type Target = Effect;

    fn deref(&self) -> &Effect {
        &self.effect
    }
}

impl DerefMut for Instance {
    fn deref_mut(&mut self) -> &mut Effect {
        &mut self.effect
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance").field("systems", &self.names).field("effect", &self.effect).finish_non_exhaustive()
    }
}
