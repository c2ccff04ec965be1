//! What only a system on the GPU can do.

use super::Gpu;
use super::pool::GpuPool;
use super::store::Store;
use super::trace::wgsl;
use crate::layout::particle::{columns, read};
use crate::{Affector, Builder, Error, Particle, System};

impl<P: Particle, B, U, D> Builder<P, Gpu, B, U, D>
where
    B: Affector<P, Gpu>,
    U: Affector<P, Gpu>,
    D: Affector<P, Gpu>,
{
    /// Checks every parameter, allocates the particles on the device, and builds the pipelines that step them, unless
    /// another system of the same structure already has.
    ///
    /// # Errors
    /// As on the CPU, and [`Error::DeviceLimit`] or [`Error::Device`] if the device cannot hold the system.
    pub fn build_on(self, gpu: &Gpu) -> Result<System<P, Gpu>, Error> {
        let Self { policies, options } = self;
        options.check(&policies)?;
        let pool = GpuPool::new(Box::new(policies), Store::new::<P>(gpu, options.capacity)?)?;
        Ok(options.assemble(pool))
    }
}

impl<P: Particle> System<P, Gpu> {
    /// Records the steps taken since the last call. A renderer's `prepare` does this for the systems that it draws.
    ///
    /// Submit `encoder` before the next that this system is given. If you drop it before the next step, the next
    /// encoder gets its steps again. A system that is left with 64 steps waiting submits them itself, so
    /// submit `encoder` before taking that many.
    ///
    /// # Errors
    /// [`Error::DeviceLimit`] if a step had more emitters or bursts than one buffer holds. That step was left out, and
    /// its births count as dropped. The others are recorded. [`Error::Device`] if the device is lost.
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.control.pool.work().encode(encoder, self.control.clock.lag())
    }

    /// Submits the waiting steps and **blocks** until the device has run them. The counts and bounds are then exact.
    ///
    /// # Errors
    /// As [`encode`](Self::encode), or [`Error::Unsubmitted`] if you still hold the last encoder that this system was
    /// given. Nothing is lost then: submit it and call again.
    pub fn wait(&mut self) -> Result<(), Error> {
        self.control.pool.wait(self.control.clock.lag())
    }

    /// [`Waits`](Self::wait) for the device, and copies every particle from it, in no set order.
    ///
    /// # Errors
    /// As [`wait`](Self::wait).
    pub fn read_back(&mut self) -> Result<Vec<P>, Error> {
        self.wait()?;
        let (store, mut particles) = (&self.control.pool.work().store, Vec::with_capacity(self.len()));
        for (page, len) in store.pages.iter().zip(self.control.pool.known.state.lens.map(|len| len as usize)) {
            let words = page.read(&store.gpu, columns::<P>(), len)?;
            particles.extend((0..len).map(|row| read::<P>(|column| words[column * len + row])));
        }
        Ok(particles)
    }

    /// The shader that its policies have become, with a comment at the start of each affector.
    ///
    /// It is for reading: its text may change in any release.
    pub fn wgsl(&self) -> &str {
        &self.control.pool.traced.compiled().1.source
    }

    /// How many columns the update loads for each particle, and how many it stores. A column takes four bytes.
    #[doc(hidden)]
    pub fn traffic(&self) -> (usize, usize) {
        wgsl::traffic(self.control.pool.traced.compiled().0, "update")
    }
}
