//! Sending the steps of an effect's GPU systems to the device.

use crate::{Effect, Error};

impl Effect {
    /// Whether any of its systems is on the GPU. Such an effect must be built again after its device is lost.
    pub fn is_on_gpu(&self) -> bool {
        self.systems.iter().any(|system| system.on_gpu().is_some())
    }

    /// Records the steps of its systems on the GPU, as [`System::encode`](crate::System::encode) does.
    ///
    /// A renderer's `prepare` does this for the systems that it draws, and for those linked to them on the device.
    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        self.systems
            .iter()
            .filter_map(|system| system.on_gpu())
            .try_for_each(|simulation| simulation.pool.encode(encoder))
    }

    /// Submits those steps and **blocks** until they have run, as [`System::wait`](crate::System::wait) does.
    pub fn wait(&mut self) -> Result<(), Error> {
        let mut on_gpu = self.systems.iter_mut().filter_map(|system| system.on_gpu_mut());
        on_gpu.try_for_each(|simulation| simulation.pool.wait(simulation.clock.lag()))
    }
}
