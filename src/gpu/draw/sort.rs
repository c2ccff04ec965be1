//! Sorts a system's particles on the device, across all its pages.

use crate::Error;
use crate::device::limits::check_limit;
use crate::gpu::Gpu;
use crate::gpu::bind_group::CachedBindGroup;
use crate::gpu::constants::THREADS;
use crate::gpu::memory::{GrowableBuffer, STORAGE, bytes};
use crate::gpu::program::{Program, ShaderSpec, UNIFORM, WRITE};
use std::sync::Arc;
use wgpu::Buffer;

pub(crate) const SORT: ShaderSpec = ShaderSpec {
    label: "motes sort",
    files: &[include_str!("../shaders/sort.wgsl")],
    bindings: &[UNIFORM, WRITE, WRITE, WRITE, WRITE],
    entry_points: &["count_digits", "sum_digits", "scatter", "change_keys", "write_ranks"],
};

/// These must match the constants in sort.wgsl.
const DIGITS: u32 = 256;
const PARTITION_SIZE: u32 = 16 * THREADS;

pub(crate) struct Sorter {
    /// A key and an index for each particle. The passes alternate between the two buffers, and end in the first.
    entries: [GrowableBuffer; 2],
    counts: GrowableBuffer,
    ranks: GrowableBuffer,
    /// For each byte of a key, its shift and its bind group.
    passes: [(Buffer, CachedBindGroup); 4],
    program: Option<Arc<Program>>,
}

impl Sorter {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let buffer = || GrowableBuffer::new(gpu, "sorting these particles", STORAGE);
        let pass = |shift| gpu.constants([shift, 0, 0, 0]).map(|shift| (shift, CachedBindGroup::default()));
        let passes = [pass(0)?, pass(8)?, pass(16)?, pass(24)?];
        Ok(Self { entries: [buffer()?, buffer()?], counts: buffer()?, ranks: buffer()?, passes, program: None })
    }

    /// The buffer that receives the first key of each particle, with its index.
    pub fn entries(&self) -> &Buffer {
        &self.entries[0].buffer
    }

    /// The number of particles, and then a word for each: its second key before sorting, and its rank after.
    pub fn ranks(&self) -> &Buffer {
        &self.ranks.buffer
    }

    /// Makes room for `max_len` particles, and returns the program that sorts them.
    pub fn reserve(&mut self, gpu: &Gpu, max_len: u32) -> Result<Arc<Program>, Error> {
        let max_groups =
            ("max_compute_workgroups_per_dimension", gpu.limits().max_compute_workgroups_per_dimension.into());
        check_limit(
            "sorting these particles",
            max_groups,
            ((max_len.div_ceil(PARTITION_SIZE) - 1).isqrt() + 1).into(),
        )?;
        for entries in &mut self.entries {
            entries.reserve(gpu, bytes(2 * max_len as usize))?;
        }
        self.counts.reserve(gpu, bytes(((1 + max_len.div_ceil(PARTITION_SIZE)) * DIGITS) as usize))?;
        self.ranks.reserve(gpu, bytes(1 + max_len as usize))?;
        let program = self.program.take().map_or_else(|| gpu.program(&SORT, ""), Ok)?;
        Ok(self.program.insert(program).clone())
    }

    /// Sorts by one or two keys, and writes each particle's sorted position to [`ranks`](Self::ranks).
    pub fn rank(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::ComputePass<'_>,
        program: &Program,
        max_len: u32,
        key_count: usize,
    ) {
        let partitions = max_len.div_ceil(PARTITION_SIZE);
        for key in 1..=key_count {
            for (index, (shift, bind_group)) in self.passes.iter_mut().enumerate() {
                let from = &self.entries[index % 2].buffer;
                let to = &self.entries[1 - index % 2].buffer;
                bind_group.bind(gpu, pass, program, &[shift, from, to, &self.counts.buffer, &self.ranks.buffer]);
                program.run(pass, "count_digits", partitions);
                program.run(pass, "sum_digits", DIGITS);
                program.run(pass, "scatter", partitions);
            }
            program.run(pass, if key < key_count { "change_keys" } else { "write_ranks" }, partitions);
        }
    }
}
