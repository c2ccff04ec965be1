//! Moving instances to the device through memory that is reused from frame to frame.

use super::format::{Format, Out};
use crate::Error;
use crate::device::bind;
use crate::device::limits::fit_buffer;
use crate::device::staging::Staging;
use crate::lanes::ops::WIDTH;
use wgpu::{Buffer, CommandEncoder};

const STAGING_BYTES: u64 = 1 << 20;
const FIRST_PAGE_BYTES: u64 = 1 << 16;

/// Instances that lie together in one vertex buffer: one draw call.
#[derive(Clone, Debug)]
pub(crate) struct DrawRange {
    pub buffer: Buffer,
    pub offset: u64,
    pub count: Count,
}

#[derive(Clone, Debug)]
pub(crate) enum Count {
    Known(u32),
    /// The five words `[Style::vertices, instances, 0, 0, 0]` at this offset, which suit indexed and plain draws alike.
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    Indirect(Buffer, u64),
}

#[derive(Debug)]
pub(crate) struct Uploader {
    device: wgpu::Device,
    pub staging: Staging,
    pub max_buffer: u64,
    pages: Vec<Buffer>,
    page: usize,
    used: u64,
    /// Bytes of instances sent since `begin`.
    pub sent: u64,
    /// Vertex buffers made since `begin`.
    pub built: usize,
}

impl Uploader {
    pub fn new(device: &wgpu::Device) -> Self {
        let max_buffer = device.limits().max_buffer_size & !15;
        let staging = Staging::new(device, STAGING_BYTES);
        Self { device: device.clone(), staging, max_buffer, pages: vec![], page: 0, used: 0, sent: 0, built: 0 }
    }

    pub fn begin(&mut self) {
        (self.page, self.used, self.sent, self.built) = (0, 0, 0, 0);
    }

    /// Uploads `count` instances as one run, or as several if no buffer may hold them all. Each run repeats the last
    /// `overlap` instances of the one before. `fill(first, out)` supplies those from `first` on.
    pub fn instances(
        &mut self,
        encoder: &mut CommandEncoder,
        format: Format,
        (count, overlap): (usize, usize),
        ranges: &mut Vec<DrawRange>,
        fill: &mut dyn FnMut(usize, Out<'_>),
    ) -> Result<(), Error> {
        let stride = format.bytes();
        fit_buffer("a batch of instances", &self.device, WIDTH as u64 * stride)?;
        // Packing works on whole batches, so every piece starts on one.
        let fitting = |bytes: u64| (bytes / stride).min(u32::MAX.into()) as usize / WIDTH * WIDTH;
        let (per_run, per_piece) = (fitting(self.max_buffer), fitting(self.staging.piece));

        for start in (0..count.saturating_sub(overlap)).step_by(per_run - overlap) {
            let end = count.min(start + per_run);
            let (buffer, offset) = self.reserve((end - start) as u64 * stride);
            for piece in (start..end).step_by(per_piece) {
                let len = per_piece.min(end - piece);
                let at = offset + (piece - start) as u64 * stride;
                let mut staging = self.staging.stage(encoder, &buffer, at, len as u64 * stride)?;
                fill(piece, staging.slice(..));
            }
            ranges.push(DrawRange { buffer, offset, count: Count::Known((end - start - overlap) as u32) });
        }
        Ok(())
    }

    /// Room in the first page that has enough. Each new page is as large as all the others, so few are ever made.
    fn reserve(&mut self, bytes: u64) -> (Buffer, u64) {
        while self.pages.get(self.page).is_some_and(|page| page.size() - self.used < bytes) {
            (self.page, self.used) = (self.page + 1, 0);
        }
        if self.page == self.pages.len() {
            let held: u64 = self.pages.iter().map(Buffer::size).sum();
            let size = (bytes + bytes / 4).max(held).max(FIRST_PAGE_BYTES).next_power_of_two().min(self.max_buffer);
            self.pages.push(bind::buffer(&self.device, "motes instances", size, wgpu::BufferUsages::VERTEX));
            self.built += 1;
        }
        self.used += bytes;
        self.sent += bytes;
        (self.pages[self.page].clone(), self.used - bytes)
    }
}
