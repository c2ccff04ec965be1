//! Merges jobs that have the same kernel and buffers into one dispatch.

use super::chunks::{ChunkKind, Chunks};
use super::device::{Device, JOB_TABLE_BYTES};
use super::memory::Memory;
use super::program::Program;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The table also has a header and an end, which are as large as a job.
pub(crate) const MAX_JOBS: usize = JOB_TABLE_BYTES as usize / 16 - 2;

/// When a job runs. Jobs with the same order must not depend on one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Order {
    /// How many commands of the same system, or of those linked to it, come before its own.
    pub command: u32,
    /// Its place among the jobs of that command.
    pub stage: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum Binding {
    Memory(Arc<Memory>),
    /// One of the recording's own buffers.
    Chunk(ChunkKind, usize),
}

/// One run of a kernel, for one system.
pub(crate) struct Job<'a> {
    pub order: Order,
    pub program: &'a Arc<Program>,
    pub kernel: &'static str,
    /// The buffers from binding 2 on.
    pub bindings: &'a [Binding],
    pub depth: Option<&'a wgpu::BindGroup>,
    /// `job.first` and `job.second` in the shader.
    pub arguments: [u32; 2],
    pub groups: u32,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    order: Order,
    program: usize,
    kernel: usize,
    data: usize,
    bindings: [(Option<ChunkKind>, u64); 3],
    depth: Option<wgpu::BindGroup>,
}

struct Merged {
    program: Arc<Program>,
    bindings: Vec<Binding>,
    /// The number of workgroups, the record and the arguments of each job.
    jobs: Vec<[u32; 4]>,
}

/// A dispatch whose table has been written.
pub(super) struct Dispatch {
    pub order: Order,
    program: Arc<Program>,
    kernel: usize,
    bindings: Vec<Binding>,
    depth: Option<wgpu::BindGroup>,
    table_start: usize,
    groups: u32,
}

#[derive(Default)]
pub(super) struct Dispatches(BTreeMap<Key, Merged>);

impl Dispatches {
    /// `data` is the index of the chunk that holds its `record`.
    pub fn add(&mut self, data: usize, record: u32, job: Job<'_>) {
        let Job { order, program, kernel, bindings, depth, arguments: [first, second], groups } = job;
        let kernel = program.spec.kernels.iter().position(|&name| name == kernel).expect("the spec lists its kernels");
        let id = |index: usize| match bindings.get(index) {
            Some(Binding::Memory(memory)) => (None, memory.id),
            Some(&Binding::Chunk(kind, index)) => (Some(kind), index as u64),
            None => (None, u64::MAX),
        };
        let address = Arc::as_ptr(program).addr();
        let key = Key { order, program: address, kernel, data, bindings: [0, 1, 2].map(id), depth: depth.cloned() };
        let new = || Merged { program: program.clone(), bindings: bindings.to_vec(), jobs: Vec::new() };
        self.0.entry(key).or_insert_with(new).jobs.push([groups, record, first, second]);
    }

    /// Writes the table of each dispatch into `tables`, which has the words of each of `chunks`.
    ///
    /// `regions` gives where the scratch and the readback start in a chunk of data.
    pub fn write_tables(
        self,
        device: &Device,
        chunks: &mut Chunks,
        tables: &mut Vec<Vec<u32>>,
        regions: impl Fn(usize) -> [u32; 2],
    ) -> Vec<Dispatch> {
        let alignment = device.limits.min_uniform_buffer_offset_alignment as usize / 4;
        let mut dispatches = Vec::with_capacity(self.0.len());
        for (Key { order, kernel, data, depth, .. }, Merged { program, bindings, jobs }) in self.0 {
            let mut rest = &jobs[..];
            while !rest.is_empty() {
                let mut table = vec![[0; 4]];
                let mut groups = 0;
                while let Some(&[own, record, first, second]) = rest.first()
                    && (groups == 0 || (table.len() <= MAX_JOBS && groups + own <= device.max_groups()))
                {
                    table.push([groups, record, first, second]);
                    groups += own;
                    rest = &rest[1..];
                }
                let [scratch, readback] = regions(data);
                table[0] = [table.len() as u32 - 1, groups, scratch, readback];
                table.push([groups, 0, 0, 0]);

                let (chunk, table_start) = chunks.allocate((4 * table.len()).next_multiple_of(alignment));
                tables.resize(chunk + 1, Vec::new());
                tables[chunk].resize(table_start, 0);
                tables[chunk].extend(table.as_flattened());
                let own = [Binding::Chunk(ChunkKind::JobTables, chunk), Binding::Chunk(ChunkKind::Data, data)];
                let (program, bindings, depth) = (program.clone(), [&own, &bindings[..]].concat(), depth.clone());
                dispatches.push(Dispatch { order, program, kernel, bindings, depth, table_start, groups });
            }
        }
        dispatches
    }
}

impl Dispatch {
    /// `chunks` has one of each kind, in the order of the kinds.
    pub fn record(&self, device: &Device, pass: &mut wgpu::ComputePass<'_>, chunks: &[Chunks]) {
        let buffers = Vec::from_iter(self.bindings.iter().map(|binding| match binding {
            Binding::Memory(memory) => &**memory,
            &Binding::Chunk(kind, index) => chunks[kind as usize].memory(index),
        }));
        let label = self.program.spec.label;
        let bind_group = Memory::bind_group(&buffers, label, || {
            let entries = &Vec::from_iter((0..).zip(&buffers).map(|(binding, memory)| {
                let size = wgpu::BufferSize::new(JOB_TABLE_BYTES).filter(|_| binding == 0);
                let resource =
                    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &memory.buffer, offset: 0, size });
                wgpu::BindGroupEntry { binding, resource }
            }));
            let layout = &self.program.layout;
            device.wgpu.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries })
        });
        pass.set_pipeline(&self.program.pipelines[self.kernel]);
        pass.set_bind_group(0, &bind_group, &[4 * self.table_start as u32]);
        if let Some(depth) = &self.depth {
            pass.set_bind_group(1, depth, &[]);
        }
        let rows = self.groups.div_ceil(device.limits.max_compute_workgroups_per_dimension);
        pass.dispatch_workgroups(self.groups.div_ceil(rows), rows, 1);
    }
}
