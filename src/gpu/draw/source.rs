//! A GPU system, as the renderer sees it.

use super::instances::{Instances, PACK};
use super::sort::SORT;
use super::trace::DrawParams;
use crate::Error;
use crate::device::errors::is_same_device;
use crate::device::staging::Staging;
use crate::gpu::GpuPool;
use crate::gpu::trace::{CompiledTape, Tape};
use crate::render::frustum::Frustum;
use crate::render::instances::gpu_draw_cache::CachedBuffers;
use crate::render::instances::source::GpuSource;
use crate::render::instances::upload::DrawRange;
use crate::render::material::style::Style;
use crate::sim::pool::Pool;
use crate::sim::simulation::Simulation;
use glam::Vec4;

impl Simulation<GpuPool> {
    /// Returns how many keys the particles are sorted by.
    fn trace_draw(&self, tape: &mut Tape, style: &Style, depth: Vec4) -> Result<usize, Error> {
        if style.is_band() {
            return Err(Error::Unsupported { name: "a ribbon", needs: "a system on the CPU" });
        }
        let params = DrawParams {
            layout: self.pool.layout,
            style,
            depth,
            lag: self.clock.lag(),
            next_id: self.emitters.next_id,
        };
        Ok((self.pool.trace_draw)(tape, &params))
    }
}

impl GpuSource for Simulation<GpuPool> {
    fn id(&self) -> usize {
        self.pool.submission().store.id
    }

    fn len(&self) -> usize {
        self.pool.counters().alive
    }

    fn check_device(&self, device: &wgpu::Device) -> Result<(), Error> {
        if is_same_device(self.pool.submission().store.gpu.device(), device) {
            return Ok(());
        }
        Err(Error::Unsupported { name: "drawing a system on the GPU", needs: "a renderer on the same device" })
    }

    fn preload(&self, style: &Style) -> Result<(), Error> {
        let (gpu, layout) = {
            let store = &self.pool.submission().store;
            (store.gpu.clone(), store.layout)
        };
        let mut traced = CompiledTape::default();
        if self.trace_draw(&mut traced.tape, style, Vec4::ZERO)? > 0 {
            gpu.program(&SORT, "")?;
        }
        traced.program(&gpu, &PACK, layout).map(drop)
    }

    fn prepare(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        staging: &mut Staging,
        style: &Style,
        frustum: &Frustum,
        cached: &mut CachedBuffers,
        ranges: &mut Vec<DrawRange>,
    ) -> Result<usize, Error> {
        let mut submission = self.pool.submission();
        let built_before = submission.store.gpu.built();
        let instances = cached.take().and_then(|cached| cached.downcast::<Instances>().ok());
        let instances = instances.map_or_else(|| Instances::new(&submission.store.gpu).map(Box::new), Ok)?;
        let instances: &mut Instances = cached.insert(instances).downcast_mut().expect("it was just put there");
        let key_count = self.trace_draw(&mut instances.traced.tape, style, frustum.depth)?;
        submission.encode(encoder, self.clock.lag())?;
        instances.write(encoder, staging, &submission.store, style.format().bytes(), key_count, ranges)?;
        Ok(submission.store.gpu.built() - built_before)
    }
}
