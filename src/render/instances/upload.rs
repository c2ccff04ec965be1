//! Moving instances to the device through memory that is reused from frame to frame.

use super::format::{Format, Out};
use crate::Error;
use crate::device::bind;
use crate::device::limits::check_buffer_size;
use crate::device::staging::Staging;
use crate::lanes::ops::WIDTH;
use wgpu::{Buffer, CommandEncoder};

const STAGING_BYTES: u64 = 1 << 20;
const FIRST_BUFFER_BYTES: u64 = 1 << 16;

/// Consecutive instances in one vertex buffer. They take one draw call.
#[derive(Clone, Debug)]
pub(crate) struct DrawRange {
    pub buffer: Buffer,
    pub offset: u64,
    pub count: Count,
}

#[derive(Clone, Debug)]
pub(crate) enum Count {
    Known(u32),
    /// The five words `[Style::vertices, instances, 0, 0, 0]` at this offset.
    /// They are valid arguments for both indexed and non-indexed draws.
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    Indirect(Buffer, u64),
}

#[derive(Debug)]
pub(crate) struct Uploader {
    device: wgpu::Device,
    pub staging: Staging,
    pub max_buffer: u64,
    buffers: Vec<Buffer>,
    current: usize,
    used: u64,
    /// Bytes of instances uploaded since `begin`.
    pub uploaded_bytes: u64,
    /// Vertex buffers made since `begin`.
    pub built: usize,
}

impl Uploader {
    pub fn new(device: &wgpu::Device) -> Self {
        let max_buffer = device.limits().max_buffer_size & !15;
        let staging = Staging::new(device, STAGING_BYTES);
        Self {
            device: device.clone(),
            staging,
            max_buffer,
            buffers: vec![],
            current: 0,
            used: 0,
            uploaded_bytes: 0,
            built: 0,
        }
    }

    pub fn begin(&mut self) {
        self.current = 0;
        self.used = 0;
        self.uploaded_bytes = 0;
        self.built = 0;
    }

    /// Uploads `count` instances as one range, or as several if they exceed the maximum size of a buffer.
    ///
    /// Each range repeats the last `overlap` instances of the previous range.
    /// `fill(first, out)` writes the instances from `first` on.
    pub fn upload_instances(
        &mut self,
        encoder: &mut CommandEncoder,
        format: Format,
        count: usize,
        overlap: usize,
        ranges: &mut Vec<DrawRange>,
        fill: &mut dyn FnMut(usize, Out<'_>),
    ) -> Result<(), Error> {
        let stride = format.bytes();
        check_buffer_size("a batch of instances", &self.device, WIDTH as u64 * stride)?;
        // Packing works on whole batches, so every chunk starts at the start of a batch.
        let capacity = |bytes: u64| (bytes / stride).min(u32::MAX.into()) as usize / WIDTH * WIDTH;
        let per_range = capacity(self.max_buffer);
        let per_chunk = capacity(self.staging.chunk_bytes);

        for start in (0..count.saturating_sub(overlap)).step_by(per_range - overlap) {
            let end = count.min(start + per_range);
            let (buffer, offset) = self.reserve((end - start) as u64 * stride);
            for chunk in (start..end).step_by(per_chunk) {
                let len = per_chunk.min(end - chunk);
                let at = offset + (chunk - start) as u64 * stride;
                let mut staging = self.staging.stage(encoder, &buffer, at, len as u64 * stride)?;
                fill(chunk, staging.slice(..));
            }
            ranges.push(DrawRange { buffer, offset, count: Count::Known((end - start - overlap) as u32) });
        }
        Ok(())
    }

    /// Reserves `bytes` in the next buffer that has enough space, and returns that buffer and the offset.
    /// Each new buffer is as large as all the others together, so few buffers are ever made.
    fn reserve(&mut self, bytes: u64) -> (Buffer, u64) {
        while self.buffers.get(self.current).is_some_and(|buffer| buffer.size() - self.used < bytes) {
            self.current += 1;
            self.used = 0;
        }
        if self.current == self.buffers.len() {
            let total: u64 = self.buffers.iter().map(Buffer::size).sum();
            let size = (bytes + bytes / 4).max(total).max(FIRST_BUFFER_BYTES).next_power_of_two().min(self.max_buffer);
            self.buffers.push(bind::buffer(&self.device, "motes instances", size, wgpu::BufferUsages::VERTEX));
            self.built += 1;
        }
        self.used += bytes;
        self.uploaded_bytes += bytes;
        (self.buffers[self.current].clone(), self.used - bytes)
    }
}
