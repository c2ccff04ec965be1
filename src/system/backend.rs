//! The choice between the two back ends.

use crate::cpu::pool::CpuPool;
use crate::sim::pool::Pool;
use crate::{Cpu, Particle, Sealed};

#[cfg(feature = "render")]
use crate::render::{Draw, Material};
#[cfg(feature = "render")]
use crate::sim::simulation::Simulation;

/// Where a system's particles are stored and stepped: on the [`Cpu`], or on the GPU.
///
/// This trait is sealed.
pub trait Backend: Sealed + Sized + 'static {
    #[doc(hidden)]
    type Pool<P: Particle>: Pool;

    #[cfg(feature = "render")]
    #[doc(hidden)]
    fn draw<'a, P: Particle>(simulation: &'a Simulation<Self::Pool<P>>, material: &'a Material<P>) -> Draw<'a>;
}

impl Backend for Cpu {
    type Pool<P: Particle> = CpuPool<P>;

    #[cfg(feature = "render")]
    fn draw<'a, P: Particle>(simulation: &'a Simulation<CpuPool<P>>, material: &'a Material<P>) -> Draw<'a> {
        Draw::new(crate::render::draw::Source::Cpu(simulation), &material.style, simulation.space)
    }
}

#[cfg(feature = "gpu")]
impl Backend for crate::Gpu {
    type Pool<P: Particle> = crate::gpu::GpuPool;

    fn draw<'a, P: Particle>(simulation: &'a Simulation<Self::Pool<P>>, material: &'a Material<P>) -> Draw<'a> {
        Draw::new(crate::render::draw::Source::Gpu(simulation), &material.style, simulation.space)
    }
}
