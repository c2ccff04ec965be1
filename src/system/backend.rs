//! The choice between the two back ends.

use crate::cpu::pool::CpuPool;
use crate::lanes::isa::Isa;
use crate::layout::Layout;
use crate::sim::clock::Lag;
use crate::sim::policies::Policies;
use crate::sim::pool::TypedPool;
use crate::{Affector, Cpu, Error, Particle, Sealed};

#[cfg(feature = "render")]
use crate::render::{Draw, Material, Trails};
#[cfg(feature = "render")]
use crate::sim::simulation::Simulation;

/// What a new pool needs from the builder.
#[derive(Clone, Copy, Debug)]
pub struct PoolSettings {
    pub(super) capacity: usize,
    pub(super) isa: Isa,
    pub(super) parallel: bool,
    pub(super) lag: Lag,
}

/// Where a system's particles are stored and stepped: on the [`Cpu`], or on the GPU.
///
/// This trait is sealed.
pub trait Backend: Sealed + Sized + 'static {
    /// What its systems are [built for](crate::Builder::build_for): `()` for the CPU, and the `Gpu` itself.
    type Device;

    #[doc(hidden)]
    type Pool<P: Particle>: TypedPool<P>;

    #[doc(hidden)]
    fn new_pool<P: Particle, B: Affector<P, Self>, U: Affector<P, Self>, D: Affector<P, Self>>(
        device: &Self::Device,
        settings: PoolSettings,
        policies: Policies<P, Self, B, U, D>,
    ) -> Result<Self::Pool<P>, Error>;

    #[cfg(feature = "render")]
    #[doc(hidden)]
    fn draw<'a, P: Particle>(simulation: &'a Simulation<Self::Pool<P>>, material: &'a Material<P>) -> Draw<'a>;

    #[cfg(feature = "render")]
    #[doc(hidden)]
    fn record_trails<P: Particle>(simulation: &Simulation<Self::Pool<P>>, trails: &mut Trails<P>);
}

impl Backend for Cpu {
    type Device = ();
    type Pool<P: Particle> = CpuPool<P>;

    fn new_pool<P: Particle, B: Affector<P>, U: Affector<P>, D: Affector<P>>(
        (): &(),
        PoolSettings { capacity, isa, parallel, .. }: PoolSettings,
        policies: Policies<P, Self, B, U, D>,
    ) -> Result<CpuPool<P>, Error> {
        CpuPool::new(Layout::of_static_type(), capacity, Box::new(policies), isa, parallel)
    }

    #[cfg(feature = "render")]
    fn draw<'a, P: Particle>(simulation: &'a Simulation<CpuPool<P>>, material: &'a Material<P>) -> Draw<'a> {
        Draw::new(crate::render::draw::Source::Cpu(simulation), &material.style, simulation.space)
    }

    #[cfg(feature = "render")]
    fn record_trails<P: Particle>(simulation: &Simulation<CpuPool<P>>, trails: &mut Trails<P>) {
        trails.history.record(simulation, &trails.material.style);
    }
}

#[cfg(feature = "gpu")]
impl Backend for crate::Gpu {
    type Device = Self;
    type Pool<P: Particle> = crate::gpu::GpuPool;

    fn new_pool<P: Particle, B: Affector<P, Self>, U: Affector<P, Self>, D: Affector<P, Self>>(
        gpu: &Self,
        PoolSettings { capacity, lag, .. }: PoolSettings,
        policies: Policies<P, Self, B, U, D>,
    ) -> Result<Self::Pool<P>, Error> {
        crate::gpu::GpuPool::new(gpu, Layout::<P>::of_static_type(), capacity, lag, Box::new(policies))
    }

    fn draw<'a, P: Particle>(simulation: &'a Simulation<Self::Pool<P>>, material: &'a Material<P>) -> Draw<'a> {
        Draw::new(crate::render::draw::Source::Gpu(simulation), &material.style, simulation.space)
    }

    fn record_trails<P: Particle>(simulation: &Simulation<Self::Pool<P>>, trails: &mut Trails<P>) {
        simulation.record_trails(&mut trails.history, &trails.material.style);
    }
}
