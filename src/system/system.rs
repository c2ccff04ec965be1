//! The `System` type, its emitters and its parameters.

use super::backend::Backend;
use crate::affect::CpuOnly;
use crate::emit::{Burst, Emitter, EmitterId, State};
use crate::lanes::random::fold_seed;
use crate::layout::Layout;
use crate::parts::Owner;
use crate::scaling::sites::Sites;
use crate::sim::pool::Pool;
use crate::sim::simulation::Simulation;
use crate::{Cpu, EmitterMut, Error, Has, Particle};
use std::any::Any;
use std::fmt;

/// A pool of particles of the layout `P`, with the emitters that spawn them and the policies that act on them.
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
    pub(crate) layout: Layout<P>,
    pub(crate) sim: Simulation<On::Pool<P>>,
    pub(crate) sites: Option<Box<Sites>>,
}

impl<P: Particle, On: Backend> System<P, On> {
    /// The largest capacity: 268,435,456 particles.
    pub const MAX_CAPACITY: usize = 1 << 28;

    /// How many particles it can hold.
    pub fn capacity(&self) -> usize {
        self.sim.emitters.capacity()
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        self.sim.pool.counters().alive
    }

    /// Whether no particle is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The seconds that it has simulated since it was built or restarted. This includes the time scale.
    pub fn time(&self) -> f64 {
        self.sim.emitters.plan.time
    }

    /// Changes the seed of all later random numbers, so that a restarted system looks different.
    pub fn reseed(&mut self, seed: u64) {
        self.sim.emitters.plan.seed = fold_seed(seed);
    }

    /// Adds an emitter in world space: its particles stay behind when it moves.
    ///
    /// A system can have up to 1,048,576 emitters.
    pub fn add_emitter(&mut self, emitter: Emitter) -> Result<EmitterId, Error> {
        self.erased_mut().add_emitter(emitter, false)
    }

    /// Adds an emitter in local space: its particles move, rotate and scale with it.
    ///
    /// Affectors still use the world's axes. A scale of zero flattens the living particles, and they do not recover.
    /// An [own space](crate::Builder::own_space) has neither limit.
    pub fn add_local_emitter(&mut self, emitter: Emitter) -> Result<EmitterId, Error>
    where
        P: Has<Owner>,
    {
        self.erased_mut().add_emitter(emitter, true)
    }

    /// The controls of one emitter. If it has been removed, they do nothing.
    pub fn emitter_mut(&mut self, id: EmitterId) -> EmitterMut<'_, P> {
        EmitterMut::new(&mut self.sim, self.layout.table(), id)
    }

    /// The stage that an emitter has reached in its life cycle, or `None` if it has been removed.
    ///
    /// Without the [`Owner`] part, a draining emitter finishes only when the whole system is empty.
    pub fn emitter_state(&self, id: EmitterId) -> Option<State> {
        self.sim.emitters.get(id).map(|emitter| emitter.state())
    }

    /// The emitters that finished in the last step.
    pub fn finished_emitters(&self) -> &[EmitterId] {
        &self.sim.emitters.finished
    }

    /// A copy of the first affector of type `A`. To get a whole policy, give the type of its tuple.
    pub fn affector<A: Clone + 'static>(&self) -> Result<A, Error> {
        self.sim.pool.clone_policies().with_affector(0, |affector: &mut A| affector.clone())
    }

    /// Changes the first affector of type `A`, and keeps the particles. To change a whole policy, use its tuple as `A`.
    ///
    /// If the new parameters are refused, the old ones stay.
    pub fn tune<A: Clone + 'static>(&mut self, change: impl FnOnce(&mut A)) -> Result<(), Error> {
        self.tune_nth(0, change)
    }

    /// Like [`tune`](Self::tune), but skips `nth` affectors of that type.
    ///
    /// They are counted through the birth policy, then the update policy, and then the death policy.
    pub fn tune_nth<A: Clone + 'static>(&mut self, nth: usize, change: impl FnOnce(&mut A)) -> Result<(), Error> {
        self.erased_mut().tune(nth, change)
    }

    /// Queues births for the next step. Any number of bursts can be queued, and the first 512 allocate no memory.
    pub fn burst(&mut self, burst: Burst) -> Result<(), Error> {
        self.erased_mut().burst(burst)
    }

    /// The simulation, with the type of its pool erased.
    pub(crate) fn erased(&self) -> &Simulation {
        &self.sim
    }

    pub(crate) fn erased_mut(&mut self) -> &mut Simulation {
        &mut self.sim
    }
}

/// A method for the CPU has this bound and is on every system, so that the compiler can say why the GPU lacks it.
impl<P: Particle, On: Backend + CpuOnly> System<P, On> {
    pub(super) fn on_cpu(&self) -> &System<P> {
        (self as &dyn Any).downcast_ref().expect("only `Cpu` is `CpuOnly`")
    }

    pub(super) fn on_cpu_mut(&mut self) -> &mut System<P> {
        (self as &mut dyn Any).downcast_mut().expect("only `Cpu` is `CpuOnly`")
    }
}

impl<P: Particle, On: Backend> fmt::Debug for System<P, On> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("System")
            .field("capacity", &self.capacity())
            .field("state", &self.erased().state())
            .field("counters", &self.erased().counters())
            .finish_non_exhaustive()
    }
}
