//! Giving a system to the renderer.

use crate::parts::{Id, Pos};
use crate::render::{Draw, Material, Trails};
use crate::{Backend, Has, Particle, System};

impl<P: Particle, On: Backend> System<P, On> {
    /// Pairs the system with a material, to give to a renderer. It takes one draw call, with any number of emitters.
    ///
    /// A system on the GPU needs a renderer on the same device. That renderer's `prepare` also records its steps.
    pub fn draw<'a>(&'a self, material: &'a Material<P>) -> Draw<'a>
    where
        P: Has<Pos>,
    {
        On::draw(&self.sim, material)
    }

    fn record_into(&self, trails: &mut Trails<P>)
    where
        P: Has<Pos>,
    {
        On::record_trails(&self.sim, trails);
    }
}

impl<P: Has<Pos> + Has<Id>> Trails<P> {
    /// Extends each trail to its particle, and starts a trail for each newborn. Trails age by the system's clock.
    ///
    /// Always pass the same system. If its clock has gone back, as after a restart, the old trails are removed.
    ///
    /// Until its first call, a system remembers only 64 births, bounces and deaths. So call it once before a large burst.
    /// On the GPU it remembers none, and the first call builds the pipelines.
    pub fn record(&mut self, system: &System<P, impl Backend>) {
        system.record_into(self);
    }
}
