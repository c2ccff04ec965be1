//! Compute shaders: putting them together, compiling them and running them.

use super::constants::{MAX_PAGES, SECTION_ROWS, THREADS};
use std::sync::Arc;
use wgpu::BufferBindingType;

pub(super) const UNIFORM: BufferBindingType = BufferBindingType::Uniform;
pub(super) const READ: BufferBindingType = BufferBindingType::Storage { read_only: true };
pub(super) const WRITE: BufferBindingType = BufferBindingType::Storage { read_only: false };

/// The hand-written part of a shader.
#[derive(Debug)]
pub(crate) struct ShaderSpec {
    pub label: &'static str,
    pub files: &'static [&'static str],
    pub bindings: &'static [BufferBindingType],
    pub entry_points: &'static [&'static str],
}

impl ShaderSpec {
    pub fn source(&self, traced: &str) -> String {
        let constants = format!(
            "const THREADS = {THREADS}u;\nconst SECTION_ROWS = {SECTION_ROWS}u;\nconst MAX_PAGES = {MAX_PAGES}u;"
        );
        let entries: String = self.entry_points.iter().map(|kernel| entry_point(kernel)).collect();
        [&[&constants, traced, include_str!("shaders/threads.wgsl")], self.files, &[&entries]].concat().join("\n")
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
    @builtin(local_invocation_index) lane: u32,
) {{
    {kernel}(Thread(group, groups, lane));
}}
"
    )
}

/// A compiled shader, with a pipeline for each of its kernels.
#[derive(Debug)]
pub(crate) struct Program {
    pub source: Arc<str>,
    pub spec: &'static ShaderSpec,
    pub layout: wgpu::BindGroupLayout,
    pipelines: Vec<wgpu::ComputePipeline>,
    max_groups_per_dimension: u32,
}

impl Program {
    pub fn new(device: &wgpu::Device, spec: &'static ShaderSpec, source: Arc<str>) -> Self {
        let label = Some(spec.label);
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            count: None,
        };
        let entries = &(0..).zip(spec.bindings).map(entry).collect::<Vec<_>>();
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let pipeline_layout =
            wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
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
        let pipelines = spec.entry_points.iter().map(pipeline).collect();
        let max_groups_per_dimension = device.limits().max_compute_workgroups_per_dimension;
        Self { source, spec, layout, pipelines, max_groups_per_dimension }
    }

    pub fn pipelines(&self) -> usize {
        self.pipelines.len()
    }

    /// Runs `kernel` on at least `groups` workgroups. They form several rows if one would exceed the device's limit.
    pub fn run(&self, pass: &mut wgpu::ComputePass<'_>, kernel: &str, groups: u32) {
        if groups > 0 {
            let index = self.spec.entry_points.iter().position(|&name| name == kernel);
            pass.set_pipeline(&self.pipelines[index.expect("the spec lists its kernels")]);
            let rows = groups.div_ceil(self.max_groups_per_dimension);
            pass.dispatch_workgroups(groups.div_ceil(rows), rows, 1);
        }
    }
}

pub(super) fn begin<'a>(encoder: &'a mut wgpu::CommandEncoder, program: &Program) -> wgpu::ComputePass<'a> {
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(program.spec.label), timestamp_writes: None })
}
