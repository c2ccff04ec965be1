//! Buffers within the device's limits.

use super::Gpu;
use crate::Error;
use crate::device::errors::{catch_device_errors, device_error};
use crate::device::limits::{Limit, check_limit};
use wgpu::{Buffer, BufferUsages};

pub(super) const STORAGE: BufferUsages = BufferUsages::STORAGE.union(BufferUsages::COPY_SRC);

/// The maximum size of a buffer, in bytes. Shaders index words with 31 bits, and this is well within that limit.
const MAX_BUFFER_BYTES: u64 = 1 << 31;

pub(super) fn bytes(words: usize) -> u64 {
    words as u64 * 4
}

impl Gpu {
    /// The size of the largest buffer for `usage` that can be bound whole.
    pub(super) fn largest(&self, usage: BufferUsages) -> Limit {
        let limits = self.limits();
        let binding = match usage.contains(BufferUsages::UNIFORM) {
            true => ("max_uniform_buffer_binding_size", limits.max_uniform_buffer_binding_size),
            false => ("max_storage_buffer_binding_size", limits.max_storage_buffer_binding_size),
        };
        let (limit, size) = std::cmp::min_by_key(binding, ("max_buffer_size", limits.max_buffer_size), |limit| limit.1);
        (limit, size.min(MAX_BUFFER_BYTES) & !15)
    }

    /// A buffer of zeros. `name` says what it holds, in errors and to graphics debuggers.
    pub(super) fn buffer(&self, name: &'static str, size: u64, usage: BufferUsages) -> Result<Buffer, Error> {
        let size = size.max(64).next_multiple_of(16);
        let usage = usage | BufferUsages::COPY_DST;
        check_limit(name, self.largest(usage), size)?;
        let label = format!("motes: {name}");
        let descriptor = wgpu::BufferDescriptor { label: Some(&label), size, usage, mapped_at_creation: false };
        self.count_built(1);
        catch_device_errors(self.device(), || Ok(self.device().create_buffer(&descriptor)))
    }

    /// A uniform that never changes.
    pub(super) fn constants(&self, words: [u32; 4]) -> Result<Buffer, Error> {
        let descriptor = wgpu::BufferDescriptor {
            label: Some("motes: constants"),
            size: bytes(words.len()),
            usage: BufferUsages::UNIFORM,
            mapped_at_creation: true,
        };
        self.count_built(1);
        catch_device_errors(self.device(), || {
            let buffer = self.device().create_buffer(&descriptor);
            buffer.get_mapped_range_mut(..).map_err(device_error)?.copy_from_slice(bytemuck::cast_slice(&words));
            buffer.unmap();
            Ok(buffer)
        })
    }
}

/// A buffer that is replaced by a larger one when it is too small.
#[derive(Debug)]
pub(super) struct GrowableBuffer {
    pub buffer: Buffer,
    name: &'static str,
}

impl GrowableBuffer {
    pub fn new(gpu: &Gpu, name: &'static str, usage: BufferUsages) -> Result<Self, Error> {
        Ok(Self { buffer: gpu.buffer(name, 0, usage)?, name })
    }

    /// Makes room for `size` bytes, and returns whether the buffer was replaced.
    pub fn reserve(&mut self, gpu: &Gpu, size: u64) -> Result<bool, Error> {
        if size <= self.buffer.size() {
            return Ok(false);
        }
        let usage = self.buffer.usage();
        let new_size = (self.buffer.size() * 2).min(gpu.largest(usage).1).max(size);
        self.buffer = gpu.buffer(self.name, new_size, usage)?;
        Ok(true)
    }
}
