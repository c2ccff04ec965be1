//! Uploads that take their turn among an encoder's commands, through memory that is reused from frame to frame.

use super::errors::failure;
use crate::Error;
use wgpu::util::StagingBelt;
use wgpu::{Buffer, BufferSize, BufferViewMut, CommandEncoder};

#[derive(Debug)]
pub(crate) struct Staging {
    belt: StagingBelt,
    /// The most bytes in one piece. All staging buffers have this size, so any free one fits any piece.
    pub piece: u64,
}

impl Staging {
    pub fn new(device: &wgpu::Device, piece: u64) -> Self {
        let piece = piece.min(device.limits().max_buffer_size & !15);
        Self { belt: StagingBelt::new(device.clone(), piece), piece }
    }

    /// Copies `values` to the start of `to`.
    pub fn write<T: bytemuck::Pod>(
        &mut self,
        encoder: &mut CommandEncoder,
        to: &Buffer,
        values: &[T],
    ) -> Result<(), Error> {
        let size = self.piece as usize;
        for (piece, offset) in bytemuck::cast_slice(values).chunks(size).zip((0..).step_by(size)) {
            self.stage(encoder, to, offset, piece.len() as u64)?.copy_from_slice(piece);
        }
        Ok(())
    }

    /// One piece that will be copied to `to` at `offset`. The belt's own `write_buffer` panics if the device is lost.
    pub fn stage(
        &mut self,
        encoder: &mut CommandEncoder,
        to: &Buffer,
        offset: u64,
        bytes: u64,
    ) -> Result<BufferViewMut, Error> {
        let staging = self.belt.allocate(BufferSize::new(bytes).expect("pieces are never empty"), BufferSize::MIN);
        let mapped = staging.get_mapped_range_mut().map_err(failure)?;
        encoder.copy_buffer_to_buffer(staging.buffer(), staging.offset(), to, offset, bytes);
        Ok(mapped)
    }

    /// Must follow the last upload in `encoder`, even one that failed.
    pub fn finish(&mut self, encoder: &CommandEncoder) {
        self.belt.finish_and_recall_on_submit(encoder);
    }
}
