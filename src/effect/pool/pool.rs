//! The `EffectPool` type, its plays and its systems.

use super::play::{PlayId, Slot};
use crate::affect::{EventKind, Solids};
use crate::emit::{Pose, State};
use crate::sim::simulation::Simulation;
use crate::{Backend, Effect, Error, EventSummary, Particle, System, SystemKey};
use std::collections::VecDeque;
use std::ops::Index;

/// Many plays of one effect. They share its systems, so together they take as many draws as one.
///
/// Each play has its own pose, life cycle, tint, throttle, time scale and seed, and the capacity of the effect.
/// Once a pool on the CPU is warm, nothing is allocated to start, step or finish a play.
///
/// ```
/// use motes::EffectPool;
/// use motes::prelude::*;
///
/// let mut impact = Effect::new();
/// let sparks = impact.add(System::<Parts![Pos, Life, Owner]>::builder(20).build()?);
/// impact[sparks].add_emitter(Emitter::new(Pulse::new(20)))?;
///
/// let mut impacts = EffectPool::new(&impact, 100)?;
/// let (left, right) = (impacts.play(-Vec3::X)?, impacts.play(Vec3::X)?);
/// impacts.step(0.5)?;
/// assert_eq!(impacts[sparks].len(), 40);
///
/// impacts.play_mut(right).pause();
/// impacts.step(1.0)?;
/// assert_eq!((impacts.finished(), impacts.state(right)), (&[left][..], State::Paused));
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Debug)]
pub struct EffectPool {
    /// The systems of all the plays.
    pub(crate) shared: Effect,
    /// The same systems with room for one play. A play is moved here to be prewarmed, and has the index 0 meanwhile.
    /// A pool on the GPU has none.
    pub(crate) spare: Option<Effect>,
    pub(super) slots: Vec<Slot>,
    /// The slot that has been free for longest comes first, so that late events can still be traced to their play.
    pub(super) free: VecDeque<usize>,
    pub(super) finished: Vec<PlayId>,
    /// How many plays have been started. It is the seed of the next.
    pub(super) started: u64,
    /// The seconds of all its steps.
    pub(super) time: f64,
}

impl EffectPool {
    /// A pool that can play `effect` up to `plays` times at once. The keys of `effect` work in it.
    ///
    /// It copies the systems, emitters, links, materials, trails, tint, throttle, time scale and scaling of the effect.
    /// It does not copy its particles, queued bursts, pose or stage in the life cycle.
    ///
    /// # Errors
    /// - [`Error::Unsupported`] if a system lacks [`Owner`](crate::parts::Owner) or has an own space, or if the
    ///   systems are on different back ends.
    /// - [`Error::TooLarge`] if a system would pass the limit of particles or of emitters.
    /// - [`Error::Empty`] if the effect has no system, or `plays` is 0.
    pub fn new(effect: &Effect, plays: usize) -> Result<Self, Error> {
        if effect.systems.is_empty() || plays == 0 {
            return Err(Error::Empty { name: if plays == 0 { "the pool" } else { "the effect of a pool" } });
        }
        let is_on_cpu = effect.systems[0].on_cpu().is_some();
        if effect.systems.iter().any(|system| system.on_cpu().is_some() != is_on_cpu) {
            return Err(Error::Unsupported { name: "a pool", needs: "all its systems to be on one back end" });
        }
        Ok(Self {
            shared: effect.shared(plays)?,
            spare: is_on_cpu.then(|| effect.shared(1)).transpose()?,
            slots: vec![Slot::default(); plays],
            free: (0..plays).collect(),
            finished: Vec::with_capacity(plays),
            started: 0,
            time: 0.0,
        })
    }

    /// How many plays it can hold.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// How many plays it holds.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether it holds no play.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Starts the effect at `pose`, with a new seed. The play frees its place in the step in which it finishes.
    ///
    /// If the effect has no emitter that starts by itself, the play is idle until it is activated or given a burst.
    ///
    /// # Errors
    /// [`Error::PoolFull`], or a pose that is not valid.
    pub fn play(&mut self, pose: impl Into<Pose>) -> Result<PlayId, Error> {
        let pose = pose.into().checked()?;
        let index = self.free.pop_front().ok_or(Error::PoolFull { plays: self.capacity() })?;
        let id = PlayId::new(index, self.started);
        self.start(id, pose);
        Ok(id)
    }

    /// The plays that it holds.
    pub fn plays(&self) -> impl Iterator<Item = PlayId> {
        self.slots.iter().filter(|slot| slot.is_in_use).filter_map(|slot| slot.id)
    }

    /// The stage that a play has reached in its life cycle. One that the pool no longer holds is finished.
    pub fn state(&self, id: PlayId) -> State {
        let Some(index) = self.index_of(id) else { return State::Finished };
        let revives = || self.shared.emitters().any(|emitters| emitters.group_revives_without_emitter(index));
        if !self.slots[index].has_started {
            State::Idle
        } else if self.shared.group(index).paused || self.is_paused() {
            State::Paused
        } else if self.shared.is_group_playing(index) || revives() {
            State::Playing
        } else {
            State::Draining
        }
    }

    /// The plays that finished in the last step.
    pub fn finished(&self) -> &[PlayId] {
        &self.finished
    }

    /// The play of a particle or an event in the system `key`, from the value of its [`Owner`](crate::parts::Owner).
    ///
    /// It finds a play that has finished too, until another play takes its place.
    ///
    /// # Panics
    /// If the key does not belong to the effect.
    pub fn play_of<P: Particle>(&self, key: SystemKey<P, impl Backend>, owner: u32) -> Option<PlayId> {
        self.play_in(self[key].erased(), owner)
    }

    /// Reports these kinds of event too, as [`Effect::listen`] does. The limit is for all the plays together.
    pub fn listen(&mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Result<(), Error> {
        self.shared.listen(kinds, limit)
    }

    /// The events of the last step, system by system, each with its [play](Self::play_of).
    pub fn event_summaries(&self) -> impl Iterator<Item = EventSummary> {
        self.shared.event_summaries().map(|event| EventSummary {
            play: self.play_in(self.shared.systems[event.system].simulation(), event.owner),
            ..event
        })
    }

    pub(crate) fn play_in(&self, simulation: &Simulation, owner: u32) -> Option<PlayId> {
        self.slots[simulation.emitters.groups.of_owner(owner)?].id
    }

    /// The system that all the plays share for `key`, or `None` if the key does not belong to the effect.
    pub fn get<P: Particle, On: Backend>(&self, key: SystemKey<P, On>) -> Option<&System<P, On>> {
        self.shared.get(key)
    }

    /// Gives `solids` to the colliders of all the plays, as [`Effect::set_world`] does.
    pub fn set_world(&mut self, solids: &Solids) -> Result<(), Error> {
        self.shared.set_world(solids)?;
        self.spare.iter_mut().try_for_each(|spare| spare.set_world(solids))
    }

    /// Like [`System::start_read_back`], for the particles of all the plays.
    ///
    /// # Panics
    /// If the key does not belong to the effect.
    #[cfg(feature = "gpu")]
    pub fn start_read_back<P: Particle>(&mut self, key: SystemKey<P, crate::Gpu>) -> crate::ReadBack<P> {
        self.shared[key].start_read_back()
    }

    /// On the GPU, records the waiting steps, as [`Effect::encode`] does.
    #[cfg(feature = "gpu")]
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.shared.encode(encoder)
    }

    /// On the GPU, submits the waiting steps and **blocks** until they have run, as [`System::wait`] does.
    #[cfg(feature = "gpu")]
    pub fn wait(&mut self) -> Result<(), Error> {
        self.shared.wait()
    }

    /// The index of a play, if the pool still holds it.
    pub(crate) fn index_of(&self, id: PlayId) -> Option<usize> {
        self.slots.get(id.index).filter(|slot| slot.is_in_use && slot.id == Some(id)).map(|_| id.index)
    }

    /// The seconds that the play with this index has simulated.
    pub(crate) fn age(&self, index: usize) -> f64 {
        self.slots[index].age + (self.time - self.slots[index].aged_at)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.shared.systems[0].simulation().status.paused
    }

    /// Starts a play in a slot that has been taken from the free ones.
    pub(super) fn start(&mut self, id: PlayId, pose: Pose) {
        self.slots[id.index] = Slot { id: Some(id), is_in_use: true, has_started: false, age: 0.0, aged_at: self.time };
        self.shared.sites.iter_mut().for_each(|sites| sites.start(id.index));
        for (system, emitters) in (0..).zip(self.shared.emitters_mut()) {
            emitters.start_group(id.index, pose);
            emitters.reseed_group(id.index, self.started, system);
        }
        self.started += 1;
        self.notice_start(id.index);
    }

    /// Records that a play has started, in each system in which it has a playing emitter.
    pub(super) fn notice_start(&mut self, index: usize) {
        for simulation in self.shared.simulations_mut() {
            if simulation.emitters.is_group_playing(index) {
                simulation.start();
                self.slots[index].has_started = true;
            }
        }
    }

    /// Frees the slot of a play that has no particles.
    pub(super) fn release(&mut self, index: usize) {
        self.shared.emitters_mut().for_each(|emitters| emitters.free_group(index));
        self.shared.sites.iter_mut().for_each(|sites| sites.free(index));
        self.slots[index].is_in_use = false;
        self.free.push_back(index);
    }
}

impl<P: Particle, On: Backend> Index<SystemKey<P, On>> for EffectPool {
    type Output = System<P, On>;
    fn index(&self, key: SystemKey<P, On>) -> &System<P, On> {
        &self.shared[key]
    }
}
