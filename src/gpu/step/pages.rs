//! A system's particles on the device, split into as many pages as the device's limits require.
//!
//! Each page is a separate pool, with its living particles in its first rows. A particle never leaves its page.
//! Each page takes the births that the earlier pages had no room for.

use crate::Error;
use crate::device::errors::device_error;
use crate::device::limits::check_limit;
use crate::gpu::Gpu;
use crate::gpu::bind_group::CachedBindGroup;
use crate::gpu::constants::{MAX_PAGES, SECTION_ROWS, THREADS};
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
    pub new_rebirths: u32,
    pub dead: u32,
    pub end: u32,
    pub accepted_births: u64,
    pub reborn: u64,
    pub extent: [u32; 8],
    pub lens: [u32; MAX_PAGES],
}

impl State {
    pub const BYTES: u64 = size_of::<Self>() as u64;
}

/// The number of words needed to mark and count the dead particles in `rows` rows.
pub(crate) fn mark_words(rows: u32) -> usize {
    (rows.div_ceil(SECTION_ROWS) * (1 + SECTION_ROWS / 32)) as usize
}

#[derive(Debug)]
pub(crate) struct Page {
    pub columns: Buffer,
    /// `Page` in page.wgsl.
    pub constants: Buffer,
    pub capacity: u32,
    /// An upper bound on the number of particles in the page. It sets the size of the dispatches.
    pub max_len: u32,
    pub step_bind_group: CachedBindGroup,
    pub upkeep_bind_group: CachedBindGroup,
    stride: u32,
}

impl Page {
    /// Creates the pages for `capacity` particles. There is at least one, and all except the last have the same size.
    pub fn split(gpu: &Gpu, capacity: usize, columns: usize) -> Result<Vec<Self>, Error> {
        let capacity = capacity as u64;
        let row_bytes = bytes(columns.max(1));
        let min_rows = capacity.div_ceil(MAX_PAGES as u64).max(1).next_multiple_of(ALIGNMENT);
        check_limit("this capacity", gpu.largest(STORAGE), min_rows * row_bytes)?;
        let max_groups = u64::from(gpu.limits().max_compute_workgroups_per_dimension);
        let groups_per_dimension = (min_rows.div_ceil(THREADS.into()) - 1).isqrt() + 1;
        check_limit("this capacity", ("max_compute_workgroups_per_dimension", max_groups), groups_per_dimension)?;

        let rows = gpu.largest(STORAGE).1 / row_bytes / ALIGNMENT * ALIGNMENT;
        let rows = rows.min((max_groups * max_groups).saturating_mul(THREADS.into()));
        let page = |index: u64| {
            let page_rows = rows.min(capacity - index * rows);
            let stride = page_rows.next_multiple_of(ALIGNMENT);
            Ok(Self {
                columns: gpu.buffer("a page of particles", stride * row_bytes, STORAGE)?,
                constants: gpu.constants([index, page_rows, stride, index * rows].map(|word| word as u32))?,
                capacity: page_rows as u32,
                max_len: 0,
                step_bind_group: CachedBindGroup::default(),
                upkeep_bind_group: CachedBindGroup::default(),
                stride: stride as u32,
            })
        };
        (0..capacity.div_ceil(rows).max(1)).map(page).collect()
    }

    /// Reads the first `len` words of each column, and returns them one column after another. It waits for the device.
    pub fn read(&self, gpu: &Gpu, columns: usize, len: usize) -> Result<Vec<u32>, Error> {
        let copy = gpu.buffer("particles read back", bytes(columns * len), wgpu::BufferUsages::MAP_READ)?;
        let (sender, receiver) = std::sync::mpsc::sync_channel(1);
        gpu.submit(|encoder| {
            for column in 0..columns {
                let from = bytes(column * self.stride as usize);
                encoder.copy_buffer_to_buffer(&self.columns, from, &copy, bytes(column * len), bytes(len));
            }
            encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., move |mapped| _ = sender.send(mapped));
            Ok(())
        })?;
        gpu.wait(&receiver)?;
        Ok(bytemuck::pod_collect_to_vec(&copy.get_mapped_range(..).map_err(device_error)?))
    }
}
