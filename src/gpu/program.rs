//! Compute shaders: putting them together, compiling them and running them.

use super::Gpu;
use super::pages::{BLOCK, MAX_PAGES};
use super::trace::{Node, Tape, wgsl};
use crate::Error;
use crate::layout::table::Table;
use std::sync::Arc;
use wgpu::{Buffer, BufferBindingType};

/// The size of every workgroup: the most that WebGPU's compatibility mode allows.
pub(super) const THREADS: u32 = 128;

/// The most workgroups for a kernel whose threads loop over the work. They fill a large GPU.
pub(super) const LOOPING_GROUPS: u32 = 1024;

pub(super) const UNIFORM: BufferBindingType = BufferBindingType::Uniform;
pub(super) const READ: BufferBindingType = BufferBindingType::Storage { read_only: true };
pub(super) const WRITE: BufferBindingType = BufferBindingType::Storage { read_only: false };

/// The hand-written side of a shader.
#[derive(Debug)]
pub(super) struct Recipe {
    pub label: &'static str,
    pub files: &'static [&'static str],
    pub bindings: &'static [BufferBindingType],
    pub kernels: &'static [&'static str],
}

impl Recipe {
    pub fn source(&self, traced: &str) -> String {
        let constants =
            format!("const THREADS = {THREADS}u;\nconst BLOCK = {BLOCK}u;\nconst MAX_PAGES = {MAX_PAGES}u;");
        let entries: String = self.kernels.iter().map(|kernel| entry_point(kernel)).collect();
        [&[&constants, traced, include_str!("shaders/threads.wgsl")], self.files, &[&entries]].concat().join("\n")
    }
}

/// The built-ins must be plain arguments. As members of a struct, naga gives Metal an undeclared name and Direct3D the
/// group's id for the number of groups.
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
pub(super) struct Program {
    pub source: Arc<str>,
    recipe: &'static Recipe,
    layout: wgpu::BindGroupLayout,
    pipelines: Vec<wgpu::ComputePipeline>,
    widest_dispatch: u32,
}

impl Program {
    pub fn new(gpu: &Gpu, recipe: &'static Recipe, source: Arc<str>) -> Self {
        let (device, label) = (gpu.device(), Some(recipe.label));
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            count: None,
        };
        let entries = &(0..).zip(recipe.bindings).map(entry).collect::<Vec<_>>();
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let groups = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
        let groups = device.create_pipeline_layout(&groups);
        let module = wgpu::ShaderModuleDescriptor { label, source: wgpu::ShaderSource::Wgsl((*source).into()) };
        let module = device.create_shader_module(module);
        let pipeline = |&kernel: &&str| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel),
                layout: Some(&groups),
                module: &module,
                entry_point: Some(&format!("run_{kernel}")),
                compilation_options: Default::default(),
                cache: None,
            })
        };
        gpu.count_built(recipe.kernels.len());
        let pipelines = recipe.kernels.iter().map(pipeline).collect();
        Self { source, recipe, layout, pipelines, widest_dispatch: gpu.limits().max_compute_workgroups_per_dimension }
    }

    pub fn pipelines(&self) -> usize {
        self.pipelines.len()
    }

    /// Runs `kernel` on at least `groups` workgroups, in several rows if the device allows too few in one.
    pub fn run(&self, pass: &mut wgpu::ComputePass<'_>, kernel: &str, groups: u32) {
        if groups > 0 {
            let index = self.recipe.kernels.iter().position(|&name| name == kernel);
            pass.set_pipeline(&self.pipelines[index.expect("the recipe lists its kernels")]);
            let rows = groups.div_ceil(self.widest_dispatch);
            pass.dispatch_workgroups(groups.div_ceil(rows), rows, 1);
        }
    }
}

pub(super) fn begin<'a>(encoder: &'a mut wgpu::CommandEncoder, program: &Program) -> wgpu::ComputePass<'a> {
    encoder
        .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(program.recipe.label), timestamp_writes: None })
}

/// A tape, and the program for the structure that it last had.
#[derive(Debug, Default)]
pub(super) struct Traced {
    pub tape: Tape,
    compiled: Option<(Vec<Node>, Arc<Program>)>,
}

impl Traced {
    /// The program for what is on the tape now.
    pub fn program(&mut self, gpu: &Gpu, recipe: &'static Recipe, layout: &Table) -> Result<Arc<Program>, Error> {
        if let Some((_, program)) = self.compiled.as_ref().filter(|(nodes, _)| *nodes == self.tape.nodes) {
            return Ok(program.clone());
        }
        let program = gpu.program(recipe, &wgsl::write(&self.tape, layout))?;
        self.compiled = Some((self.tape.nodes.clone(), program.clone()));
        Ok(program)
    }

    /// The last structure that was compiled, and its program.
    pub fn compiled(&self) -> (&[Node], &Program) {
        let (nodes, program) = self.compiled.as_ref().expect("a system is traced when it is built");
        (nodes, program)
    }
}

/// A bind group that is made again only when one of its buffers has been replaced.
#[derive(Debug, Default)]
pub(super) struct Bound(Option<(Vec<Buffer>, wgpu::BindGroup)>);

impl Bound {
    pub fn bind(&mut self, gpu: &Gpu, pass: &mut wgpu::ComputePass<'_>, program: &Program, buffers: &[&Buffer]) {
        self.0.take_if(|(held, _)| !held.iter().eq(buffers.iter().copied()));
        let (_, group) = self.0.get_or_insert_with(|| {
            let entry =
                |(binding, buffer)| wgpu::BindGroupEntry { binding, resource: Buffer::as_entire_binding(buffer) };
            let entries = &(0..).zip(buffers.iter().copied()).map(entry).collect::<Vec<_>>();
            let group =
                wgpu::BindGroupDescriptor { label: Some(program.recipe.label), layout: &program.layout, entries };
            gpu.count_built(1);
            (buffers.iter().copied().cloned().collect(), gpu.device().create_bind_group(&group))
        });
        pass.set_bind_group(0, &*group, &[]);
    }
}
