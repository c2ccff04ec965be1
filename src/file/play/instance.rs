//! One running copy of an effect from a file.

use super::assemble::{Assembled, Choices};
use super::keys::Keys;
use super::timeline::Timeline;
use super::{copies, values};
use crate::emit::EmitterId;
use crate::file::error::{FileError, Result};
use crate::file::load::effect_file::Loaded;
use crate::file::parameter::ParameterValue;
use crate::{Effect, Error, Event, EventSummary, Particle};
use glam::{Vec3, Vec4};
use std::fmt;
use std::sync::Arc;

/// One running copy of an [`EffectFile`](crate::file::EffectFile). It is an [`Effect`] whose systems have names.
pub struct Instance {
    pub(super) effect: Effect,
    pub(super) state: InstanceState,
}

/// Everything that an instance has besides its effect.
#[derive(Clone)]
pub(super) struct InstanceState {
    pub file: Arc<Loaded>,
    pub choices: Choices,
    pub keys: Keys,
    pub emitters: Vec<Vec<EmitterId>>,
    pub values: Vec<Vec4>,
    /// One bit for each parameter that the game has set.
    pub given: u64,
    /// The sum of its shifts of the origin.
    pub origin: Vec3,
    pub timeline: Timeline,
}

impl Instance {
    /// Sets a named [parameter](crate::file::Parameter). It allocates nothing, and builds no pipeline.
    ///
    /// A birth piece uses the new value for later births, and an update piece uses it for the living particles too.
    ///
    /// ```
    /// use motes::file::EffectFile;
    /// use motes::prelude::*;
    ///
    /// let text = r#"(
    ///     version: 2,
    ///     parameters: [number(name: "power", default: 1, min: 0, max: 4)],
    ///     systems: [(emitters: [(rate: 100, throttle: param("power"))])],
    /// )"#;
    /// let mut jet = EffectFile::from_bytes(text.as_bytes())?.spawn(Vec3::ZERO)?;
    /// jet.set_parameter("power", 3.0)?;
    /// jet.step(0.5)?;
    /// assert_eq!(jet.counters().alive, 150);
    /// assert_eq!(jet.set_parameter("power", 5.0).unwrap_err().to_string(), "`power` is 5, but must be from 0 to 4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such parameter, or the value has another type, is out of range or is refused by a piece.
    pub fn set_parameter(&mut self, name: &str, value: impl Into<ParameterValue>) -> Result<(), FileError> {
        Ok(self.set_values(&mut [values::checked(&self.state.file.spec, name, value.into())?])?)
    }

    /// The value of a named parameter.
    pub fn parameter(&self, name: &str) -> Result<ParameterValue, FileError> {
        values::get(&self.state.file.spec, &self.state.values, name)
    }

    /// Its systems and trails with their materials, to give to a renderer.
    #[cfg(feature = "render")]
    pub fn draws(&self) -> impl Iterator<Item = crate::render::Draw<'_>> {
        self.effect.draws()
    }

    /// The [`draws`](Self::draws) of one system: its trails if it has any, and its particles.
    ///
    /// `system` is as in [`particles`](Self::particles).
    ///
    /// # Panics
    /// If there is no such system.
    #[cfg(feature = "render")]
    pub fn system_draws(&self, system: usize) -> impl Iterator<Item = crate::render::Draw<'_>> {
        let count = |spec: &crate::file::build::spec::SystemSpec| 1 + usize::from(spec.described.trail.is_some());
        let systems = &self.state.file.spec.systems;
        self.draws().skip(systems[..system].iter().map(count).sum()).take(count(&systems[system]))
    }

    /// The counters of one system. `system` is as in [`particles`](Self::particles).
    ///
    /// # Panics
    /// If there is no such system.
    pub fn system_counters(&self, system: usize) -> crate::Counters {
        self.state.keys.simulation(&self.effect, system).counters()
    }

    /// The names of its systems, in the order in which they are drawn.
    pub fn system_names(&self) -> &[String] {
        &self.state.file.spec.names
    }

    /// Copies of the particles of one system, in world space and in a layout of your choice.
    ///
    /// `system` is an index into [`system_names`](Self::system_names).
    /// A part that the effect does not use may hold its default. On the GPU this **blocks**, and can fail.
    ///
    /// # Panics
    /// If there is no such system.
    pub fn particles<P: Particle>(&mut self, system: usize) -> Result<Vec<P>, Error> {
        let keys = &self.state.keys;
        let (layout, space) = (keys.layout(&self.effect, system), keys.simulation(&self.effect, system).space);
        keys.particles(&mut self.effect, system, |particles| copies::particles(layout, space, particles))
    }

    /// How many bytes one particle of a system takes. `system` is as in [`particles`](Self::particles).
    ///
    /// # Panics
    /// If there is no such system.
    pub fn bytes_per_particle(&self, system: usize) -> usize {
        self.state.file.spec.systems[system].parts.0.iter().map(|part| 4 * part.columns).sum()
    }

    /// The events of one system in the last step. `system` and `P` are as in [`particles`](Self::particles).
    ///
    /// It reports the kinds that were given to [`listen`](crate::file::Spawner::listen), and the kinds that the
    /// system's sub-emitters use. On the GPU it has only the former, and they are a few frames late.
    ///
    /// # Panics
    /// If there is no such system.
    pub fn events<P: Particle>(&self, system: usize) -> Vec<Event<P>> {
        assert!(system < self.system_names().len(), "the effect has no system {system}");
        copies::events(self.state.keys.events(&self.effect, system))
    }

    /// The [events](Self::events) of all its systems, with no layout to choose.
    pub fn event_summaries(&self) -> impl Iterator<Item = EventSummary> {
        let order = &self.state.file.spec.order;
        self.effect.event_summaries().map(|event| EventSummary { system: order[event.system], ..event })
    }

    /// On the GPU, records the waiting steps, as [`Effect::encode`] does.
    #[cfg(feature = "gpu")]
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.effect.encode(encoder)
    }

    /// On the GPU, submits the waiting steps and **blocks** until they have run. The counts and bounds are then exact.
    #[cfg(feature = "gpu")]
    pub fn wait(&mut self) -> Result<(), Error> {
        self.effect.wait()
    }

    #[cfg(feature = "render")]
    pub(in crate::file) fn file(&self) -> &Loaded {
        &self.state.file
    }

    /// It has every parameter at its default, and has not been prewarmed.
    pub(super) fn new(file: &Arc<Loaded>, choices: &Choices) -> Result<Self> {
        let Assembled { effect, keys, emitters } = file.assemble(choices, &[])?;
        let values = file.spec.defaults();
        let state = InstanceState {
            file: file.clone(),
            choices: choices.clone(),
            keys,
            emitters,
            values,
            given: 0,
            origin: Vec3::ZERO,
            timeline: Timeline::default(),
        };
        let mut instance = Self { effect, state };
        instance.apply(values::ALL)?;
        Ok(instance)
    }

    /// If a piece refuses any of them, all are undone and `changes` is as it was.
    pub(super) fn set_values(&mut self, changes: &mut [values::Change]) -> Result<(), Error> {
        let changed = values::exchange(&mut self.state.values, changes);
        if let Err(error) = self.apply(changed) {
            values::exchange(&mut self.state.values, changes);
            return self.apply(changed).and(Err(error));
        }
        self.state.given |= changed;
        Ok(())
    }

    /// Gives the `changed` parameters to the pieces and the emitters.
    pub(super) fn apply(&mut self, changed: u64) -> Result<(), Error> {
        let InstanceState { file, keys, emitters, values, .. } = &self.state;
        let reading = file.spec.reading(values);
        for (system, ids) in emitters.iter().enumerate() {
            let simulation = keys.simulation_mut(&mut self.effect, system);
            values::with_policies(simulation, |policies| policies.assign(changed, &reading))?;
            values::each_throttle(&file.spec, system, changed, &reading, |emitter, throttle| {
                simulation.emitters.get_mut(ids[emitter]).into_iter().for_each(|live| live.set_throttle(throttle));
            })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance")
            .field("systems", &self.system_names())
            .field("effect", &self.effect)
            .finish_non_exhaustive()
    }
}
