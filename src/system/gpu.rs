//! What only a system on the GPU can do.

use super::builder::Options;
use crate::gpu::{Gpu, GpuPool, ReadBack, Traceable};
use crate::layout::Layout;
use crate::{Affector, Builder, Error, Particle, System};

impl<P: Particle, B, U, D> Builder<P, Gpu, B, U, D> {
    /// Checks every parameter, allocates the particles on the device, and builds the pipelines that step them.
    ///
    /// Systems with the same layout and the same types of affector share their pipelines.
    ///
    /// # Errors
    /// As on the CPU, and [`Error::DeviceLimit`] or [`Error::Device`] if the device cannot hold the system.
    pub fn build_on(self, gpu: &Gpu) -> Result<System<P, Gpu>, Error>
    where
        B: Affector<P, Gpu>,
        U: Affector<P, Gpu>,
        D: Affector<P, Gpu>,
    {
        self.build_for(gpu)
    }
}

impl Options {
    /// `policies` must be for particles of type `P`.
    pub(crate) fn build_on<P: Particle>(
        &self,
        gpu: &Gpu,
        layout: Layout<P>,
        policies: Box<dyn Traceable>,
    ) -> Result<System<P, Gpu>, Error> {
        self.check(&*policies)?;
        self.assemble(layout, GpuPool::new(gpu, layout, self.capacity, self.clock().lag(), policies)?)
    }
}

impl<P: Particle> System<P, Gpu> {
    /// Records the steps taken since the last call. A renderer's `prepare` does this for the systems that it draws.
    ///
    /// It also records those of the systems that are [linked](crate::Effect::link) to this one on the device.
    ///
    /// Submit `encoder` before any later encoder that you give to this system.
    /// If you drop `encoder` before the next step, its steps are recorded again in the next encoder.
    /// If you drop it later they are [lost](crate::Counters::encoders_lost).
    /// When 64 steps are waiting, the system submits them itself. So submit `encoder` before you take that many.
    ///
    /// # Errors
    /// [`Error::DeviceLimit`] if a step had more emitters or bursts than one buffer holds. That step is skipped, and
    /// its births count as dropped. The other steps are recorded.
    ///
    /// [`Error::Device`] if the device is lost.
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.sim.pool.encode(encoder)
    }

    /// Submits the waiting steps and **blocks** until the device has run them. The counts and bounds are then exact.
    ///
    /// # Errors
    /// As [`encode`](Self::encode), or [`Error::Unsubmitted`] if you have not yet submitted the last encoder that you
    /// gave to this system. Nothing is lost then: submit it and call again.
    ///
    /// [`Error::Unsupported`] in a browser, where nothing can block.
    pub fn wait(&mut self) -> Result<(), Error> {
        self.sim.pool.wait(self.sim.clock.lag())
    }

    /// [`Waits`](Self::wait) for the device, and copies every particle from it, in no particular order.
    ///
    /// # Errors
    /// As [`wait`](Self::wait).
    pub fn read_back(&mut self) -> Result<Vec<P>, Error> {
        self.wait()?;
        let mut read_back = self.start_read_back();
        self.wait()?;
        read_back.take().unwrap_or(Err(Error::Unsubmitted))
    }

    /// Asks for a copy of every particle, without waiting for it.
    ///
    /// The request goes to the device with the system's steps. The copy is made after the last step in that encoder.
    ///
    /// ```no_run
    /// # use motes::prelude::*;
    /// # fn frame(sparks: &mut System<Parts![Pos], Gpu>) -> Result<(), motes::Error> {
    /// let mut copy = sparks.start_read_back();
    /// // In each later frame:
    /// if let Some(particles) = copy.take() {
    ///     println!("{} sparks", particles?.len());
    /// }
    /// # Ok(()) }
    /// ```
    pub fn start_read_back(&mut self) -> ReadBack<P> {
        self.sim.pool.start_read_back(self.layout)
    }

    /// The shader that was made from its policies, with a comment at the start of each affector.
    ///
    /// It is for reading: its text may change in any release.
    pub fn wgsl(&self) -> &str {
        self.sim.pool.wgsl()
    }

    /// How many columns the update loads for each particle, and how many it stores. A column takes four bytes.
    #[doc(hidden)]
    pub fn traffic(&self) -> (usize, usize) {
        self.sim.pool.traffic()
    }
}
