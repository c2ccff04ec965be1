//! The instances of one draw, written on the device.

use super::sort::Sorter;
use crate::Error;
use crate::device::limits::fit;
use crate::device::staging::Staging;
use crate::gpu::Gpu;
use crate::gpu::bind_group::CachedBindGroup;
use crate::gpu::constants::THREADS;
use crate::gpu::memory::{Growing, STORAGE, bytes};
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
    kernels: &["write_keys", "write_instances"],
};

/// The start of each chunk holds the arguments of its indirect draw.
const ARGUMENT_BYTES: u64 = 32;

/// What a renderer keeps for a draw from frame to frame.
pub(crate) struct Instances {
    pub traced: CompiledTape,
    inputs: Growing,
    sorter: Sorter,
    chunks: Vec<Chunk>,
    /// By page.
    keys_bound: Vec<CachedBindGroup>,
}

/// As many instances as one buffer holds: one draw call.
struct Chunk {
    instances: Growing,
    /// `Chunk` in pack.wgsl.
    constants: Buffer,
    /// By page.
    bound: Vec<CachedBindGroup>,
}

impl Instances {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self {
            traced: CompiledTape::default(),
            inputs: Growing::new(gpu, "a draw's parameters", BufferUsages::UNIFORM)?,
            sorter: Sorter::new(gpu)?,
            chunks: Vec::new(),
            keys_bound: Vec::new(),
        })
    }

    /// Records the writing of what has been traced, as instances of `size` bytes sorted by so many `keys`.
    pub fn write(
        &mut self,
        encoder: &mut CommandEncoder,
        staging: &mut Staging,
        Store { gpu, layout, pages, state, .. }: &Store,
        (size, keys): (u64, usize),
        ranges: &mut Vec<DrawRange>,
    ) -> Result<(), Error> {
        let (program, most) = (self.traced.program(gpu, &PACK, layout)?, pages.iter().map(|page| page.most).sum());
        if most == 0 {
            return Ok(());
        }
        let sort = (keys > 0).then(|| self.sorter.reserve(gpu, most)).transpose()?;
        let used = self.reserve(gpu, most.into(), size)?;
        let Self { traced, inputs, sorter, chunks, keys_bound } = self;
        inputs.reserve(gpu, bytes(traced.tape.inputs.len()))?;
        staging.write(encoder, &inputs.buffer, &traced.tape.inputs)?;

        let (ranks, entries) = (sorter.ranks().clone(), sorter.entries().clone());
        let each_page = |pass: &mut wgpu::ComputePass<'_>, kernel, bound: &mut Vec<CachedBindGroup>, out, constants| {
            bound.resize_with(pages.len(), CachedBindGroup::default);
            for (page, bound) in pages.iter().zip(bound) {
                let buffers = [&inputs.buffer, &page.constants, &page.columns, state, out, &ranks, constants];
                bound.bind(gpu, pass, &program, &buffers);
                program.run(pass, kernel, page.most.div_ceil(THREADS));
            }
        };
        let mut pass = begin(encoder, &program);
        if let Some(sort) = sort {
            each_page(&mut pass, "write_keys", keys_bound, &entries, &pages[0].constants);
            sorter.rank(gpu, &mut pass, &sort, most, keys);
        }
        for Chunk { instances: Growing { buffer, .. }, constants, bound } in &mut chunks[..used] {
            each_page(&mut pass, "write_instances", bound, buffer, constants);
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
        let (usage, largest) = (STORAGE | BufferUsages::VERTEX | BufferUsages::INDIRECT, gpu.largest(STORAGE));
        fit("an instance", largest, ARGUMENT_BYTES + size)?;
        let each = (largest.1 - ARGUMENT_BYTES) / size;
        let used = count.div_ceil(each) as usize;
        for index in 0..used {
            if index == self.chunks.len() {
                let constants = gpu.constants([index as u32, ((largest.1 - ARGUMENT_BYTES) / 16) as u32, 0, 0])?;
                self.chunks.push(Chunk { instances: Growing::new(gpu, "instances", usage)?, constants, bound: vec![] });
            }
            self.chunks[index].instances.reserve(gpu, ARGUMENT_BYTES + each.min(count - index as u64 * each) * size)?;
        }
        Ok(used)
    }
}
