//! The choices for one copy of an effect.

use super::assemble::Choices;
use super::instance::Instance;
use super::pool::Pool;
use crate::affect::{EventKind, Solids};
use crate::emit::Pose;
use crate::file::EffectFile;
use crate::file::error::{FileError, Result};
use crate::file::parameter::ParameterValue;

impl EffectFile {
    /// Starts a copy of the effect on the CPU, with random numbers of its own.
    pub fn spawn(&self, pose: impl Into<Pose>) -> Result<Instance, FileError> {
        self.spawner().at(pose).spawn()
    }

    /// Starts to describe a copy of the effect, to give it a seed, put it on the GPU or make a pool of it.
    pub fn spawner(&self) -> Spawner<'_> {
        Spawner { file: self, choices: Choices::default(), parameters: Vec::new() }
    }
}

/// A builder for one copy of an effect, from [`EffectFile::spawner`].
#[derive(Clone, Debug)]
#[must_use = "call `spawn` to start the effect"]
pub struct Spawner<'a> {
    pub(super) file: &'a EffectFile,
    pub(super) choices: Choices,
    pub(super) parameters: Vec<(String, ParameterValue)>,
}

impl<'a> Spawner<'a> {
    /// Places it. The default is the origin.
    pub fn at(mut self, pose: impl Into<Pose>) -> Self {
        self.choices.pose = pose.into();
        self
    }

    /// Fixes the random numbers. The system at index `i` in the file gets the seed `seed + (i << 32)`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.choices.seed = Some(seed);
        self
    }

    /// Sets a named parameter from the start, before any prewarm. See [`Instance::set_parameter`].
    pub fn parameter(mut self, name: &str, value: impl Into<ParameterValue>) -> Self {
        self.parameters.push((name.into(), value.into()));
        self
    }

    /// Gives it the game's solids from the start, before any prewarm. See [`Instance::set_world`].
    pub fn world(mut self, solids: &Solids) -> Self {
        self.choices.world = solids.clone();
        self
    }

    /// Splits each step between threads, as [`Builder::parallel`](crate::Builder::parallel) does. CPU only.
    #[cfg(feature = "rayon")]
    pub fn parallel(mut self) -> Self {
        self.choices.is_parallel = true;
        self
    }

    /// Reports these kinds of event through [`Instance::events`].
    ///
    /// Each system reports at most `limit` events in a frame. The rest are only counted.
    pub fn listen(mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Self {
        self.choices.events.extend(kinds);
        self.choices.event_limit = self.choices.event_limit.max(limit);
        self
    }

    /// Chooses the instruction set, for tests that compare them.
    #[doc(hidden)]
    pub fn isa(mut self, isa: crate::lanes::isa::Isa) -> Self {
        self.choices.isa = Some(isa);
        self
    }

    /// Starts it on the CPU.
    pub fn spawn(self) -> Result<Instance, FileError> {
        self.start(Instance::new(&self.file.loaded, &self.choices.seeded()))
    }

    /// Makes a pool on the CPU that can play it up to `plays` times at once. Each play has a pose of its own.
    ///
    /// The limit of [`listen`](Self::listen) is for each play.
    ///
    /// # Errors
    /// If a system has an `own_space`, or the plays together would pass the limit of particles or of emitters.
    pub fn pool(self, plays: usize) -> Result<Pool, FileError> {
        let filled = Pool::new(&self.file.loaded, &self.choices.seeded(), plays).and_then(|mut pool| {
            self.parameters.iter().try_for_each(|(name, value)| pool.set_parameter(name, *value))?;
            Ok(pool)
        });
        filled.map_err(|error| error.in_file(&self.file.loaded.name))
    }

    /// Starts it on the GPU.
    ///
    /// # Errors
    /// [`NotOnGpu`](crate::file::FileErrorKind::NotOnGpu) for a piece that only the CPU can run, and
    /// [`Device`](crate::file::FileErrorKind::Device) if the device cannot hold it. After either, the CPU can run it.
    #[cfg(feature = "gpu")]
    pub fn spawn_on(mut self, gpu: &crate::Gpu) -> Result<Instance, FileError> {
        self.choices.gpu = Some(gpu.clone());
        self.spawn()
    }

    /// Makes a [`pool`](Self::pool) on the GPU.
    ///
    /// # Errors
    /// As [`pool`](Self::pool) and [`spawn_on`](Self::spawn_on).
    #[cfg(feature = "gpu")]
    pub fn pool_on(mut self, gpu: &crate::Gpu, plays: usize) -> Result<Pool, FileError> {
        self.choices.gpu = Some(gpu.clone());
        self.pool(plays)
    }

    /// Starts it on the CPU, and leaves out the file's prewarm.
    #[cfg(feature = "render")]
    pub(in crate::file) fn spawn_cold(self) -> Result<Instance> {
        Instance::new(&self.file.loaded, &self.choices.seeded())
    }

    fn start(&self, instance: Result<Instance>) -> Result<Instance> {
        let started = instance.and_then(|mut instance| {
            self.parameters.iter().try_for_each(|(name, value)| instance.set_parameter(name, *value))?;
            instance.prewarm_as_file_says();
            Ok(instance)
        });
        started.map_err(|error| error.in_file(&self.file.loaded.name))
    }
}
