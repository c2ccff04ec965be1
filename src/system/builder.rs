//! Composing a system from its policies.

use super::backend::Backend;
use super::clock::Clock;
use super::control::{Control, Status};
use super::cpu::pool::CpuPool;
use super::policies::{Parameters, Policies};
use crate::affect::{CpuOnly, EventKind};
use crate::emit::emitters::Emitters;
use crate::lanes::random::mix;
use crate::lanes::simd::Isa;
use crate::layout::particle::has;
use crate::parts::Owner;
use crate::{Affector, Cpu, Error, Particle, System, check};
use std::fmt;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering};

/// A system in the making, from [`System::builder`]. Each policy is set once, to an affector or a tuple of them.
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
    events: Vec<EventKind>,
    event_limit: usize,
    parallel: bool,
    isa: Isa,
}

pub(super) fn fold_seed(seed: u64) -> u32 {
    mix((seed >> 32) as u32, seed as u32)
}

impl<P, On> Builder<P, On> {
    pub(super) fn new(capacity: usize) -> Self {
        let (events, isa) = (Vec::new(), Isa::best());
        Self {
            policies: Policies { birth: (), update: (), death: (), marker: PhantomData },
            options: Options { capacity, seed: None, fixed_step: None, events, event_limit: 0, parallel: false, isa },
        }
    }
}

impl<P: Particle, On: Backend, B, U, D> Builder<P, On, B, U, D> {
    /// Sets what makes a newborn, starting from each part's default. It works in the emitter's space.
    pub fn on_birth<A: Affector<P, On>>(self, birth: A) -> Builder<P, On, A, U, D>
    where
        B: Unset,
    {
        let Policies { update, death, marker, .. } = self.policies;
        Builder { policies: Policies { birth, update, death, marker }, options: self.options }
    }

    /// Sets what happens to each particle in each step, after it has aged.
    pub fn on_update<A: Affector<P, On>>(self, update: A) -> Builder<P, On, B, A, D>
    where
        U: Unset,
    {
        let Policies { birth, death, marker, .. } = self.policies;
        Builder { policies: Policies { birth, update, death, marker }, options: self.options }
    }

    /// Sets what happens to the dying. They are removed afterwards, unless it spares them or holds a
    /// [`Rebirth`](crate::affect::Rebirth).
    pub fn on_death<A: Affector<P, On>>(self, death: A) -> Builder<P, On, B, U, A>
    where
        D: Unset,
    {
        let Policies { birth, update, marker, .. } = self.policies;
        Builder { policies: Policies { birth, update, death, marker }, options: self.options }
    }

    /// Fixes the random numbers. Without a seed, each system that a program builds gets another.
    ///
    /// For a different run each time, pass `rand::random()`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = Some(fold_seed(seed));
        self
    }

    /// Simulates in steps of exactly `seconds`, whatever the frame rate, and draws between the last two.
    ///
    /// A frame takes at most 64 steps. When more are due, it takes 64 longer ones.
    pub fn fixed_step(mut self, seconds: f32) -> Self {
        self.options.fixed_step = Some(seconds);
        self
    }

    /// Reports these kinds of event through [`System::events`]: `limit` in a frame at most, and the rest are counted.
    pub fn listen(mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Self
    where
        On: CpuOnly,
    {
        self.options.events.extend(kinds);
        self.options.event_limit = self.options.event_limit.max(limit);
        self
    }

    /// Spreads each step over the rayon pool that it is called in. The particles are the same, bit for bit.
    ///
    /// A system stays on one thread while it has under 32,768 particles, or if it listens for events.
    #[cfg(feature = "rayon")]
    pub fn parallel(mut self) -> Self
    where
        On: CpuOnly,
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

impl<P: Particle, B: Affector<P>, U: Affector<P>, D: Affector<P>> Builder<P, Cpu, B, U, D> {
    /// Checks every parameter, and allocates all the memory that the particles will need.
    pub fn build(self) -> Result<System<P>, Error> {
        let Self { policies, options } = self;
        options.check(&policies)?;
        let mut pool = CpuPool::new(options.capacity, Box::new(policies), options.isa, options.parallel)?;
        pool.events.listen(options.events.iter().copied(), options.event_limit)?;
        Ok(options.assemble(pool))
    }
}

impl Options {
    pub fn check(&self, policies: &dyn Parameters) -> Result<(), Error> {
        check::at_most("the capacity", self.capacity, System::<crate::Parts![]>::MAX_CAPACITY)?;
        self.fixed_step.map_or(Ok(()), |seconds| check::positive("the fixed step", seconds))?;
        policies.check()
    }

    /// The system round a pool, once [`check`](Self::check) has passed.
    pub fn assemble<P: Particle, On: Backend>(&self, mut pool: On::Pool<P>) -> System<P, On> {
        static UNSEEDED: AtomicU32 = AtomicU32::new(0);
        let seed = self.seed.unwrap_or_else(|| mix(u32::MAX, UNSEEDED.fetch_add(1, Ordering::Relaxed)));
        let mut emitters = Emitters::new(self.capacity as u32, seed, has::<P, Owner>());
        emitters.revives = super::backend::Pool::parameters(&mut pool).revives();
        let clock = Clock { scale: 1.0, fixed: self.fixed_step, owed: 0.0 };
        System { control: Control { emitters, clock, status: Status::default(), owners: Vec::new(), pool } }
    }
}

impl<P, On, B, U, D> fmt::Debug for Builder<P, On, B, U, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("capacity", &self.options.capacity).finish_non_exhaustive()
    }
}
