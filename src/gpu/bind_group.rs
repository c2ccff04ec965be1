//! Reusing bind groups from frame to frame.

use super::Gpu;
use super::program::Program;
use wgpu::Buffer;

/// A bind group that is made again only when one of its buffers has been replaced.
#[derive(Debug, Default)]
pub(super) struct CachedBindGroup(Option<(Vec<Buffer>, wgpu::BindGroup)>);

impl CachedBindGroup {
    pub fn bind(&mut self, gpu: &Gpu, pass: &mut wgpu::ComputePass<'_>, program: &Program, buffers: &[&Buffer]) {
        self.0.take_if(|(cached, _)| !cached.iter().eq(buffers.iter().copied()));
        let (_, group) = self.0.get_or_insert_with(|| {
            let entry =
                |(binding, buffer)| wgpu::BindGroupEntry { binding, resource: Buffer::as_entire_binding(buffer) };
            let entries = &(0..).zip(buffers.iter().copied()).map(entry).collect::<Vec<_>>();
            let group = wgpu::BindGroupDescriptor { label: Some(program.spec.label), layout: &program.layout, entries };
            gpu.count_built(1);
            (buffers.iter().copied().cloned().collect(), gpu.device().create_bind_group(&group))
        });
        pass.set_bind_group(0, &*group, &[]);
    }
}
