//! A texture to draw into, whose pixels can be read back.

use super::image::Image;
use crate::device::bind::{self, texture_descriptor};
use crate::device::errors::device_error;
use crate::device::limits::{check_buffer_size, check_texture_size};
use crate::{Error, check};
use glam::UVec2;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use wgpu::{TextureFormat, TextureUsages};

#[derive(Debug)]
pub(crate) struct ReadableTarget {
    pub view: wgpu::TextureView,
    buffer: wgpu::Buffer,
    /// Whether mapping has ended, in success or failure.
    is_ready: Arc<AtomicBool>,
}

impl ReadableTarget {
    pub fn new(device: &wgpu::Device, size: UVec2) -> Result<Self, Error> {
        check::positive("the picture's shorter side", size.min_element() as f32)?;
        check_texture_size("the picture", device, size)?;
        let bytes = u64::from(padded_row_bytes(size.x)) * u64::from(size.y);
        check_buffer_size("the picture", device, bytes)?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let descriptor = texture_descriptor("motes offscreen", size, TextureFormat::Rgba8Unorm, usage);
        Ok(Self {
            view: device.create_texture(&descriptor).create_view(&Default::default()),
            buffer: bind::buffer(device, "motes offscreen", bytes, wgpu::BufferUsages::MAP_READ),
            is_ready: Arc::default(),
        })
    }

    pub fn start_reading(&self, encoder: &mut wgpu::CommandEncoder) {
        let texture = self.view.texture();
        let bytes_per_row = Some(padded_row_bytes(texture.width()));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let is_ready = self.is_ready.clone();
        // If mapping fails, `take` returns the error.
        encoder.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Read, .., move |_| {
            is_ready.store(true, Ordering::Release);
        });
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready.load(Ordering::Acquire)
    }

    pub fn take(&self) -> Result<Image, Error> {
        self.is_ready.store(false, Ordering::Release);
        let (width, height) = (self.view.texture().width(), self.view.texture().height());
        let mapped = self.buffer.get_mapped_range(..).map_err(device_error)?;
        let rows = mapped.chunks_exact(padded_row_bytes(width) as usize);
        let rgba = Vec::from_iter(rows.map(|row| &row[..4 * width as usize])).concat();
        drop(mapped);
        self.buffer.unmap();
        Ok(Image { width, height, rgba })
    }
}

fn padded_row_bytes(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
