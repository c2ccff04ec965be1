//! Composing a system from its policies.

use super::backend::{Backend, PoolSettings};
use crate::affect::EventKind;
use crate::cpu::kernel::policies::CpuPolicies;
use crate::cpu::pool::CpuPool;
use crate::emit::Pose;
use crate::emit::emitters::Emitters;
use crate::lanes::isa::Isa;
use crate::lanes::random::{fold_seed, mix};
use crate::layout::Layout;
use crate::parts::Owner;
use crate::sim::clock::Clock;
use crate::sim::events::Limits;
use crate::sim::policies::{ErasedPolicies, Policies};
use crate::sim::pool::{Pool, TypedPool};
use crate::sim::simulation::Simulation;
use crate::sim::space::OwnSpace;
use crate::{Affector, Cpu, Error, Particle, System, check};
use std::fmt;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering};

/// Builds a system. Get one from [`System::builder`].
///
/// Each policy is set once, to an affector or a tuple of affectors.
#[must_use = "call `build` to make the system"]
pub struct Builder<P, On = Cpu, B = (), U = (), D = ()> {
    pub(crate) policies: Policies<P, On, B, U, D>,
    pub(crate) options: Options,
}

#[diagnostic::on_unimplemented(
    message = "this policy has been set already",
    label = "would replace the first",
    note = "give all its affectors in one tuple, such as `(Gravity::EARTH, Advance)`"
)]
pub trait Unset {}

#[diagnostic::do_not_recommend]
impl Unset for () {}

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub capacity: usize,
    seed: Option<u32>,
    fixed_step: Option<f32>,
    own_space: bool,
    events: Vec<EventKind>,
    event_limit: usize,
    pub parallel: bool,
    isa: Isa,
}

impl<P: Particle, On: Backend> System<P, On> {
    /// Starts to build a system that holds up to `capacity` particles.
    ///
    /// While a system is full, it drops new births and counts them.
    pub fn builder(capacity: usize) -> Builder<P, On> {
        let policies = Policies { birth: (), update: (), death: (), marker: PhantomData };
        let options = Options {
            capacity,
            seed: None,
            fixed_step: None,
            own_space: false,
            events: Vec::new(),
            event_limit: 0,
            parallel: false,
            isa: Isa::best(),
        };
        Builder { policies, options }
    }
}

impl<P: Particle, On: Backend, B, U, D> Builder<P, On, B, U, D> {
    /// Sets the birth policy, which gives a newborn its values. Each part starts at its default.
    ///
    /// Positions and directions are relative to the emitter.
    pub fn on_birth<A: Affector<P, On>>(self, birth: A) -> Builder<P, On, A, U, D>
    where
        B: Unset,
    {
        let Policies { update, death, marker, .. } = self.policies;
        Builder { policies: Policies { birth, update, death, marker }, options: self.options }
    }

    /// Sets the update policy, which runs on every particle in every step, after its age has been increased.
    pub fn on_update<A: Affector<P, On>>(self, update: A) -> Builder<P, On, B, A, D>
    where
        U: Unset,
    {
        let Policies { birth, death, marker, .. } = self.policies;
        Builder { policies: Policies { birth, update, death, marker }, options: self.options }
    }

    /// Sets the death policy, which runs on the particles that are dying.
    ///
    /// They are then removed, unless the policy spares them or applies [`Rebirth`](crate::affect::Rebirth).
    pub fn on_death<A: Affector<P, On>>(self, death: A) -> Builder<P, On, B, U, A>
    where
        D: Unset,
    {
        let Policies { birth, update, marker, .. } = self.policies;
        Builder { policies: Policies { birth, update, death, marker }, options: self.options }
    }

    /// Sets the seed of the random numbers. Without one, each system that a program builds gets a different seed.
    ///
    /// For a different run each time, pass `rand::random()`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = Some(fold_seed(seed));
        self
    }

    /// Simulates in steps of exactly `seconds`, at any frame rate. Particles are drawn between the last two steps.
    ///
    /// A frame takes at most 64 steps. If more are needed, it takes 64 longer ones.
    pub fn fixed_step(mut self, seconds: f32) -> Self {
        self.options.fixed_step = Some(seconds);
        self
    }

    /// Gives the system a space of its own, so that it looks the same wherever it is placed, and at any size.
    ///
    /// Its particles, emitters, forces, colliders and trails all use the system's coordinates. Its pose is applied only
    /// to what is drawn, to [`write_instances`](System::write_instances), and to its bounds, events and rays.
    ///
    /// ```
    /// use motes::prelude::*;
    ///
    /// let fall = (Gravity::EARTH, Advance, Collide::new(Plane::GROUND).bounce(0.0));
    /// let mut brazier = System::<Parts![Pos, Vel]>::builder(1).own_space().on_update(fall).build()?;
    /// brazier.teleport(Vec3::Y * 10.0)?;
    /// brazier.burst(Burst::new(1).at(Vec3::Y))?;
    /// brazier.prewarm(2.0)?;
    ///
    /// let mut drawn = [Vec3::ZERO];
    /// brazier.write_instances(&mut drawn, |spark| spark.get::<Pos>());
    /// assert!(drawn[0].abs_diff_eq(Vec3::Y * 10.0, 1e-4));
    /// # Ok::<(), motes::Error>(())
    /// ```
    pub fn own_space(mut self) -> Self {
        self.options.own_space = true;
        self
    }

    /// Reports these kinds of event through [`System::events`].
    ///
    /// A frame reports up to `limit` events. Any more are counted as lost.
    ///
    /// On the GPU, every frame copies room for `limit` events of each kind from the device. So keep it modest.
    pub fn listen(mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Self {
        self.options.events.extend(kinds);
        self.options.event_limit = self.options.event_limit.max(limit);
        self
    }

    /// Splits stepping, packing and sorting between the threads of the current rayon pool. The results are the same.
    ///
    /// A system stays on one thread while it has under 32,768 particles. So does its step, if it listens for events or
    /// has trails.
    #[cfg(feature = "rayon")]
    pub fn parallel(mut self) -> Self
    where
        On: crate::affect::CpuOnly,
    {
        self.options.parallel = true;
        self
    }

    #[doc(hidden)]
    pub fn isa(mut self, isa: Isa) -> Self {
        self.options.isa = isa;
        self
    }
}

// The bounds are on the methods. On the impl, a missing part would be reported in terms of our private traits.
impl<P: Particle, B, U, D> Builder<P, Cpu, B, U, D> {
    /// Checks every parameter, and allocates all the memory that the particles will need.
    pub fn build(self) -> Result<System<P>, Error>
    where
        B: Affector<P>,
        U: Affector<P>,
        D: Affector<P>,
    {
        let Self { policies, options } = self;
        options.build(Layout::of_static_type(), Box::new(policies))
    }
}

impl<P: Particle, On: Backend, B, U, D> Builder<P, On, B, U, D> {
    /// Builds the system in a function that is generic over the back end.
    ///
    /// ```
    /// use motes::prelude::*;
    ///
    /// fn rain<On: Backend>(device: &On::Device) -> Result<System<Parts![Pos, Vel], On>, motes::Error> {
    ///     System::builder(1000).on_update((Gravity::EARTH, Advance)).build_for(device)
    /// }
    ///
    /// // For the GPU it would be `rain::<Gpu>(&gpu)`.
    /// assert_eq!(rain::<Cpu>(&())?.capacity(), 1000);
    /// # Ok::<(), motes::Error>(())
    /// ```
    pub fn build_for(self, device: &On::Device) -> Result<System<P, On>, Error>
    where
        B: Affector<P, On>,
        U: Affector<P, On>,
        D: Affector<P, On>,
    {
        let Self { policies, options } = self;
        options.check(&policies)?;
        let Options { capacity, isa, parallel, .. } = options;
        let pool =
            On::new_pool(device, PoolSettings { capacity, isa, parallel, lag: options.clock().lag() }, policies)?;
        options.assemble(Layout::of_static_type(), pool)
    }
}

impl Options {
    pub fn build<P: Particle>(&self, layout: Layout<P>, policies: Box<dyn CpuPolicies<P>>) -> Result<System<P>, Error> {
        self.check(&*policies)?;
        self.assemble(layout, CpuPool::new(layout, self.capacity, policies, self.isa, self.parallel)?)
    }

    pub fn check(&self, policies: &dyn ErasedPolicies) -> Result<(), Error> {
        check::at_most("the capacity", self.capacity, System::<crate::Parts![]>::MAX_CAPACITY)?;
        self.fixed_step.map_or(Ok(()), |seconds| check::positive("the fixed step", seconds))?;
        policies.check()
    }

    /// Makes the system for a pool. Call [`check`](Self::check) first.
    pub fn assemble<P: Particle, On: Backend>(
        &self,
        layout: Layout<P>,
        mut pool: On::Pool<P>,
    ) -> Result<System<P, On>, Error> {
        pool.listen(Limits::new(self.events.iter().copied(), self.event_limit)?)?;
        pool.build_pipelines()?;
        static UNSEEDED: AtomicU32 = AtomicU32::new(0);
        let seed = self.seed.unwrap_or_else(|| mix(u32::MAX, UNSEEDED.fetch_add(1, Ordering::Relaxed)));
        let mut emitters = Emitters::new(self.capacity as u32, seed, layout.has::<Owner>(), layout.columns());
        emitters.revives = pool.policies_mut().revives();
        let space = self.own_space.then_some(OwnSpace(Pose::IDENTITY));
        Ok(System { sim: Simulation::new(emitters, self.clock(), space, pool), layout, sites: None })
    }

    pub fn clock(&self) -> Clock {
        Clock { scale: 1.0, fixed: self.fixed_step, leftover: 0.0 }
    }
}

impl<P, On, B, U, D> fmt::Debug for Builder<P, On, B, U, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("capacity", &self.options.capacity).finish_non_exhaustive()
    }
}
