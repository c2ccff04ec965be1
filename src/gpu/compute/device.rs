//! A device with compute shaders, and buffers within its limits.

use crate::Error;
use crate::device::errors::{catch_device_errors, device_error};
use crate::device::limits::{Limit, check_limit};
use std::cell::Cell;
use wgpu::{Buffer, BufferUsages};

/// The size of every workgroup. It is the maximum that WebGPU's compatibility mode allows.
pub(crate) const THREADS: u32 = 128;

/// The bytes of the uniform that lists the jobs of a dispatch.
pub(super) const JOB_TABLE_BYTES: u64 = 1 << 14;

/// The most workgroups for a kernel whose threads loop over the work. It is enough to fill a large GPU.
const LOOPING_GROUPS: u32 = 1024;

/// The maximum size of a buffer, in bytes. Shaders index words with 31 bits, and this is well within that limit.
const MAX_BUFFER_BYTES: u64 = 1 << 31;

thread_local! {
    static BUILT: Cell<usize> = const { Cell::new(0) };
}

/// How many buffers, bind groups and pipelines this thread has made.
pub(crate) fn built() -> usize {
    BUILT.get()
}

pub(crate) fn count_built(resources: usize) {
    BUILT.set(BUILT.get() + resources);
}

pub(crate) fn bytes(words: usize) -> u64 {
    words as u64 * 4
}

#[derive(Clone, Debug)]
pub(crate) struct Device {
    pub wgpu: wgpu::Device,
    pub limits: wgpu::Limits,
}

impl Device {
    pub fn new(device: &wgpu::Device) -> Result<Self, Error> {
        let limits = device.limits();
        macro_rules! need {
            ($($limit:ident >= $needed:expr),*) => {$(
                check_limit("running compute shaders", (stringify!($limit), limits.$limit.into()), $needed.into())?;
            )*};
        }
        need!(
            max_compute_invocations_per_workgroup >= THREADS,
            max_compute_workgroup_size_x >= THREADS,
            max_compute_workgroups_per_dimension >= 16u32,
            max_compute_workgroup_storage_size >= 8192u32,
            max_storage_buffers_per_shader_stage >= 4u32,
            max_uniform_buffer_binding_size >= JOB_TABLE_BYTES,
            max_buffer_size >= 2 * JOB_TABLE_BYTES
        );
        Ok(Self { wgpu: device.clone(), limits })
    }

    /// The bytes of the largest storage buffer that can be bound whole.
    pub fn largest(&self) -> Limit {
        let binding = ("max_storage_buffer_binding_size", self.limits.max_storage_buffer_binding_size);
        let (name, size) = std::cmp::min_by_key(binding, ("max_buffer_size", self.limits.max_buffer_size), |it| it.1);
        (name, size.min(MAX_BUFFER_BYTES) & !15)
    }

    pub fn largest_words(&self) -> usize {
        (self.largest().1 / 4) as usize
    }

    /// Refuses more words than one storage buffer holds.
    pub fn check_words(&self, name: &'static str, words: u64) -> Result<(), Error> {
        check_limit(name, self.largest(), 4 * words)
    }

    /// The most workgroups in a dispatch, which can be several rows of them.
    pub fn max_groups(&self) -> u32 {
        self.limits.max_compute_workgroups_per_dimension.min(1 << 14).pow(2)
    }

    /// Refuses more workgroups than one dispatch has.
    pub fn check_groups(&self, name: &'static str, groups: u32) -> Result<(), Error> {
        let limit = ("max_compute_workgroups_per_dimension", self.limits.max_compute_workgroups_per_dimension.into());
        check_limit(name, limit, (groups.saturating_sub(1).isqrt() + 1).into())
    }

    /// The workgroups for a kernel whose threads loop over `count` things, and take about `each` of them.
    pub fn looping_groups(&self, count: u32, each: u32) -> u32 {
        count.div_ceil(each * THREADS).clamp(1, LOOPING_GROUPS.min(self.max_groups()))
    }

    /// A buffer of zeros. `name` says what it holds, to graphics debuggers.
    pub fn buffer(&self, name: &str, words: usize, usage: BufferUsages) -> Result<Buffer, Error> {
        let size = bytes(words).max(64).next_multiple_of(16);
        count_built(1);
        catch_device_errors(&self.wgpu, || {
            Ok(crate::device::bind::buffer(&self.wgpu, &format!("motes: {name}"), size, usage))
        })
    }

    /// wgpu reports a lost device only to the host, or when memory is mapped.
    pub fn check_not_lost(&self) -> Result<(), Error> {
        let probe =
            wgpu::BufferDescriptor { label: None, size: 4, usage: BufferUsages::COPY_SRC, mapped_at_creation: true };
        catch_device_errors(&self.wgpu, || {
            self.wgpu.create_buffer(&probe).get_mapped_range_mut(..).map(drop).map_err(device_error)
        })
    }
}
