//! The `Pool` type, and what the game can read from it.

use crate::file::error::Result;
use crate::file::load::effect_file::Loaded;
use crate::file::play::assemble::{Assembled, Choices};
use crate::file::play::keys::Keys;
use crate::file::play::timeline::Timeline;
use crate::file::play::{copies, values};
use crate::file::run::stage::Plays;
use crate::layout::table::Entry;
use crate::parts::{Owner, Seed};
use crate::{EffectPool, Error, Event, EventSummary, Particle, PlayId};
use glam::{Vec3, Vec4};
use std::fmt;
use std::sync::Arc;

/// Many plays of an [`EffectFile`](crate::file::EffectFile), from [`Spawner::pool`](crate::file::Spawner::pool).
///
/// It is an [`EffectPool`] whose plays also have the file's parameters. Together they take as many draws as one.
///
/// ```
/// use motes::file::EffectFile;
/// use motes::prelude::*;
///
/// let text = r#"(
///     version: 2,
///     parameters: [number(name: "fuel", default: 1, min: 0)],
///     systems: [(emitters: [(rate: 100, throttle: param("fuel"))])],
/// )"#;
/// let mut torches = EffectFile::from_bytes(text.as_bytes())?.spawner().pool(50)?;
/// torches.play(Vec3::X)?;
/// let dying = torches.play(-Vec3::X)?;
/// torches.play_mut(dying).set_parameter("fuel", 0.2)?;
/// torches.step(0.5)?;
/// assert_eq!(torches.counters().alive, 50 + 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pool {
    pub(super) pool: EffectPool,
    pub(super) state: PoolState,
}

/// Everything that a pool has besides its effect pool.
#[derive(Clone)]
pub(super) struct PoolState {
    pub file: Arc<Loaded>,
    pub choices: Choices,
    pub keys: Keys,
    /// The values of the plays that have not set their own.
    pub values: Vec<Vec4>,
    /// One bit for each parameter that the game has set for the whole pool.
    pub given: u64,
    /// One bit for each parameter that a throttle uses.
    pub throttled: u64,
    /// The sum of its shifts of the origin.
    pub origin: Vec3,
    /// By the index of their slots.
    pub plays: Vec<Play>,
    /// Whether any play may be waiting for the file's prewarm.
    pub has_cold_plays: bool,
}

#[derive(Clone, Default)]
pub(super) struct Play {
    /// `None` while its slot is free.
    pub id: Option<PlayId>,
    /// One bit for each parameter that the game has set for this play.
    pub given: u64,
    /// Its own values, and the pool's for the other parameters.
    pub values: Vec<Vec4>,
    pub timeline: Timeline,
    /// Whether it is waiting for the file's prewarm.
    pub is_cold: bool,
}

impl Pool {
    pub(in crate::file::play) fn new(file: &Arc<Loaded>, choices: &Choices, count: usize) -> Result<Self> {
        let Assembled { effect, keys, .. } = file.assemble(choices, &[Entry::of::<Owner>(), Entry::of::<Seed>()])?;
        let mut pool = EffectPool::new(&effect, count)?;
        for (step, &system) in file.spec.order.iter().enumerate() {
            let plays = Plays { count, owners_each: pool.group_size(step) };
            let simulation = keys.simulation_mut(&mut pool.shared, system);
            values::with_policies(simulation, |policies| policies.share(plays));
            simulation.pool.build_pipelines()?;
        }
        let values = file.spec.defaults();
        let state = PoolState {
            file: file.clone(),
            choices: choices.clone(),
            keys,
            plays: vec![Play { values: values.clone(), ..Play::default() }; count],
            values,
            given: 0,
            throttled: file.spec.throttle_parameters(),
            origin: Vec3::ZERO,
            has_cold_plays: false,
        };
        Ok(Self { pool, state })
    }

    /// The draws of all its plays, to give to a renderer. There are as many as one instance has.
    #[cfg(feature = "render")]
    pub fn draws(&self) -> impl Iterator<Item = crate::render::Draw<'_>> {
        self.pool.draws()
    }

    /// The names of its systems, in the order in which they are drawn.
    pub fn system_names(&self) -> &[String] {
        &self.state.file.spec.names
    }

    /// Copies of the particles of one system, each with its play.
    ///
    /// See [`Instance::particles`](crate::file::Instance::particles).
    ///
    /// # Panics
    /// If there is no such system.
    pub fn particles<P: Particle>(&mut self, system: usize) -> Result<Vec<(PlayId, P)>, Error> {
        let (layout, mut owners) = (self.state.keys.layout(&self.pool.shared, system), Vec::new());
        let copies = self.state.keys.particles(&mut self.pool.shared, system, |particles| {
            copies::particles(layout, None, particles.inspect(|particle| owners.push(particle.get::<Owner>())))
        })?;
        Ok(owners
            .into_iter()
            .zip(copies)
            .filter_map(|(owner, copy)| Some((self.play_of(system, owner)?, copy)))
            .collect())
    }

    /// The [events](Self::events) of all its systems, with no layout to choose.
    pub fn event_summaries(&self) -> impl Iterator<Item = EventSummary> {
        let order = &self.state.file.spec.order;
        self.pool.event_summaries().map(|event| EventSummary { system: order[event.system], ..event })
    }

    /// On the GPU, records the waiting steps, as [`Effect::encode`](crate::Effect::encode) does.
    #[cfg(feature = "gpu")]
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.pool.encode(encoder)
    }

    /// On the GPU, submits the waiting steps and **blocks** until they have run. The counts and bounds are then exact.
    #[cfg(feature = "gpu")]
    pub fn wait(&mut self) -> Result<(), Error> {
        self.pool.wait()
    }

    /// The events of one system in the last step, each with its play.
    ///
    /// See [`Instance::events`](crate::file::Instance::events).
    ///
    /// # Panics
    /// If there is no such system.
    pub fn events<P: Particle>(&self, system: usize) -> Vec<(PlayId, Event<P>)> {
        let events = self.state.keys.events(&self.pool.shared, system);
        let plays = events.iter().map(|event| self.play_of(system, event.particle.get::<Owner>()));
        plays.zip(copies::events(events)).filter_map(|(play, copy)| Some((play?, copy))).collect()
    }

    fn play_of(&self, system: usize, owner: u32) -> Option<PlayId> {
        self.pool.play_in(self.state.keys.simulation(&self.pool.shared, system), owner)
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool")
            .field("systems", &self.system_names())
            .field("plays", &self.pool.len())
            .finish_non_exhaustive()
    }
}
