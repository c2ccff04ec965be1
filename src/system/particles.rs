//! Reading and writing the particles of a system on the CPU.

use super::cpu::measure::drawn_positions;
use crate::lanes::ops::WIDTH;
use crate::layout::Value;
use crate::layout::particle::{column_of, table, write};
use crate::parts::{Id, Life, Pos};
use crate::{Error, Has, Part, Particle, System, check};

impl<P: Particle> System<P> {
    /// Adds a particle as it is, without the birth policy. Only its [`Id`] is replaced.
    ///
    /// A NaN, a number past ±10¹² or a negative lifetime is refused, and so is a particle for which there is no room.
    pub fn push(&mut self, mut particle: P) -> Result<(), Error> {
        check_particle(&particle)?;
        if let Some(id) = particle.part_mut::<Id>() {
            id.0 = self.control.emitters.next_id;
        }
        self.control.pool.push(&particle)?;
        self.control.emitters.next_id = self.control.emitters.next_id.wrapping_add(1);
        self.control_mut().start();
        Ok(())
    }

    /// A copy of the particle at `index`. Particles change places from one step to the next.
    pub fn get(&self, index: usize) -> Option<P> {
        (index < self.len()).then(|| self.control.pool.columns.particle(index))
    }

    /// Copies of the particles, in no set order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = P> + '_ {
        (0..self.len()).map(|index| self.control.pool.columns.particle(index))
    }

    /// The columns of one part: a slice for a scalar, and `[x, y, z]` slices for a vector.
    pub fn column<T: Part>(&self) -> <T::Value as Value>::Columns<'_>
    where
        P: Has<T>,
    {
        T::Value::columns(self.control.pool.columns.slices(first_column::<P, T>(), self.len()))
    }

    /// The columns of one part, for writing.
    pub fn column_mut<T: Part>(&mut self) -> <T::Value as Value>::ColumnsMut<'_>
    where
        P: Has<T>,
    {
        T::Value::columns_mut(self.control.pool.slices_mut(first_column::<P, T>(), T::Value::COLUMNS))
    }

    /// Fills the start of `instances` for the game's own renderer, and returns how many it wrote: one for each
    /// particle, as far as they go.
    ///
    /// With a fixed step, each particle's [`Pos`] is where it should be drawn in this frame.
    pub fn write_instances<I>(&self, instances: &mut [I], mut instance: impl FnMut(P) -> I) -> usize {
        let (count, pool, lag) = (self.len().min(instances.len()), &self.control.pool, self.control.clock.lag());
        for (batch, instances) in instances[..count].chunks_mut(WIDTH).enumerate() {
            let drawn = (lag.seconds > 0.0).then(|| drawn_positions(pool, batch, lag));
            for (lane, out) in instances.iter_mut().enumerate() {
                let mut particle = pool.columns.particle(batch * WIDTH + lane);
                if let (Some(pos), Some(drawn)) = (particle.part_mut::<Pos>(), &drawn) {
                    pos.0 = drawn[lane];
                }
                *out = instance(particle);
            }
        }
        count
    }
}

fn first_column<P: Has<T>, T: Part>() -> usize {
    column_of::<P, T>().expect("`Has` proves that the part is there")
}

pub(super) fn check_particle<P: Particle>(particle: &P) -> Result<(), Error> {
    let mut checked = Ok(());
    write::<P>(particle, |column, word| {
        let part = table::<P>().entries().iter().rfind(|part| part.first <= column);
        if let Some(part) = part.filter(|part| part.floats && checked.is_ok()) {
            checked = check::finite(part.name, f32::from_bits(word));
        }
    });
    checked.and(particle.try_get::<Life>().map_or(Ok(()), |life| check::non_negative("the lifetime", life.lifetime)))
}
