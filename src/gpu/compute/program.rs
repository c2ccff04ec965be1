//! Compute shaders: putting them together and compiling them.

use super::device::{JOB_TABLE_BYTES, count_built};
use std::sync::Arc;
use wgpu::{BindingType, BufferBindingType};

pub(crate) const READ: BufferBindingType = BufferBindingType::Storage { read_only: true };
pub(crate) const WRITE: BufferBindingType = BufferBindingType::Storage { read_only: false };

/// The hand-written part of a shader.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShaderSpec {
    /// No two have the same.
    pub label: &'static str,
    pub files: &'static [&'static str],
    /// The storage buffers, from binding 1 on. The first is `data`, and binding 0 is the table of jobs.
    pub bindings: &'static [BufferBindingType],
    pub kernels: &'static [&'static str],
    /// If it reads the scene's depth in group 1, whether that is multisampled.
    pub depth: Option<bool>,
}

impl ShaderSpec {
    /// `common` has the declarations that all shaders share.
    pub fn source(&self, traced: &str, common: &str) -> String {
        let access = if self.bindings[0] == READ { "read" } else { "read_write" };
        let data = format!("@group(0) @binding(1) var<storage, {access}> data: array<u32>;");
        let depth = self.depth.map_or(String::new(), |is_multisampled| {
            let kind = if is_multisampled { "texture_multisampled_2d" } else { "texture_2d" };
            format!(
                "@group(1) @binding(0) var scene_depth: {kind}<f32>;\n{}",
                include_str!("../shaders/scene_depth.wgsl")
            )
        });
        let entries: String = self.kernels.iter().map(|kernel| entry_point(kernel)).collect();
        [&[traced, include_str!("../shaders/job.wgsl"), &data, &depth], self.files, &[&entries, common]]
            .concat()
            .join("\n")
    }
}

/// The built-ins must be plain arguments. If they are members of a struct, naga translates them wrongly: Metal gets an
/// undeclared name, and Direct3D gets the group's id instead of the number of groups.
fn entry_point(kernel: &str) -> String {
    format!(
        "@compute @workgroup_size(THREADS)
fn run_{kernel}(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) local_index: u32,
) {{
    // A dispatch may be several rows of workgroups, with a few extra at the end.
    let index = group.y * groups.x + group.x;
    if index < dispatch.group_count {{
        find_job(index, local_index);
        {kernel}();
    }}
}}
"
    )
}

pub(crate) fn depth_layout(device: &wgpu::Device, is_multisampled: bool) -> wgpu::BindGroupLayout {
    bind_group_layout(device, "motes scene depth", [crate::device::bind::texture(false, is_multisampled)])
}

fn bind_group_layout(
    device: &wgpu::Device,
    label: &str,
    types: impl IntoIterator<Item = BindingType>,
) -> wgpu::BindGroupLayout {
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty,
        count: None,
    };
    let entries = &(0..).zip(types).map(entry).collect::<Vec<_>>();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries })
}

/// A compiled shader, with a pipeline for each of its kernels.
#[derive(Debug)]
pub(crate) struct Program {
    pub source: Arc<str>,
    pub spec: &'static ShaderSpec,
    pub(super) layout: wgpu::BindGroupLayout,
    pub pipelines: Vec<wgpu::ComputePipeline>,
}

impl Program {
    pub fn new(device: &wgpu::Device, spec: &'static ShaderSpec, source: Arc<str>) -> Self {
        let label = Some(spec.label);
        let min_binding_size = wgpu::BufferSize::new(JOB_TABLE_BYTES);
        let jobs = BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size };
        let storage = |&ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let layout = bind_group_layout(device, spec.label, [jobs].into_iter().chain(spec.bindings.iter().map(storage)));
        let depth = spec.depth.map(|is_multisampled| depth_layout(device, is_multisampled));
        let bind_group_layouts = &Vec::from_iter([&layout].into_iter().chain(&depth).map(Some));
        let pipeline_layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts, immediate_size: 0 };
        let pipeline_layout = device.create_pipeline_layout(&pipeline_layout);
        let module = wgpu::ShaderModuleDescriptor { label, source: wgpu::ShaderSource::Wgsl((*source).into()) };
        let module = device.create_shader_module(module);
        let pipeline = |&kernel: &&str| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel),
                layout: Some(&pipeline_layout),
                module: &module,
                entry_point: Some(&format!("run_{kernel}")),
                compilation_options: Default::default(),
                cache: None,
            })
        };
        let pipelines = spec.kernels.iter().map(pipeline).collect();
        count_built(spec.kernels.len());
        Self { source, spec, layout, pipelines }
    }
}
