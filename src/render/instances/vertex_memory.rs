//! The vertex buffers that a frame's instances are written to. They are reused from frame to frame.

use crate::Error;
use crate::device::bind;
use crate::device::errors::device_error;
use crate::device::staging::Staging;
use wgpu::util::StagingBelt;
use wgpu::{Buffer, BufferSize, BufferUsages, BufferViewMut, CommandEncoder};

const FIRST_BUFFER_BYTES: u64 = 1 << 16;
const MAPPED_BUFFER_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub(super) struct VertexMemory {
    device: wgpu::Device,
    max_buffer: u64,
    /// It exists if the device can draw from memory that the CPU has written, so that nothing has to be copied.
    mapped: Option<StagingBelt>,
    buffers: Vec<Buffer>,
    current: usize,
    used: u64,
    /// How many of `buffers` have been made since `begin`.
    pub built: usize,
}

impl VertexMemory {
    pub fn new(device: &wgpu::Device, max_buffer: u64) -> Self {
        let chunk = MAPPED_BUFFER_BYTES.min(max_buffer);
        let mapped = device.features().contains(wgpu::Features::MAPPABLE_PRIMARY_BUFFERS);
        let mapped = mapped.then(|| StagingBelt::new_with_buffer_usages(device.clone(), chunk, BufferUsages::VERTEX));
        Self { device: device.clone(), max_buffer, mapped, buffers: Vec::new(), current: 0, used: 0, built: 0 }
    }

    pub fn begin(&mut self, encoder: &CommandEncoder) {
        self.current = 0;
        self.used = 0;
        self.built = 0;
        // The passes that drew the last frame are submitted no later than this encoder.
        self.mapped.iter_mut().for_each(|belt| belt.finish_and_recall_on_submit(encoder));
    }

    pub fn finish(&mut self) {
        self.mapped.iter_mut().for_each(StagingBelt::finish);
    }

    /// Reserves `bytes`, which is a multiple of `MAP_ALIGNMENT`. Returns the buffer and the offset.
    pub fn reserve(&mut self, bytes: u64) -> (Buffer, u64) {
        if let Some(belt) = &mut self.mapped {
            // The belt makes a buffer of exactly the size of a large request, and never frees it.
            let size = if bytes > MAPPED_BUFFER_BYTES { bytes.next_power_of_two().min(self.max_buffer) } else { bytes };
            let slice = belt.allocate(BufferSize::new(size).expect("ranges are never empty"), BufferSize::MIN);
            return (slice.buffer().clone(), slice.offset());
        }
        while self.buffers.get(self.current).is_some_and(|buffer| buffer.size() - self.used < bytes) {
            self.current += 1;
            self.used = 0;
        }
        if self.current == self.buffers.len() {
            // Each new buffer is as large as all the others together, so few buffers are ever made.
            let total: u64 = self.buffers.iter().map(Buffer::size).sum();
            let size = (bytes + bytes / 4).max(total).max(FIRST_BUFFER_BYTES).next_power_of_two().min(self.max_buffer);
            self.buffers.push(bind::buffer(&self.device, "motes instances", size, BufferUsages::VERTEX));
            self.built += 1;
        }
        self.used += bytes;
        (self.buffers[self.current].clone(), self.used - bytes)
    }

    /// The memory to write, for reserved bytes that fit in a chunk of `staging`.
    pub fn open(
        &self,
        encoder: &mut CommandEncoder,
        staging: &mut Staging,
        (buffer, offset): (&Buffer, u64),
        bytes: u64,
    ) -> Result<BufferViewMut, Error> {
        match self.mapped {
            Some(_) => buffer.get_mapped_range_mut(offset..offset + bytes).map_err(device_error),
            None => staging.stage(encoder, buffer, offset, bytes),
        }
    }
}
