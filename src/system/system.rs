//! A pool of particles, and what feeds and changes it.

use super::backend::{Backend, Pool};
use super::control::{Control, with_nth};
use crate::emit::{Burst, Emitter, EmitterId, State};
use crate::parts::Owner;
use crate::{Builder, Cpu, EmitterMut, Error, Has, Particle};
use std::fmt;

/// A pool of particles of the layout `P`, with the policies that act on them and the emitters that feed them.
///
/// ```
/// use motes::prelude::*;
///
/// let mut sparks = System::<Parts![Pos, Vel, Life]>::builder(1000).build()?;
/// sparks.add_emitter(Emitter::new(Rate(100.0)).at(Vec3::Y))?;
/// sparks.burst(Burst::new(5).at(Vec3::X))?;
/// sparks.step(0.5)?;
/// assert_eq!(sparks.len(), 55);
/// # Ok::<(), motes::Error>(())
/// ```
pub struct System<P: Particle, On: Backend = Cpu> {
    pub(crate) control: Control<On::Pool<P>>,
}

impl<P: Particle, On: Backend> System<P, On> {
    /// The largest capacity: 268,435,456 particles.
    pub const MAX_CAPACITY: usize = 1 << 28;

    /// Starts to describe a system that holds up to `capacity` particles. A full one drops births, and counts them.
    pub fn builder(capacity: usize) -> Builder<P, On> {
        Builder::new(capacity)
    }

    /// How many particles it can hold.
    pub fn capacity(&self) -> usize {
        self.control.emitters.capacity()
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        self.control.pool.counters().alive
    }

    /// Whether no particle is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The seconds that it has run since it was built or restarted, after its time scale.
    pub fn time(&self) -> f64 {
        self.control.emitters.plan.time
    }

    /// Changes the seed of all later random numbers, so that a restarted system plays out differently.
    pub fn reseed(&mut self, seed: u64) {
        self.control.emitters.plan.seed = super::builder::fold_seed(seed);
    }

    /// Adds an emitter whose particles stay behind when it moves. A system takes 1,048,576 emitters at most.
    pub fn add_emitter(&mut self, emitter: Emitter) -> Result<EmitterId, Error> {
        self.control_mut().add_emitter(emitter, false)
    }

    /// Adds an emitter whose particles move, turn and scale with it.
    ///
    /// Affectors still work in the world's axes. A scale of zero flattens the living for good.
    pub fn add_local_emitter(&mut self, emitter: Emitter) -> Result<EmitterId, Error>
    where
        P: Has<Owner>,
    {
        self.control_mut().add_emitter(emitter, true)
    }

    /// The controls of one emitter. If it has been removed, they do nothing.
    pub fn emitter_mut(&mut self, id: EmitterId) -> EmitterMut<'_, P> {
        EmitterMut::new(self.control_mut(), id)
    }

    /// Where an emitter stands in its life cycle, or `None` if it has been removed.
    ///
    /// Without the [`Owner`] part, a draining emitter finishes only when the whole system is empty.
    pub fn emitter_state(&self, id: EmitterId) -> Option<State> {
        self.control.emitters.get(id).map(|slot| slot.state())
    }

    /// The emitters that finished in the last step.
    pub fn finished_emitters(&self) -> &[EmitterId] {
        &self.control.emitters.finished
    }

    /// A copy of the first affector of type `A`, or of a whole policy if `A` is its tuple.
    pub fn affector<A: Clone + 'static>(&self) -> Result<A, Error> {
        with_nth(|visitor| self.control.pool.copy_parameters().visit(visitor), 0, |affector: &mut A| affector.clone())
    }

    /// Changes the first affector of type `A`, or a whole policy if `A` is its tuple. The living particles are kept.
    ///
    /// If the new parameters are refused, the old ones stay.
    pub fn tune<A: Clone + 'static>(&mut self, change: impl FnOnce(&mut A)) -> Result<(), Error> {
        self.tune_nth(0, change)
    }

    /// Like [`tune`](Self::tune), but skips `nth` affectors of that type, counting through birth, update and death.
    pub fn tune_nth<A: Clone + 'static>(&mut self, nth: usize, change: impl FnOnce(&mut A)) -> Result<(), Error> {
        self.control_mut().tune(nth, change)
    }

    /// Queues births for the next step. Any number of bursts can wait; the first 512 allocate nothing.
    pub fn burst(&mut self, burst: Burst) -> Result<(), Error> {
        self.control_mut().burst(burst)
    }

    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    pub(crate) fn control_mut(&mut self) -> &mut Control {
        &mut self.control
    }
}

impl<P: Particle, On: Backend> fmt::Debug for System<P, On> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("System")
            .field("capacity", &self.capacity())
            .field("state", &self.state())
            .field("counters", &self.counters())
            .finish_non_exhaustive()
    }
}
