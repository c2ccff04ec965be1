//! Putting a system's particles in order on the device, across all its pages.

use crate::Error;
use crate::device::limits::fit;
use crate::gpu::Gpu;
use crate::gpu::bind_group::CachedBindGroup;
use crate::gpu::constants::THREADS;
use crate::gpu::memory::{Growing, STORAGE, bytes};
use crate::gpu::program::{Program, ShaderSpec, UNIFORM, WRITE};
use std::sync::Arc;
use wgpu::Buffer;

pub(crate) const SORT: ShaderSpec = ShaderSpec {
    label: "motes sort",
    files: &[include_str!("../shaders/sort.wgsl")],
    bindings: &[UNIFORM, WRITE, WRITE, WRITE, WRITE],
    kernels: &["count_digits", "sum_digits", "scatter", "change_keys", "write_ranks"],
};

/// As in sort.wgsl.
const DIGITS: u32 = 256;
const TILE: u32 = 16 * THREADS;

pub(crate) struct Sorter {
    /// A key and an index for each particle. Passes go back and forth, and end in the first.
    entries: [Growing; 2],
    counts: Growing,
    ranks: Growing,
    /// For each byte of a key, its shift and its bind group.
    passes: [(Buffer, CachedBindGroup); 4],
    program: Option<Arc<Program>>,
}

impl Sorter {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let buffer = || Growing::new(gpu, "sorting these particles", STORAGE);
        let pass = |shift| gpu.constants([shift, 0, 0, 0]).map(|shift| (shift, CachedBindGroup::default()));
        let passes = [pass(0)?, pass(8)?, pass(16)?, pass(24)?];
        Ok(Self { entries: [buffer()?, buffer()?], counts: buffer()?, ranks: buffer()?, passes, program: None })
    }

    /// Where the first key of each particle goes, with its index.
    pub fn entries(&self) -> &Buffer {
        &self.entries[0].buffer
    }

    /// The number of particles, and then a word for each: its second key before sorting, and its rank after.
    pub fn ranks(&self) -> &Buffer {
        &self.ranks.buffer
    }

    /// Makes room for `most` particles, and returns the program that sorts them.
    pub fn reserve(&mut self, gpu: &Gpu, most: u32) -> Result<Arc<Program>, Error> {
        let widest = ("max_compute_workgroups_per_dimension", gpu.limits().max_compute_workgroups_per_dimension.into());
        fit("sorting these particles", widest, ((most.div_ceil(TILE) - 1).isqrt() + 1).into())?;
        for entries in &mut self.entries {
            entries.reserve(gpu, bytes(2 * most as usize))?;
        }
        self.counts.reserve(gpu, bytes(((1 + most.div_ceil(TILE)) * DIGITS) as usize))?;
        self.ranks.reserve(gpu, bytes(1 + most as usize))?;
        let program = self.program.take().map_or_else(|| gpu.program(&SORT, ""), Ok)?;
        Ok(self.program.insert(program).clone())
    }

    /// Sorts by one key or two, and leaves each particle's place in [`ranks`](Self::ranks).
    pub fn rank(&mut self, gpu: &Gpu, pass: &mut wgpu::ComputePass<'_>, program: &Program, most: u32, keys: usize) {
        let tiles = most.div_ceil(TILE);
        for key in 1..=keys {
            for (index, (shift, bound)) in self.passes.iter_mut().enumerate() {
                let (from, to) = (&self.entries[index % 2].buffer, &self.entries[1 - index % 2].buffer);
                bound.bind(gpu, pass, program, &[shift, from, to, &self.counts.buffer, &self.ranks.buffer]);
                program.run(pass, "count_digits", tiles);
                program.run(pass, "sum_digits", DIGITS);
                program.run(pass, "scatter", tiles);
            }
            program.run(pass, if key < keys { "change_keys" } else { "write_ranks" }, tiles);
        }
    }
}
