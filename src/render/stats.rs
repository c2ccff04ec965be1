//! The counts of a frame.

/// What the latest [`Renderer::prepare`](super::Renderer::prepare) did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// The draw calls that [`Renderer::render`](super::Renderer::render) records.
    pub draw_calls: usize,
    /// The draws that are left out because a browser has not yet accepted their own shader or texture. That takes a
    /// frame or a few. It is always 0 on other platforms.
    pub pending_draws: usize,
    /// The number of particles, ribbon segments and trail segments that were uploaded. A GPU system uploads none.
    pub instances: usize,
    /// Their size in bytes.
    pub uploaded_bytes: u64,
    /// The number of pipelines, textures, models, buffers and bind groups that were created. Staging memory is not
    /// counted. It is 0 in a steady frame.
    pub resources_built: usize,
    /// The work for systems on the GPU.
    pub compute: ComputeStats,
}

/// The compute work that the latest [`Renderer::prepare`](super::Renderer::prepare) recorded. None of it is measured on the device.
///
/// Systems with the same structure share their dispatches. The bytes are the columns that each shader loads and stores,
/// times the particles in the latest report. They assume that as many particles die as are born, and that all are in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComputeStats {
    /// The compute passes.
    pub passes: usize,
    /// The dispatches for steps, with their events, links and trails.
    pub step_dispatches: usize,
    /// The dispatches that sort particles.
    pub sort_dispatches: usize,
    /// The dispatches that write instances, and join them into bands.
    pub pack_dispatches: usize,
    /// The bytes that the update policies need.
    pub update_bytes: u64,
    /// Those, and the bytes for bounds, births and removing the dead. Events and trails are not counted.
    pub step_bytes: u64,
    /// The bytes that are read and written to make the instances of particles. Sorting is not counted.
    pub pack_bytes: u64,
}

impl RenderStats {
    pub(super) fn plus(self, other: Self) -> Self {
        let (own, others) = (self.compute, other.compute);
        Self {
            draw_calls: self.draw_calls + other.draw_calls,
            pending_draws: self.pending_draws + other.pending_draws,
            instances: self.instances + other.instances,
            uploaded_bytes: self.uploaded_bytes + other.uploaded_bytes,
            resources_built: self.resources_built + other.resources_built,
            compute: ComputeStats {
                passes: own.passes + others.passes,
                step_dispatches: own.step_dispatches + others.step_dispatches,
                sort_dispatches: own.sort_dispatches + others.sort_dispatches,
                pack_dispatches: own.pack_dispatches + others.pack_dispatches,
                update_bytes: own.update_bytes + others.update_bytes,
                step_bytes: own.step_bytes + others.step_bytes,
                pack_bytes: own.pack_bytes + others.pack_bytes,
            },
        }
    }
}

impl ComputeStats {
    /// All its dispatches.
    pub fn dispatches(&self) -> usize {
        self.step_dispatches + self.sort_dispatches + self.pack_dispatches
    }
}
