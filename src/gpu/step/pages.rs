//! A system's particles on the device, split into as many pages as its limits call for.
//!
//! A page is a pool of its own, with its living rows at the front. A particle never leaves its page, and each page
//! takes what births the earlier ones had no room for.

use crate::Error;
use crate::device::errors::failure;
use crate::device::limits::fit;
use crate::gpu::Gpu;
use crate::gpu::bind_group::CachedBindGroup;
use crate::gpu::constants::THREADS;
use crate::gpu::constants::{BLOCK, MAX_PAGES};
use crate::gpu::memory::{STORAGE, bytes};
use bytemuck::{Pod, Zeroable};
use wgpu::Buffer;

/// Columns start at a multiple of this many rows, which is a whole cache line.
const ALIGNMENT: u64 = 32;

/// The start of `State` in page.wgsl. The marks of the dead follow it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct State {
    pub births_taken: u32,
    pub revivals: u32,
    pub dead: u32,
    pub end: u32,
    pub admitted: u64,
    pub reborn: u64,
    pub extent: [u32; 8],
    pub lens: [u32; MAX_PAGES],
}

impl State {
    pub const BYTES: u64 = size_of::<Self>() as u64;
}

/// The words that mark and count the dead among `rows`.
pub(crate) fn mark_words(rows: u32) -> usize {
    (rows.div_ceil(BLOCK) * (1 + BLOCK / 32)) as usize
}

#[derive(Debug)]
pub(crate) struct Page {
    pub columns: Buffer,
    /// `Page` in page.wgsl.
    pub constants: Buffer,
    pub capacity: u32,
    /// It is known to hold no more particles than this, which sizes its dispatches.
    pub most: u32,
    pub step_bound: CachedBindGroup,
    pub upkeep_bound: CachedBindGroup,
    stride: u32,
}

impl Page {
    /// The pages for `capacity` particles: at least one, and all but the last of one size.
    pub fn split(gpu: &Gpu, capacity: usize, columns: usize) -> Result<Vec<Self>, Error> {
        let (capacity, row_bytes) = (capacity as u64, bytes(columns.max(1)));
        let fewest_rows = capacity.div_ceil(MAX_PAGES as u64).max(1).next_multiple_of(ALIGNMENT);
        fit("this capacity", gpu.largest(STORAGE), fewest_rows * row_bytes)?;
        let widest = u64::from(gpu.limits().max_compute_workgroups_per_dimension);
        let side = (fewest_rows.div_ceil(THREADS.into()) - 1).isqrt() + 1;
        fit("this capacity", ("max_compute_workgroups_per_dimension", widest), side)?;

        let rows = gpu.largest(STORAGE).1 / row_bytes / ALIGNMENT * ALIGNMENT;
        let rows = rows.min((widest * widest).saturating_mul(THREADS.into()));
        let page = |index: u64| {
            let held = rows.min(capacity - index * rows);
            let stride = held.next_multiple_of(ALIGNMENT);
            Ok(Self {
                columns: gpu.buffer("a page of particles", stride * row_bytes, STORAGE)?,
                constants: gpu.constants([index, held, stride, index * rows].map(|word| word as u32))?,
                capacity: held as u32,
                most: 0,
                step_bound: CachedBindGroup::default(),
                upkeep_bound: CachedBindGroup::default(),
                stride: stride as u32,
            })
        };
        (0..capacity.div_ceil(rows).max(1)).map(page).collect()
    }

    /// Waits for the first `len` words of each column, and returns them end to end.
    pub fn read(&self, gpu: &Gpu, columns: usize, len: usize) -> Result<Vec<u32>, Error> {
        let copy = gpu.buffer("particles read back", bytes(columns * len), wgpu::BufferUsages::MAP_READ)?;
        let (sender, arrival) = std::sync::mpsc::sync_channel(1);
        gpu.submit(|encoder| {
            for column in 0..columns {
                let from = bytes(column * self.stride as usize);
                encoder.copy_buffer_to_buffer(&self.columns, from, &copy, bytes(column * len), bytes(len));
            }
            encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., move |mapped| _ = sender.send(mapped));
            Ok(())
        })?;
        gpu.wait(&arrival)?;
        Ok(bytemuck::pod_collect_to_vec(&copy.get_mapped_range(..).map_err(failure)?))
    }
}
