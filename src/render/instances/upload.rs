//! Moving instances to the device.

use super::format::Out;
use super::sort::grow_to;
use super::vertex_memory::VertexMemory;
use crate::Error;
use crate::cpu::threads;
use crate::device::limits::check_buffer_size;
use crate::device::staging::Staging;
use crate::lanes::ops::WIDTH;
use wgpu::{Buffer, BufferViewMut, CommandEncoder, MAP_ALIGNMENT};

const STAGING_BYTES: u64 = 1 << 20;
/// A thread is worth waking for this much of a range.
const MIN_THREAD_BYTES: u64 = 1 << 18;
/// Up to this size, copying a range once more costs less than asking wgpu for its memory.
const MAX_SMALL_BYTES: u64 = 1 << 14;
/// So many bytes of small ranges stay in the cache until they are sent.
const MAX_PENDING_BYTES: u64 = 1 << 17;

/// `fill(first, out, worker)` writes the instances from `first` on.
pub(crate) type Fill<'a, W> = &'a (dyn Fn(usize, Out<'_>, &mut W) + Sync);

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
    Indirect(Buffer, u64),
}

/// The instances of one draw.
#[derive(Clone, Copy)]
pub(crate) struct Instances {
    pub count: usize,
    pub stride: usize,
    /// How many instances at the end of one range are repeated at the start of the next.
    pub overlap: usize,
}

#[derive(Debug)]
pub(crate) struct Uploader {
    pub staging: Staging,
    pub max_buffer: u64,
    memory: VertexMemory,
    /// Where the small ranges that have not been sent yet belong.
    pending_at: Option<(Buffer, u64)>,
    /// Its first `pending_len` bytes hold those ranges.
    pending: Vec<u8>,
    pending_len: u64,
    chunks: Vec<(usize, BufferViewMut)>,
    device: wgpu::Device,
    /// Bytes of instances uploaded since `begin`.
    pub uploaded_bytes: u64,
}

impl Uploader {
    pub fn new(device: &wgpu::Device) -> Self {
        let max_buffer = device.limits().max_buffer_size & !15;
        Self {
            staging: Staging::new(device, STAGING_BYTES),
            max_buffer,
            memory: VertexMemory::new(device, max_buffer),
            pending_at: None,
            pending: Vec::new(),
            pending_len: 0,
            chunks: Vec::new(),
            device: device.clone(),
            uploaded_bytes: 0,
        }
    }

    pub fn begin(&mut self, encoder: &CommandEncoder) {
        self.memory.begin(encoder);
        self.pending_at = None;
        self.pending_len = 0;
        self.uploaded_bytes = 0;
    }

    /// Call this after the last upload in `encoder`, even if that upload failed.
    pub fn finish(&mut self, encoder: &CommandEncoder) {
        self.chunks.clear();
        self.memory.finish();
        self.staging.finish(encoder);
    }

    /// How many vertex buffers have been made since `begin`.
    pub fn built(&self) -> usize {
        self.memory.built
    }

    /// Uploads instances as one range, or as several if they exceed the maximum size of a buffer.
    ///
    /// Each of `workers` can get a thread. Call [`flush`](Self::flush) after the last draw.
    pub fn upload<W: Send>(
        &mut self,
        encoder: &mut CommandEncoder,
        Instances { count, stride, overlap }: Instances,
        ranges: &mut Vec<DrawRange>,
        workers: &mut [W],
        fill: Fill<'_, W>,
    ) -> Result<(), Error> {
        let bytes_of = |count: usize| (count * stride) as u64;
        if bytes_of(WIDTH) > self.max_buffer {
            check_buffer_size("a batch of instances", &self.device, bytes_of(WIDTH))?;
        }
        // Packing works on whole batches, so every chunk starts at the start of a batch.
        let capacity = |bytes: u64| (bytes / stride as u64).min(u32::MAX.into()) as usize / WIDTH * WIDTH;
        let per_range = capacity(self.max_buffer);

        for start in (0..count.saturating_sub(overlap)).step_by(per_range - overlap) {
            let end = count.min(start + per_range);
            let bytes = bytes_of(end - start);
            let (buffer, offset) = self.memory.reserve(bytes.next_multiple_of(MAP_ALIGNMENT));
            if bytes <= MAX_SMALL_BYTES {
                fill(start, self.add_pending(encoder, &buffer, offset, bytes)?, &mut workers[0]);
            } else {
                let threads = workers.len().min(bytes.div_ceil(MIN_THREAD_BYTES) as usize);
                let per_chunk = chunk_len(end - start, capacity(self.staging.chunk_bytes), threads);
                for first in (start..end).step_by(per_chunk) {
                    let (to, bytes) =
                        ((&buffer, offset + bytes_of(first - start)), bytes_of(per_chunk.min(end - first)));
                    self.chunks.push((first, self.memory.open(encoder, &mut self.staging, to, bytes)?));
                }
                threads::for_each(&mut self.chunks, &mut workers[..threads], &|(first, view), worker| {
                    fill(*first, view.slice(..), worker)
                });
                self.chunks.clear();
            }
            self.uploaded_bytes += bytes;
            ranges.push(DrawRange { buffer, offset, count: Count::Known((end - start - overlap) as u32) });
        }
        Ok(())
    }

    /// Sends the small ranges that are waiting.
    pub fn flush(&mut self, encoder: &mut CommandEncoder) -> Result<(), Error> {
        if let Some((buffer, offset)) = self.pending_at.take() {
            let len = std::mem::take(&mut self.pending_len);
            let mut view = self.memory.open(encoder, &mut self.staging, (&buffer, offset), len)?;
            view.copy_from_slice(&self.pending[..len as usize]);
        }
        Ok(())
    }

    /// Returns the memory for a small range, which will be sent together with its neighbours.
    fn add_pending(
        &mut self,
        encoder: &mut CommandEncoder,
        to: &Buffer,
        at: u64,
        bytes: u64,
    ) -> Result<Out<'_>, Error> {
        let follows = |(buffer, offset): &(Buffer, u64)| offset + self.pending_len == at && buffer == to;
        if !self.pending_at.as_ref().is_some_and(follows) || self.pending_len > MAX_PENDING_BYTES {
            self.flush(encoder)?;
            self.pending_at = Some((to.clone(), at));
        }
        let start = self.pending_len as usize;
        self.pending_len += bytes.next_multiple_of(MAP_ALIGNMENT);
        Ok((&mut grow_to(&mut self.pending, self.pending_len as usize)[start..][..bytes as usize]).into())
    }
}

/// How many of `count` instances go in each chunk. That is whole batches, and no more than `most`.
fn chunk_len(count: usize, most: usize, threads: usize) -> usize {
    // Full chunks waste the least staging memory.
    if threads == 1 {
        return most;
    }
    // Each thread gets the same number of equal chunks.
    let chunks = count.div_ceil(most).next_multiple_of(threads);
    count.div_ceil(chunks).next_multiple_of(WIDTH)
}
