//! Building the systems of one copy of an effect.

use super::instance::{Instance, Keys};
use crate::affect::{EventKind, Rebirth};
use crate::emit::Pose;
use crate::file::EffectFile;
#[cfg(feature = "render")]
use crate::file::build::material::{material, trails};
use crate::file::build::pieces::{Full, Plain};
use crate::file::error::{FileError, Result, Within};
use crate::parts::Pos;
use crate::{Affector, Backend, Builder, Cpu, Effect, Has, System, SystemKey};

impl EffectFile {
    /// Starts a copy of the effect on the CPU, with random numbers of its own.
    pub fn spawn(&self, pose: impl Into<Pose>) -> Result<Instance, FileError> {
        self.spawner().at(pose).spawn()
    }

    /// Starts to describe a copy of the effect, to give it a seed or put it on the GPU.
    pub fn spawner(&self) -> Spawner<'_> {
        Spawner { file: self, pose: Pose::IDENTITY, seed: None, events: Vec::new(), event_limit: 0 }
    }
}

/// A builder for one copy of an effect, from [`EffectFile::spawner`].
#[derive(Clone, Debug)]
#[must_use = "call `spawn` to start the effect"]
pub struct Spawner<'a> {
    file: &'a EffectFile,
    pose: Pose,
    seed: Option<u64>,
    events: Vec<EventKind>,
    event_limit: usize,
}

impl<'a> Spawner<'a> {
    /// Places it. The default is the origin.
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Fixes the random numbers. The system at index `i` in the file gets the seed `seed + (i << 32)`.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Reports these kinds of event through [`Instance::events`]. CPU only.
    ///
    /// Each system reports at most `limit` events in a frame. The rest are only counted.
    pub fn listen(mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Self {
        self.events.extend(kinds);
        Self { event_limit: self.event_limit.max(limit), ..self }
    }

    /// Starts it on the CPU.
    pub fn spawn(self) -> Result<Instance, FileError> {
        let spec = &self.file.spec;
        let spawned = match &spec.plain {
            Some(plain) => self.on_cpu::<Plain, _, _>(|index| plain[index].clone(), Keys::Plain),
            None => self.on_cpu::<Full, _, _>(|index| spec.systems[index].policies(), Keys::Full),
        };
        spawned.map_err(|error| error.in_file(&self.file.name))
    }

    /// Starts it on the GPU.
    ///
    /// # Errors
    /// [`NotOnGpu`](crate::file::FileErrorKind::NotOnGpu) for sub-emitters, trails, ribbons or
    /// [`listen`](Self::listen), and [`Device`](crate::file::FileErrorKind::Device) if the device cannot hold it.
    /// After either, the CPU can run it.
    #[cfg(feature = "gpu")]
    pub fn spawn_on(self, gpu: &crate::Gpu) -> Result<Instance, FileError> {
        if !self.events.is_empty() {
            return Err(FileError::not_on_gpu("events").in_file(&self.file.name));
        }
        let assembled = self.assemble(|index| {
            let system = &self.file.document.systems[index];
            let (birth, update) = self.file.spec.systems[index].policies();
            system.check_for_gpu()?;
            let builder = self.builder::<Full, crate::Gpu>(index).on_birth(birth).on_update(update);
            Ok(if system.rebirth { builder.on_death(Rebirth).build_on(gpu) } else { builder.build_on(gpu) }?)
        });
        let (effect, keys) = assembled.map_err(|error| error.in_file(&self.file.name))?;
        Ok(self.finish(effect, Keys::Gpu(keys)))
    }

    fn on_cpu<P: Has<Pos>, B: Affector<P>, U: Affector<P>>(
        &self,
        policies: impl Fn(usize) -> (B, U),
        erase: fn(Vec<SystemKey<P>>) -> Keys,
    ) -> Result<Instance> {
        let (mut effect, keys) = self.assemble(|index| {
            let (birth, update) = policies(index);
            let builder = self.builder::<P, Cpu>(index).on_birth(birth).on_update(update);
            let builder = builder.listen(self.events.iter().copied(), self.event_limit);
            let reborn = self.file.document.systems[index].rebirth;
            Ok(if reborn { builder.on_death(Rebirth).build() } else { builder.build() }?)
        })?;
        for link in &self.file.spec.links {
            effect.link_with(keys[link.parent], link.kind, keys[link.child], link.count, link.inherit.clone())?;
        }
        Ok(self.finish(effect, erase(keys)))
    }

    fn builder<P: Has<Pos>, On: Backend>(&self, index: usize) -> Builder<P, On> {
        let system = &self.file.document.systems[index];
        let mut builder = System::builder(system.capacity as usize);
        if let Some(seed) = self.seed {
            builder = builder.seed(seed.wrapping_add((index as u64) << 32));
        }
        if let Some(seconds) = system.fixed_step {
            builder = builder.fixed_step(seconds);
        }
        if system.own_space { builder.own_space() } else { builder }
    }

    /// Adds parents to the effect before their children, and returns the keys in the file's order.
    fn assemble<P: Has<Pos>, On: Backend>(
        &self,
        build: impl Fn(usize) -> Result<System<P, On>>,
    ) -> Result<(Effect, Vec<SystemKey<P, On>>)> {
        let mut effect = Effect::new();
        let mut keys = Vec::new();
        effect.teleport(self.pose)?;
        for &index in &self.file.spec.order {
            let described = &self.file.document.systems[index];
            let mut system = build(index).within(format_args!("systems[{index}]"))?;
            for (emitter, settings) in self.file.spec.systems[index].emitters.iter().zip(&described.emitters) {
                system.erased_mut().add_emitter(emitter.clone(), settings.local)?;
            }
            keys.push((index, effect.add(system)));
        }
        keys.sort_by_key(|&(index, _)| index);
        let keys: Vec<_> = keys.into_iter().map(|(_, key)| key).collect();
        // Materials are added in the file's order, which is the order of drawing.
        #[cfg(feature = "render")]
        for (&key, system) in keys.iter().zip(&self.file.document.systems) {
            effect.add_material(key, material(&system.material, &self.file.textures));
        }
        Ok((effect, keys))
    }

    /// Adds the trails. A file with trails always has the full layout, and runs on the CPU.
    #[cfg_attr(not(feature = "render"), allow(unused_mut))]
    fn finish(&self, mut effect: Effect, keys: Keys) -> Instance {
        #[cfg(feature = "render")]
        if let Keys::Full(keys) = &keys {
            for (&key, trails) in keys.iter().zip(trails(&self.file.document.systems, &self.file.textures)) {
                if let Some(trails) = trails {
                    effect.add_trails(key, trails);
                }
            }
        }
        Instance { effect, names: self.file.spec.names.clone(), keys }
    }
}
