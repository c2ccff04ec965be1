//! Uploads that run in order with an encoder's other commands. Their memory is reused from frame to frame.

use super::errors::device_error;
use crate::Error;
use wgpu::util::StagingBelt;
use wgpu::{Buffer, BufferSize, BufferViewMut, CommandEncoder};

#[derive(Debug)]
pub(crate) struct Staging {
    belt: StagingBelt,
    /// The maximum size of one chunk. All staging buffers have this size, so any free buffer can hold any chunk.
    pub chunk_bytes: u64,
}

impl Staging {
    pub fn new(device: &wgpu::Device, chunk_bytes: u64) -> Self {
        let chunk_bytes = chunk_bytes.min(device.limits().max_buffer_size & !15);
        Self { belt: StagingBelt::new(device.clone(), chunk_bytes), chunk_bytes }
    }

    /// Copies `values` to the start of `to`.
    pub fn write<T: bytemuck::Pod>(
        &mut self,
        encoder: &mut CommandEncoder,
        to: &Buffer,
        values: &[T],
    ) -> Result<(), Error> {
        self.write_at(encoder, to, 0, values)
    }

    /// Copies `values` to `to`, from the byte `start` on.
    pub fn write_at<T: bytemuck::Pod>(
        &mut self,
        encoder: &mut CommandEncoder,
        to: &Buffer,
        start: u64,
        values: &[T],
    ) -> Result<(), Error> {
        let size = self.chunk_bytes as usize;
        for (chunk, offset) in bytemuck::cast_slice(values).chunks(size).zip((start..).step_by(size)) {
            self.stage(encoder, to, offset, chunk.len() as u64)?.copy_from_slice(chunk);
        }
        Ok(())
    }

    /// Returns the memory for one chunk, which will be copied to `to` at `offset`.
    ///
    /// The belt's own `write_buffer` is not used, because it panics if the device is lost.
    pub fn stage(
        &mut self,
        encoder: &mut CommandEncoder,
        to: &Buffer,
        offset: u64,
        bytes: u64,
    ) -> Result<BufferViewMut, Error> {
        let staging = self.belt.allocate(BufferSize::new(bytes).expect("pieces are never empty"), BufferSize::MIN);
        let mapped = staging.get_mapped_range_mut().map_err(device_error)?;
        encoder.copy_buffer_to_buffer(staging.buffer(), staging.offset(), to, offset, bytes);
        Ok(mapped)
    }

    /// Call this after the last upload in `encoder`, even if that upload failed.
    pub fn finish(&mut self, encoder: &CommandEncoder) {
        self.belt.finish_and_recall_on_submit(encoder);
    }
}
