//! The instances of one draw, written on the device.

use super::sort::Sorter;
use crate::Error;
use crate::device::limits::check_limit;
use crate::device::staging::Staging;
use crate::gpu::Gpu;
use crate::gpu::bind_group::CachedBindGroup;
use crate::gpu::constants::THREADS;
use crate::gpu::memory::{GrowableBuffer, STORAGE, bytes};
use crate::gpu::program::{ShaderSpec, UNIFORM, WRITE, begin};
use crate::gpu::queue::store::Store;
use crate::gpu::trace::CompiledTape;
use crate::render::instances::upload::{Count, DrawRange};
use wgpu::{Buffer, BufferUsages, CommandEncoder};

pub(crate) const PACK: ShaderSpec = ShaderSpec {
    label: "motes pack",
    files: &[
        include_str!("../shaders/lanes.wgsl"),
        include_str!("../shaders/page.wgsl"),
        include_str!("../shaders/pack.wgsl"),
    ],
    bindings: &[UNIFORM, UNIFORM, WRITE, WRITE, WRITE, WRITE, UNIFORM],
    entry_points: &["write_keys", "write_instances"],
};

/// The start of each chunk holds the arguments of its indirect draw.
const ARGUMENT_BYTES: u64 = 32;

/// What a renderer keeps for a draw from frame to frame.
pub(crate) struct Instances {
    pub traced: CompiledTape,
    inputs: GrowableBuffer,
    sorter: Sorter,
    chunks: Vec<Chunk>,
    /// One for each page.
    key_bind_groups: Vec<CachedBindGroup>,
}

/// The instances that fit in one buffer. They take one draw call.
struct Chunk {
    instances: GrowableBuffer,
    /// `Chunk` in pack.wgsl.
    constants: Buffer,
    /// One for each page.
    bind_groups: Vec<CachedBindGroup>,
}

impl Instances {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self {
            traced: CompiledTape::default(),
            inputs: GrowableBuffer::new(gpu, "a draw's parameters", BufferUsages::UNIFORM)?,
            sorter: Sorter::new(gpu)?,
            chunks: Vec::new(),
            key_bind_groups: Vec::new(),
        })
    }

    /// Records a compute pass that runs the traced code to write the instances.
    ///
    /// Each instance takes `size` bytes. They are sorted by `key_count` keys.
    pub fn write(
        &mut self,
        encoder: &mut CommandEncoder,
        staging: &mut Staging,
        Store { gpu, layout, pages, state, .. }: &Store,
        size: u64,
        key_count: usize,
        ranges: &mut Vec<DrawRange>,
    ) -> Result<(), Error> {
        let program = self.traced.program(gpu, &PACK, *layout)?;
        let max_len = pages.iter().map(|page| page.max_len).sum();
        if max_len == 0 {
            return Ok(());
        }
        let sort = (key_count > 0).then(|| self.sorter.reserve(gpu, max_len)).transpose()?;
        let used = self.reserve(gpu, max_len.into(), size)?;
        let Self { traced, inputs, sorter, chunks, key_bind_groups } = self;
        inputs.reserve(gpu, bytes(traced.tape.inputs.len()))?;
        staging.write(encoder, &inputs.buffer, &traced.tape.inputs)?;

        let ranks = sorter.ranks().clone();
        let entries = sorter.entries().clone();
        let each_page =
            |pass: &mut wgpu::ComputePass<'_>, kernel, bind_groups: &mut Vec<CachedBindGroup>, out, constants| {
                bind_groups.resize_with(pages.len(), CachedBindGroup::default);
                for (page, bind_group) in pages.iter().zip(bind_groups) {
                    let buffers = [&inputs.buffer, &page.constants, &page.columns, state, out, &ranks, constants];
                    bind_group.bind(gpu, pass, &program, &buffers);
                    program.run(pass, kernel, page.max_len.div_ceil(THREADS));
                }
            };
        let mut pass = begin(encoder, &program);
        if let Some(sort) = sort {
            each_page(&mut pass, "write_keys", key_bind_groups, &entries, &pages[0].constants);
            sorter.rank(gpu, &mut pass, &sort, max_len, key_count);
        }
        for Chunk { instances: GrowableBuffer { buffer, .. }, constants, bind_groups } in &mut chunks[..used] {
            each_page(&mut pass, "write_instances", bind_groups, buffer, constants);
            ranges.push(DrawRange {
                buffer: buffer.clone(),
                offset: ARGUMENT_BYTES,
                count: Count::Indirect(buffer.clone(), 0),
            });
        }
        Ok(())
    }

    /// Makes room for `count` instances of `size` bytes, and returns how many chunks they take.
    fn reserve(&mut self, gpu: &Gpu, count: u64, size: u64) -> Result<usize, Error> {
        let usage = STORAGE | BufferUsages::VERTEX | BufferUsages::INDIRECT;
        let largest = gpu.largest(STORAGE);
        check_limit("an instance", largest, ARGUMENT_BYTES + size)?;
        let per_chunk = (largest.1 - ARGUMENT_BYTES) / size;
        let used = count.div_ceil(per_chunk) as usize;
        for index in 0..used {
            if index == self.chunks.len() {
                let constants = gpu.constants([index as u32, ((largest.1 - ARGUMENT_BYTES) / 16) as u32, 0, 0])?;
                self.chunks.push(Chunk {
                    instances: GrowableBuffer::new(gpu, "instances", usage)?,
                    constants,
                    bind_groups: vec![],
                });
            }
            let in_chunk = per_chunk.min(count - index as u64 * per_chunk);
            self.chunks[index].instances.reserve(gpu, ARGUMENT_BYTES + in_chunk * size)?;
        }
        Ok(used)
    }
}
