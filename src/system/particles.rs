//! Reading and writing the particles of a system on the CPU, and reading their events.

use super::check_particle::check_particle;
use crate::affect::CpuOnly;
use crate::cpu::kernel::read::drawn_positions;
use crate::cpu::kernel::repose::repose;
use crate::lanes::ops::WIDTH;
use crate::layout::Value;
use crate::layout::particle::{Within, filled_from};
use crate::parts::{Id, Pos, Seed};
use crate::sim::pool::TypedPool;
use crate::{Backend, Error, Event, Has, Part, Particle, System};
use glam::Vec3;

impl<P: Particle, On: Backend> System<P, On> {
    /// Adds a particle as it is, without the birth policy. Only its [`Id`] is replaced, and a [`Seed`] of 0.
    ///
    /// It refuses a NaN, a number outside ±10¹² and a negative lifetime. It also fails if the system is full.
    #[rustfmt::skip] // The compiler quotes the next line when the particle has the wrong type.
    pub fn push(&mut self, mut particle: P) -> Result<(), Error> // `push_with` takes `parts![..]` in any order.
    where
        On: CpuOnly,
    {
        check_particle(&particle)?;
        if let Some(id) = particle.part_mut::<Id>() {
            id.0 = self.sim.emitters.next_id;
        }
        if let Some(seed) = particle.part_mut::<Seed>().filter(|seed| seed.0 == 0) {
            seed.0 = self.sim.emitters.next_id;
        }
        self.on_cpu_mut().sim.pool.push(&particle)?;
        self.sim.emitters.next_id = self.sim.emitters.next_id.wrapping_add(1);
        self.erased_mut().start();
        Ok(())
    }

    /// Like [`push`](Self::push), from any of the layout's parts in any order. The rest have their defaults.
    ///
    /// ```
    /// use motes::prelude::*;
    ///
    /// let mut sparks = System::<Parts![Pos, Vel, Size]>::builder(1).build()?;
    /// sparks.push_with(&parts![Vel(Vec3::Y), Pos(Vec3::X)])?;
    /// assert_eq!(sparks.get(0), Some(parts![Pos(Vec3::X), Vel(Vec3::Y), Size(1.0)]));
    /// # Ok::<(), motes::Error>(())
    /// ```
    pub fn push_with(&mut self, parts: &impl Particle<Parts: Within<P>>) -> Result<(), Error>
    where
        On: CpuOnly,
    {
        self.push(filled_from(parts))
    }

    /// A copy of the particle at `index`. A particle's index can change in every step.
    pub fn get(&self, index: usize) -> Option<P>
    where
        On: CpuOnly,
    {
        (index < self.len()).then(|| self.on_cpu().sim.pool.columns.particle(index))
    }

    /// Copies of the particles, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = P> + '_
    where
        On: CpuOnly,
    {
        let columns = &self.on_cpu().sim.pool.columns;
        (0..self.len()).map(|index| columns.particle(index))
    }

    /// The columns of one part: a slice for a scalar, and `[x, y, z]` slices for a vector.
    pub fn column<T: Part>(&self) -> <T::Value as Value>::Columns<'_>
    where
        P: Has<T>,
        On: CpuOnly,
    {
        T::Value::columns(self.on_cpu().sim.pool.columns.slices(self.first_column::<T>(), self.len()))
    }

    /// The columns of one part, for writing.
    pub fn column_mut<T: Part>(&mut self) -> <T::Value as Value>::ColumnsMut<'_>
    where
        P: Has<T>,
        On: CpuOnly,
    {
        let first = self.first_column::<T>();
        T::Value::columns_mut(self.on_cpu_mut().sim.pool.slices_mut(first, T::Value::COLUMNS))
    }

    /// Writes one instance for each particle, for the game's own renderer. Returns how many it wrote.
    ///
    /// It stops early if `instances` is too short.
    ///
    /// With a fixed step, each particle's [`Pos`] is where it should be drawn in this frame.
    /// With an [own space](crate::Builder::own_space), the system's pose is applied to each particle first.
    pub fn write_instances<I>(&self, instances: &mut [I], mut instance: impl FnMut(P) -> I) -> usize
    where
        On: CpuOnly,
    {
        let count = self.len().min(instances.len());
        let pool = &self.on_cpu().sim.pool;
        let lag = self.sim.clock.lag();
        let to_world = self.sim.space.map(|space| space.to_world().pack());
        for (batch, instances) in instances[..count].chunks_mut(WIDTH).enumerate() {
            let drawn = (lag.seconds > 0.0).then(|| drawn_positions(&pool.columns, batch, lag));
            for (lane, out) in instances.iter_mut().enumerate() {
                let mut particle = pool.columns.particle(batch * WIDTH + lane);
                if let (Some(pos), Some(drawn)) = (particle.part_mut::<Pos>(), &drawn) {
                    pos.0 = drawn[lane];
                }
                if let Some(to_world) = &to_world {
                    (particle, _) = repose(self.layout, &particle, Vec3::Y, to_world);
                }
                *out = instance(particle);
            }
        }
        count
    }

    /// The events of the last step, in world space.
    ///
    /// It reports the kinds that it was built to [`listen`](crate::Builder::listen) for, and the kinds that
    /// [link](crate::Effect::link) it to another system.
    ///
    /// On the GPU, it has those that have arrived since the step before, which are a few frames old. Each is reported
    /// once, and its `elapsed` includes that delay. A link to another system on the GPU reports nothing.
    pub fn events(&self) -> &[Event<P>] {
        self.sim.pool.events(self.sim.space.is_some())
    }

    fn first_column<T: Part>(&self) -> usize {
        self.layout.column_of::<T>().expect("`Has` proves that the part is there")
    }
}
